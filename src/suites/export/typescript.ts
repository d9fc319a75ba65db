import { isHandle } from '../../model/queries.ts';
import type { ScalarType } from '../../model/types.ts';
import {
  ABOUT_HANDLES,
  type Contract,
  describeMethod,
  listedValues,
  type Method,
  type Parameter,
  type Receiver,
  receiverOf,
  type Signature,
} from './contract.ts';
import { type ExportedFile, fileOf, GENERATED, paragraphs, SKELETON } from './file.ts';
import { indent, Names, oneLine } from './naming.ts';
import type { RecordShape, Shape } from './shapes.ts';

// The adapter's contract and skeleton in TypeScript.

const KEYWORDS =
  `arguments await break case catch class const continue debugger default delete do else enum eval
  export extends false finally for function if implements import in instanceof interface let new null package
  private protected public return static super switch this throw true try typeof undefined var void while with yield`.split(
    /\s+/,
  );

const MEMBERS = [
  'setup',
  'teardown',
  'wait',
  'real',
  'then',
  ...Object.getOwnPropertyNames(Object.prototype),
];

export function localNames(...reserved: string[]): Names {
  return new Names('camel', [...KEYWORDS, ...reserved]);
}

export function writeLiteral(literal: unknown): string {
  return Array.isArray(literal) ? `[${literal.map(writeLiteral).join(', ')}]` : JSON.stringify(literal);
}

/** Written so, `__proto__` is an ordinary key too. */
export function writeKey(name: string): string {
  return isPlain(name) ? name : `[${JSON.stringify(name)}]`;
}

export function writeMember(name: string): string {
  return isPlain(name) ? `.${name}` : writeKey(name);
}

function isPlain(name: string): boolean {
  return /^[A-Za-z_]\w*$/.test(name) && name !== '__proto__' && name !== 'new';
}

export function writeType(type?: ScalarType): string {
  if (type && isHandle(type)) return 'Handle';
  const values = listedValues(type);
  if (values) return values.map(writeLiteral).join(' | ');
  return !type ? 'string' : type.kind === 'bool' ? 'boolean' : 'number';
}

/** What a test framework hands to each new adapter. */
export interface Fixture {
  name: string;
  type: string;
  module: string;
}

function fixtureMembers({ name, type }: Fixture): string[] {
  return [
    `readonly ${name}: ${type};`,
    '',
    `constructor(${name}: ${type}) {`,
    `  this.${name} = ${name};`,
    '}',
  ];
}

export class TypeScriptAdapter {
  private readonly stem: string;
  readonly contract: Contract;
  private readonly fixture?: Fixture;
  private readonly names: Names;
  private readonly typeNames = new Names('pascal', []);
  private readonly receiver: Receiver;

  constructor(stem: string, contract: Contract, fixture?: Fixture) {
    this.stem = stem;
    this.fixture = fixture;
    this.names = new Names('camel', fixture ? [...MEMBERS, fixture.name] : MEMBERS);
    this.contract = contract;
    this.receiver = receiverOf(contract.methods);
    contract.methods.forEach((method) => this.nameOf(method));
  }

  nameOf(method: Method): string {
    return this.names.of(method, method.title);
  }

  contractFile(): ExportedFile {
    const { contract, receiver, fixture } = this;
    const isMapped = receiver.members.size > 0;
    const members = paragraphs([
      isMapped ? ['abstract readonly real: Real;'] : [],
      fixture ? fixtureMembers(fixture) : [],
      [
        '/** Brings a fresh system into its first state. */',
        'abstract setup(initial: Initial): Awaitable<unknown>;',
      ],
      ['teardown(): Awaitable<unknown> {', '  return undefined;', '}'],
      [
        'wait(seconds: number): Awaitable<unknown> {',
        '  return new Promise((resolve) => setTimeout(resolve, 1000 * seconds));',
        '}',
      ],
      ...contract.methods.map((method) => this.declaration(method)),
    ]);
    const inputs = contract.inputs.map(({ name, type }) => `  ${writeKey(name)}?: ${writeType(type)};`);
    const blocks = [
      [`// ${GENERATED}`],
      fixture ? [`import type { ${fixture.type} } from "${fixture.module}";`] : [],
      ['export type Awaitable<T> = T | Promise<T>;'],
      contract.hasHandles ? [`/** ${ABOUT_HANDLES} */`, 'export type Handle = unknown;'] : [],
      ...contract.methods.flatMap(({ results }) => (results ? [this.resultsInterface(results)] : [])),
      [
        'export class MissingBinding extends Error {',
        '  constructor(what: string) {',
        `    super(\`Bind \${what} in ${this.stem}.adapter.ts.\`);`,
        '  }',
        '}',
      ],
      [
        '/** The inputs of the first state, for a system that needs them as it starts. */',
        ...(inputs.length > 0
          ? ['export interface Initial {', ...inputs, '}']
          : ['export type Initial = Record<string, never>;']),
      ],
      isMapped
        ? [
            '/** What the `map` declarations of the model call. */',
            'export interface Real {',
            ...indent(this.members(receiver), '  '),
            '}',
          ]
        : [],
      [
        '/** All that the tests do to the system. Every method may be asynchronous. */',
        'export abstract class Contract {',
        ...indent(members, '  '),
        '}',
      ],
    ];
    return fileOf(`${this.stem}.contract.ts`, paragraphs(blocks));
  }

