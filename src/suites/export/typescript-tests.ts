import { boundsOf, type Value } from '../../model/types.ts';
import { describeCondition, type Dialect, writeCondition } from '../dialect.ts';
import { isBounds, type Range } from '../suite.ts';
import type { Contract } from './contract.ts';
import { type ExportedFile, fileOf, GENERATED, paragraphs } from './file.ts';
import { fileStem, indent, oneLine } from './naming.ts';
import {
  catchesErrors,
  everyStatement,
  hasStatement,
  type Invocation,
  MAY_THROW,
  type Requirement,
  type Script,
  type Statement,
  UNSURE,
} from './statements.ts';
import { type Syntax, Terms } from './terms.ts';
import {
  type Fixture,
  localNames,
  TypeScriptAdapter,
  writeKey,
  writeLiteral,
  writeMember,
  writeType,
} from './typescript.ts';

/** What sets one test framework for TypeScript apart from another. */
export interface Framework {
  /** The end of the name of the file of tests. */
  suffix: string;
  /** Imports `test` and `expect`. */
  imports: string;
  /** The paragraphs that give each test its `system`. */
  preamble: string[][];
  fixture?: Fixture;
  /** The lines before the statements of a test. */
  opening: (script: Script) => string[];
  /** Ends a test as inconclusive. The message is a literal. */
  skip: (message: string, condition?: string) => string;
  expectFinite: (subject: string) => string;
}

export function typeScriptFiles(
  framework: Framework,
  modelName: string,
  contract: Contract,
  scripts: readonly Script[],
): ExportedFile[] {
  const stem = fileStem(modelName).replaceAll('_', '-');
  const adapter = new TypeScriptAdapter(stem, contract, framework.fixture);
  const blocks = [
    [`// ${GENERATED}`],
    [
      framework.imports,
      `import { Adapter } from "./${stem}.adapter.js";`,
      `import ${scripts.some(catchesErrors) ? '{ type Contract, MissingBinding }' : 'type { Contract }'} from "./${stem}.contract.js";`,
    ],
    ...framework.preamble,
    ...scripts.map((script) => new TestWriter(framework, adapter).write(script)),
  ];
  return [
    fileOf(stem + framework.suffix, paragraphs(blocks)),
    adapter.contractFile(),
    adapter.skeletonFile(),
  ];
}

export const SCRIPT_OPERATORS: Record<string, (operands: string[]) => string> = {
  '==': (operands) => operands.join(' === '),
  '!=': (operands) => operands.join(' !== '),
  '/': (operands) => `Math.trunc(${operands.join(' / ')})`,
  min: (operands) => `Math.min(${operands.join(', ')})`,
  max: (operands) => `Math.max(${operands.join(', ')})`,
};

const SYNTAX: Syntax = {
  value: writeLiteral,
  key(key, written) {
    if (typeof key === 'object') return `String(${written})`;
    return typeof key === 'boolean' ? `"${key}"` : written;
  },
  entry: (key, written, value) => `${typeof key === 'string' ? writeKey(key) : `[${written}]`}: ${value}`,
  dictionary: (entries) => (entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}'),
  field: (name, isOptional) => writeMember(name) + (isOptional ? '!' : ''),
  lookUp: writeMember,
};

class TestWriter {
  private readonly framework: Framework;
  private readonly terms: Terms;
  private readonly adapter: TypeScriptAdapter;
  private readonly locals = localNames(
    'system',
    'expect',
    'test',
    'skip',
    'error',
    'samples',
    'seen',
    'stuck',
  );
  private readonly dialect: Dialect = {
    value: writeLiteral,
    read: (read) => this.terms.read(read),
    among: (subject, values, name) => this.among(subject, values, name),
    operator: (op, operands) => SCRIPT_OPERATORS[op]?.(operands),
  };

  constructor(framework: Framework, adapter: TypeScriptAdapter) {
    this.framework = framework;
    this.adapter = adapter;
    this.terms = new Terms(adapter.contract, this.locals, SYNTAX);
  }

