import type { ScalarType } from '../../model/types.ts';
import {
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

function isPlain(name: string): boolean {
  return /^[A-Za-z_]\w*$/.test(name) && name !== '__proto__' && name !== 'new';
}

export function writeType(type?: ScalarType): string {
  const values = listedValues(type);
  if (values) return values.map(writeLiteral).join(' | ');
  return !type ? 'string' : type.kind === 'bool' ? 'boolean' : 'number';
}

export class TypeScriptAdapter {
  private readonly stem: string;
  private readonly contract: Contract;
  private readonly names = new Names('camel', MEMBERS);
  private readonly receiver: Receiver;

  constructor(stem: string, contract: Contract) {
    this.stem = stem;
    this.contract = contract;
    this.receiver = receiverOf(contract.methods);
    contract.methods.forEach((method) => this.nameOf(method));
  }

  nameOf(method: Method): string {
    return this.names.of(method, method.title);
  }

  contractFile(): ExportedFile {
    const { contract, receiver } = this;
    const isMapped = receiver.members.size > 0;
    const members = paragraphs([
      isMapped ? ['abstract readonly real: Real;'] : [],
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
      ['export type Awaitable<T> = T | Promise<T>;'],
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
            ...indent(writeMembers(receiver), '  '),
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
    const unbound = (head: string, what: string): string[] => [
      `${head} {`,
      `  throw new MissingBinding(${writeLiteral(what)});`,
      '}',
    ];
    const members = paragraphs([
      roots.length > 0 ? unbound('get real(): Real', `real, which has ${roots.join(' and ')},`) : [],
      unbound('async setup(initial: Initial): Promise<void>', 'setup'),
      ...this.contract.methods
        .filter(({ real }) => !real)
        .map((method) => {
          const result = method.returns ? writeType(method.returns) : 'void';
          return unbound(
            `async ${this.nameOf(method)}(${writeParameters(method.parameters)}): Promise<${result}>`,
            describeMethod(method),
          );
        }),
    ]);
    const imported = [
      'Contract',
      'type Initial',
      'MissingBinding',
      ...(roots.length > 0 ? ['type Real'] : []),
    ];
    const blocks = [
      [`// ${SKELETON}`],
      [`import { ${imported.join(', ')} } from "./${this.stem}.contract.js";`],
      ['export class Adapter extends Contract {', ...indent(members, '  '), '}'],
    ];
    return fileOf(`${this.stem}.adapter.ts`, paragraphs(blocks), true);
  }

  private declaration(method: Method): string[] {
    const locals = localNames();
    const head = this.nameOf(method) + writeSignature(method, locals);
    const note = `// ${oneLine(describeMethod(method).replace(/^./, (first) => first.toUpperCase()))}`;
    if (!method.real) return [note, `abstract ${head};`];
    const isShared =
      method.returns &&
      isReadInSeveralTypes(
        method.real.callee.reduce((owner, name) => owner.members.get(name)!, this.receiver),
      );
    const cast = isShared ? ` as Awaitable<${writeType(method.returns)}>` : '';
    const path = method.real.callee.map((name) => (isPlain(name) ? `.${name}` : writeKey(name)));
    const args = method.real.args.map((argument) =>
      'literal' in argument ? writeLiteral(argument.literal) : locals.of(argument, argument.name),
    );
    return [note, `${head} {`, `  return this.real${path.join('')}(${args.join(', ')})${cast};`, '}'];
  }
}

function writeParameters(parameters: readonly Parameter[], locals = localNames()): string {
  const written = parameters.map((parameter) => {
    const element = writeType(parameter.type);
    const needsBrackets = parameter.dimensions > 0 && listedValues(parameter.type);
    return `${locals.of(parameter, parameter.name)}: ${needsBrackets ? `(${element})` : element}${'[]'.repeat(parameter.dimensions)}`;
  });
  return written.join(', ');
}

function writeSignature({ parameters, returns }: Signature, locals?: Names): string {
  return `(${writeParameters(parameters, locals)}): Awaitable<${returns ? writeType(returns) : 'unknown'}>`;
}

/** As in `io.get("on")` and `io.get("volts")`. Overloads cannot differ in their results alone. */
function isReadInSeveralTypes({ signatures }: Receiver): boolean {
  return new Set(signatures.map(({ returns }) => returns && writeType(returns))).size > 1;
}

function writeMembers({ members }: Receiver): string[] {
  return [...members].flatMap(([name, member]) => {
    const signatures = [
      ...new Set(
        member.signatures.map(
          ({ parameters, returns }) =>
            `${writeSignature({ parameters, returns: isReadInSeveralTypes(member) ? undefined : returns })};`,
        ),
      ),
    ];
    if (member.members.size === 0) return signatures.map((signature) => writeKey(name) + signature);
    return [`${writeKey(name)}: {`, ...indent([...signatures, ...writeMembers(member)], '  '), '};'];
  });
}
