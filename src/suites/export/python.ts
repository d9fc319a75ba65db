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
import { type RecordShape, recordsIn, type Shape } from './shapes.ts';

// The adapter's contract and skeleton in Python.

export const INDENT = '    ';

const KEYWORDS =
  `False None True and as assert async await break class continue def del elif else except finally for
  from global if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/);

/** Names that the generated classes use in their own bodies, where a method would hide them. */
const MEMBERS = [
  'setup',
  'teardown',
  'wait',
  'real',
  'abstractmethod',
  'property',
  'bool',
  'int',
  'float',
  'str',
  'list',
  'object',
];

const RUNNING = `@contextmanager
def running(adapter: Contract) -> Iterator[Any]:
    """The adapter with plain methods: whatever it returns is awaited, on one event loop."""
    loop = asyncio.new_event_loop()

    class Blocking:
        def __getattr__(self, name: str) -> Any:
            def call(*args: object) -> Any:
                result = getattr(adapter, name)(*args)
                return loop.run_until_complete(result) if inspect.isawaitable(result) else result

            return call

    with closing(loop):
        try:
            yield Blocking()
        finally:
            Blocking().teardown()`.split('\n');

export function localNames(...reserved: string[]): Names {
  return new Names('snake', [...KEYWORDS, 'self', 'getattr', ...reserved]);
}

export function writeLiteral(literal: unknown): string {
  if (Array.isArray(literal)) return `[${literal.map(writeLiteral).join(', ')}]`;
  if (typeof literal === 'boolean') return literal ? 'True' : 'False';
  return JSON.stringify(literal);
}

/** Two leading underscores would be mangled inside a class. */
function isPlain(name: string): boolean {
  return /^(?!__)[A-Za-z_]\w*$/.test(name) && !KEYWORDS.includes(name);
}

function writeType(type?: ScalarType): string {
  if (type && isHandle(type)) return 'Handle';
  const values = listedValues(type);
  // A `Literal` cannot hold a fraction.
  const hasFraction = values?.some((value) => typeof value === 'number' && !Number.isInteger(value));
  if (hasFraction || type?.kind === 'quantity') return 'float';
  if (values) return `Literal${writeLiteral(values)}`;
  return !type ? 'str' : type.kind === 'bool' ? 'bool' : 'int';
}

export class PythonAdapter {
  private readonly stem: string;
  readonly contract: Contract;
  private readonly names = new Names('snake', [...KEYWORDS, ...MEMBERS]);
  private readonly classes = new Names('pascal', []);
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
    const isMapped = this.receiver.members.size > 0;
    const records = this.recordsOf(this.contract.methods);
    const members = paragraphs([
      ['"""All that the tests do to the system. Every method may be asynchronous."""'],
      isMapped
        ? [
            '@property',
            '@abstractmethod',
            'def real(self) -> Real:',
            `${INDENT}"""What the \`map\` declarations of the model call."""`,
          ]
        : [],
      [
        '@abstractmethod',
        'def setup(self, initial: dict[str, Any]) -> object:',
        `${INDENT}"""Brings a fresh system into its first state, which has these inputs."""`,
      ],
      ['def teardown(self) -> object:', `${INDENT}return None`],
      ['def wait(self, seconds: float) -> object:', `${INDENT}return asyncio.sleep(seconds)`],
      ...this.contract.methods.map((method) => this.declaration(method)),
    ]);
    const header = [
      `# ${GENERATED}`,
      '',
      'from __future__ import annotations',
      '',
      'import asyncio',
      'import inspect',
      'from abc import ABC, abstractmethod',
      'from contextlib import closing, contextmanager',
      `from typing import Any, Awaitable, Iterator, Literal, Protocol${records.length > 0 ? ', TypedDict' : ''}`,
    ];
    const blocks = [
      header,
      [
        'class MissingBinding(Exception):',
        `${INDENT}def __init__(self, what: str) -> None:`,
        `${INDENT}${INDENT}super().__init__(f"Bind {what} in ${this.stem}_adapter.py.")`,
      ],
      this.contract.hasHandles ? [`# ${ABOUT_HANDLES}`, 'Handle = Any'] : [],
      ...records.map((record) => this.typedDict(record)),
      ...(isMapped ? this.protocols(this.receiver, 'Real') : []),
      ['class Contract(ABC):', ...indent(members, INDENT)],
      RUNNING,
    ];
    return fileOf(`${this.stem}_contract.py`, paragraphs(blocks, 2));
  }

  skeletonFile(): ExportedFile {
    const roots = [...this.receiver.members.keys()];
    const unmapped = this.contract.methods.filter(({ real }) => !real);
    const imported = [
      'Contract',
      'MissingBinding',
      ...(roots.length > 0 ? ['Real'] : []),
      ...(this.contract.hasHandles ? ['Handle'] : []),
      ...this.recordsOf(unmapped).map((record) => this.shape(record)),
    ];
    const unbound = (head: string, what: string): string[] => [
      `def ${head}:`,
      `${INDENT}raise MissingBinding(${writeLiteral(what)})`,
    ];
    const members = paragraphs([
      roots.length > 0
        ? ['@property', ...unbound('real(self) -> Real', `real, which has ${roots.join(' and ')},`)]
        : [],
      unbound('setup(self, initial: dict[str, Any]) -> None', 'setup'),
      ...unmapped.map((method) => {
        const result = method.returns ? this.shape(method.returns) : 'None';
        return unbound(
          `${this.nameOf(method)}(${this.parameters(method.parameters)}) -> ${result}`,
          describeMethod(method),
        );
      }),
    ]);
    const header = [
      `# ${SKELETON}`,
      '',
      'from __future__ import annotations',
      '',
      'from typing import Any, Literal',
      '',
      `from ${this.stem}_contract import ${imported.join(', ')}`,
    ];
    return fileOf(
      `${this.stem}_adapter.py`,
      paragraphs([header, ['class Adapter(Contract):', ...indent(members, INDENT)]], 2),
      true,
    );
  }

  private declaration(method: Method): string[] {
    const locals = localNames();
    const head = `def ${this.nameOf(method)}${this.signature(method, locals)}:`;
    const note = `# ${oneLine(describeMethod(method).replace(/^./, (first) => first.toUpperCase()))}`;
    if (!method.real) return [note, '@abstractmethod', `${head} ...`];
    const callee = method.real.callee.reduce(
      (owner, name) => (isPlain(name) ? `${owner}.${name}` : `getattr(${owner}, ${writeLiteral(name)})`),
      'self.real',
    );
    const args = method.real.args.map((argument) =>
      'literal' in argument ? writeLiteral(argument.literal) : locals.of(argument, argument.name),
    );
    return [note, head, `${INDENT}return ${callee}(${args.join(', ')})`];
  }

  private recordsOf(methods: readonly Method[]): RecordShape[] {
    return methods.flatMap(({ results }) => (results ? recordsIn(results) : [])).filter(canBeClass);
  }

  private typedDict(record: RecordShape): string[] {
    const isPartial = record.fields.some(({ isOptional }) => isOptional);
    return [
      `class ${this.shape(record)}(TypedDict${isPartial ? ', total=False' : ''}):`,
      ...record.fields.map(({ name, shape }) => `${INDENT}${name}: ${this.shape(shape)}`),
    ];
  }

  private shape(shape: Shape): string {
    if (shape.kind === 'scalar') return writeType(shape.type);
    if (shape.kind === 'record') {
      return canBeClass(shape) ? this.classes.of(shape, shape.title) : 'dict[str, Any]';
    }
    const element = this.shape(shape.element);
    return shape.over ? `dict[${writeType(shape.over)}, ${element}]` : `list[${element}]`;
  }

  private parameters(parameters: readonly Parameter[], locals = localNames()): string {
    const written = parameters.map((each) => `${locals.of(each, each.name)}: ${this.shape(each.shape)}`);
    return ['self', ...written].join(', ');
  }

  private signature({ parameters, returns }: Signature, locals?: Names): string {
    const result = returns ? `${this.shape(returns)} | Awaitable[${this.shape(returns)}]` : 'object';
    return `(${this.parameters(parameters, locals)}) -> ${result}`;
  }

  /** A protocol for the receiver, after those of its members. */
  private protocols({ members }: Receiver, className: string): string[][] {
    const inner: string[][] = [];
    const lines = [...members].flatMap(([name, member]) => {
      if (!isPlain(name)) return [];
      const signatures = new Set(member.signatures.map((signature) => this.signature(signature)));
      if (signatures.size === 1 && member.members.size === 0) {
        return [`def ${name}${[...signatures][0]}: ...`];
      }
      if (signatures.size > 0) return [`${name}: Any`];
      const memberClass = this.classes.of(member, `${className} ${name}`);
      inner.push(...this.protocols(member, memberClass));
      return [`${name}: ${memberClass}`];
    });
    return [
      ...inner,
      [`class ${className}(Protocol):`, ...indent(lines.length > 0 ? lines : ['pass'], INDENT)],
    ];
  }
}

function canBeClass({ fields }: RecordShape): boolean {
  return fields.every(({ name }) => isPlain(name));
}