  write(script: Script): string[] {
    const { notes, initial, statements } = script;
    const all = everyStatement(statements);
    const declarations = new Set(all.flatMap((each) => this.declarationFor(each)));
    if (all.some((each) => each.kind === 'until' && each.due)) declarations.add('let stuck: boolean;');
    if (hasStatement(statements, 'allow')) declarations.add('let samples: number;');
    if (all.some((each) => each.kind === 'ramp' && each.requirements)) declarations.add('let seen: boolean;');
    const inputs = Object.entries(initial).map(
      ([input, value]) => `${writeKey(input)}: ${writeLiteral(value)}`,
    );
    const body = [
      ...declarations,
      `await system.setup(${inputs.length > 0 ? `{ ${inputs.join(', ')} }` : '{}'});`,
      ...this.lines(statements),
    ];
    return [
      ...notes.map((note) => `// ${oneLine(note)}`),
      ...this.framework.opening(script),
      ...indent(body, '  '),
      '});',
    ];
  }

  private declarationFor(statement: Statement): string[] {
    if (statement.kind === 'read') {
      const { variable, before } = statement;
      return [`let ${this.terms.read({ name: variable.name, before })}: ${writeType(variable.type)};`];
    }
    const method = statement.kind === 'do' ? statement.invocation.method : undefined;
    return method?.results ? [`let ${this.terms.returnedBy(method)};`] : [];
  }

  private lines(statements: readonly Statement[]): string[] {
    return statements.flatMap((statement) => this.linesOf(statement));
  }

  private linesOf(statement: Statement): string[] {
    switch (statement.kind) {
      case 'pause':
        return [''];
      case 'remark':
        return [`// ${oneLine(statement.text)}`];
      case 'do': {
        const { method } = statement.invocation;
        const target = method.results ? `${this.terms.returnedBy(method)} = ` : '';
        return [`${target}${this.invoke(statement.invocation)};`];
      }
      case 'attempt':
        return [
          'try {',
          `  ${this.invoke(statement.invocation)};`,
          '} catch (error) {',
          `  // ${MAY_THROW}`,
          `  if (error instanceof MissingBinding || !system.${this.adapter.nameOf(statement.invocation.method)}) throw error;`,
          '}',
        ];
      case 'capture':
        return this.capture(statement);
      case 'read': {
        const local = this.terms.read({ name: statement.variable.name, before: statement.before });
        return [`${local} = ${this.invoke(statement.invocation)};`];
      }
      case 'check':
        return this.check(
          statement.invocation ? this.invoke(statement.invocation) : this.terms.read(statement.variable),
          statement,
        );
      case 'assert': {
        const { condition, truth } = statement;
        const message = writeLiteral(`${truth ? '' : 'never '}${describeCondition(condition)}`);
        return [`expect(${writeCondition(condition, this.dialect)}, ${message}).toBe(${truth});`];
      }
      case 'skipUnless':
        return [this.skip(statement.message, `!(${writeCondition(statement.condition, this.dialect)})`)];
      case 'branch':
        return block(`if (${this.condition(statement.requirements)})`, [
          ...this.lines(statement.body),
          'return;',
        ]);
      case 'where':
        return block(`if (${this.condition(statement.requirements)})`, this.lines(statement.body));
      case 'whereReturned': {
        const tests = new Set(statement.results.map((each) => `${this.terms.lookUp(each)} != null`));
        return block(`if (${[...tests].join(' && ')})`, this.lines(statement.body));
      }
      case 'goOnIf':
        return [this.skip(statement.message, `!(${this.condition(statement.requirements)})`)];
      case 'unsure':
        return [
          'try {',
          ...indent(this.lines(statement.body), '  '),
          '} catch (error) {',
          '  if (error instanceof MissingBinding || error instanceof TypeError) throw error;',
          `  ${this.skip(UNSURE)}`,
          '}',
        ];
      case 'wait':
        return [writeWait(statement.seconds) + (statement.note ? ` // ${statement.note}` : '')];
      case 'allow':
        return [`samples = ${statement.samples}; // ${statement.note}`];
      case 'hold':
        return block('for (; samples > 0; samples--)', [
          writeWait(statement.every),
          ...this.lines(statement.body),
        ]);
      case 'until':
        return this.until(statement);
      case 'ramp':
        return this.ramp(statement);
    }
  }