  skeletonFile(): ExportedFile {
    const roots = [...this.receiver.members.keys()];
    const unmapped = this.contract.methods.filter(({ real }) => !real);
    const unbound = (head: string, what: string): string[] => [
      `${head} {`,
      `  throw new MissingBinding(${writeLiteral(what)});`,
      '}',
    ];
    const members = paragraphs([
      roots.length > 0 ? unbound('get real(): Real', `real, which has ${roots.join(' and ')},`) : [],
      unbound('async setup(initial: Initial): Promise<void>', 'setup'),
      ...unmapped.map((method) => {
        const result = method.returns ? this.shape(method.returns) : 'void';
        return unbound(
          `async ${this.nameOf(method)}(${this.parameters(method.parameters)}): Promise<${result}>`,
          describeMethod(method),
        );
      }),
    ]);
    const imported = [
      'Contract',
      'type Initial',
      'MissingBinding',
      ...(roots.length > 0 ? ['type Real'] : []),
      ...(this.contract.hasHandles ? ['type Handle'] : []),
      ...unmapped.flatMap(({ results }) => (results ? `type ${this.shape(results)}` : [])),
    ];
    const blocks = [
      [`// ${SKELETON}`],
      [`import { ${imported.join(', ')} } from "./${this.stem}.contract.js";`],
      [
        ...(this.fixture ? [`/** Each test has a \`this.${this.fixture.name}\` of its own. */`] : []),
        'export class Adapter extends Contract {',
        ...indent(members, '  '),
        '}',
      ],
    ];
    return fileOf(`${this.stem}.adapter.ts`, paragraphs(blocks), true);
  }

  private declaration(method: Method): string[] {
    const locals = localNames();
    const head = this.nameOf(method) + this.signature(method, locals);
    const note = `// ${oneLine(describeMethod(method).replace(/^./, (first) => first.toUpperCase()))}`;
    if (!method.real) return [note, `abstract ${head};`];
    const isShared =
      method.returns &&
      this.isReadInSeveralTypes(
        method.real.callee.reduce((owner, name) => owner.members.get(name)!, this.receiver),
      );
    const cast = isShared ? ` as Awaitable<${this.shape(method.returns!)}>` : '';
    const path = method.real.callee.map(writeMember);
    const args = method.real.args.map((argument) =>
      'literal' in argument ? writeLiteral(argument.literal) : locals.of(argument, argument.name),
    );
    return [note, `${head} {`, `  return this.real${path.join('')}(${args.join(', ')})${cast};`, '}'];
  }

  private resultsInterface(results: RecordShape): string[] {
    const fields = this.fields(results).map((field) => `  ${field};`);
    return [`export interface ${this.shape(results)} {`, ...fields, '}'];
  }

  private fields({ fields }: RecordShape): string[] {
    return fields.map(
      ({ name, shape, isOptional }) =>
        `${writeKey(name)}${isOptional ? '?' : ''}: ${this.shape(shape, true)}`,
    );
  }

  private shape(shape: Shape, isInner = false): string {
    if (shape.kind === 'scalar') return writeType(shape.type);
    if (shape.kind === 'record') {
      return isInner ? `{ ${this.fields(shape).join('; ')} }` : this.typeNames.of(shape, shape.title);
    }
    const element = this.shape(shape.element, true);
    if (shape.over) return `Record<${writeKeyType(shape.over)}, ${element}>`;
    const isUnion = shape.element.kind === 'scalar' && element.includes(' | ');
    return isUnion ? `(${element})[]` : `${element}[]`;
  }

  private parameters(parameters: readonly Parameter[], locals = localNames()): string {
    return parameters.map((each) => `${locals.of(each, each.name)}: ${this.shape(each.shape)}`).join(', ');
  }

  private signature({ parameters, returns }: Signature, locals?: Names): string {
    return `(${this.parameters(parameters, locals)}): Awaitable<${returns ? this.shape(returns) : 'unknown'}>`;
  }

  /** As in `io.get("on")` and `io.get("volts")`. Overloads cannot differ in their results alone. */
  private isReadInSeveralTypes({ signatures }: Receiver): boolean {
    return new Set(signatures.map(({ returns }) => returns && this.shape(returns))).size > 1;
  }

  private members({ members }: Receiver): string[] {
    return [...members].flatMap(([name, member]) => {
      const isShared = this.isReadInSeveralTypes(member);
      const written = member.signatures.map(
        ({ parameters, returns }) =>
          `${this.signature({ parameters, returns: isShared ? undefined : returns })};`,
      );
      const signatures = [...new Set(written)];
      if (member.members.size === 0) return signatures.map((signature) => writeKey(name) + signature);
      return [`${writeKey(name)}: {`, ...indent([...signatures, ...this.members(member)], '  '), '};'];
    });
  }
}

/** The key of an object is a text or a number. */
function writeKeyType(type: ScalarType): string {
  if (isHandle(type)) return 'string';
  const values = listedValues(type) ?? (type.kind === 'bool' ? [false, true] : undefined);
  const keys = values?.map((value) => writeLiteral(typeof value === 'boolean' ? String(value) : value));
  return keys?.join(' | ') ?? 'number';
}