  private until({
    requirements,
    message,
    followsRamp,
    due,
    every,
    body,
  }: Extract<Statement, { kind: 'until' }>): string[] {
    const loop = block(`for (;${followsRamp ? ' !seen' : ' '}; samples--)`, [
      ...this.lines(body),
      `if (${this.condition(requirements)}) break;`,
      ...(due
        ? [
            `stuck &&= ${this.condition(due.requirements)};`,
            `if (samples === 0) expect(stuck, ${writeLiteral(due.message)}).toBe(false);`,
          ]
        : []),
      this.skip(message, 'samples === 0'),
      writeWait(every),
    ]);
    return due ? ['stuck = true;', ...loop] : loop;
  }

  private ramp({ setters, rows, requirements, every, body }: Extract<Statement, { kind: 'ramp' }>): string[] {
    const names = setters.map((setter) => this.terms.valueFor(setter));
    const [pattern, values] = names.length === 1 ? [names[0], rows.flat()] : [`[${names.join(', ')}]`, rows];
    return [
      ...(requirements ? ['seen = false;'] : []),
      ...block(`for (const ${pattern} of ${writeLiteral(values)})`, [
        ...setters.map((setter, i) => `${this.invoke(setter, names[i])};`),
        writeWait(every),
        ...this.lines(body),
        ...(requirements ? [`seen ||= ${this.condition(requirements)};`] : []),
      ]),
    ];
  }

  private capture({ variable, handle, others, message }: Extract<Statement, { kind: 'capture' }>): string[] {
    const local = this.terms.literal(handle);
    return [
      `const ${local} = ${this.terms.lookUp(variable)};`,
      message ? this.skip(message, `${local} == null`) : `expect(${local}).toEqual(expect.anything());`,
      ...others.map((other) => `expect(${local}).not.toBe(${this.terms.literal(other)});`),
    ];
  }

  private check(subject: string, { variable, expected }: Requirement): string[] {
    if (isBounds(expected)) return writeBoundsCheck(subject, expected, this.framework);
    // `toBe` tells 0 from the -0 that signed arithmetic can give.
    if (expected === 0 && boundsOf(variable.type).min < 0) return [`expect([0, -0]).toContain(${subject});`];
    const values = this.terms.values(variable.name, [expected].flat()).join(', ');
    return [
      Array.isArray(expected)
        ? `expect([${values}]).toContain(${subject});`
        : `expect(${subject}).toBe(${values});`,
    ];
  }

  private skip(message: string, condition?: string): string {
    return this.framework.skip(writeLiteral(message), condition);
  }

  private among(subject: string, values: readonly Value[], name: string): string {
    const written = this.terms.values(name, values).join(', ');
    return values.length === 1 ? `${subject} === ${written}` : `[${written}].includes(${subject})`;
  }

  private invoke({ method, args }: Invocation, ...more: string[]): string {
    return `await system.${this.adapter.nameOf(method)}(${[...args.map((each) => this.terms.literal(each)), ...more].join(', ')})`;
  }

  private condition(requirements: readonly Requirement[]): string {
    const parts = requirements.flatMap(({ variable, expected }) => {
      const subject = this.terms.read(variable);
      if (!isBounds(expected)) return this.among(subject, [expected].flat(), variable.name);
      const { min, max } = expected;
      return [
        ...(min === undefined ? [] : [`${min} <= ${subject}`]),
        ...(max === undefined ? [] : [`${subject} <= ${max}`]),
      ];
    });
    return parts.join(' && ') || 'true';
  }
}

function block(head: string, body: readonly string[]): string[] {
  return [`${head} {`, ...indent(body, '  '), '}'];
}

function writeWait(seconds: number): string {
  return `await system.wait(${seconds});`;
}

function writeBoundsCheck(subject: string, { min, max }: Range, framework: Framework): string[] {
  if (min === undefined && max === undefined) return [framework.expectFinite(subject)];
  return [
    ...(min === undefined ? [] : [`expect(${subject}).toBeGreaterThanOrEqual(${min});`]),
    ...(max === undefined ? [] : [`expect(${subject}).toBeLessThanOrEqual(${max});`]),
  ];
}
