import type { Variable } from '../../model/model.ts';
import { boundsOf } from '../../model/types.ts';
import { describeCondition, type Dialect, writeCondition } from '../dialect.ts';
import { isBounds } from '../suite.ts';
import type { Contract } from './contract.ts';
import { type ExportedFile, fileOf, GENERATED, paragraphs } from './file.ts';
import { fileStem, indent, oneLine } from './naming.ts';
import {
  everyStatement,
  type Invocation,
  type Requirement,
  type Script,
  type Statement,
  UNSURE,
} from './statements.ts';
import { localNames, TypeScriptAdapter, writeKey, writeLiteral, writeType } from './typescript.ts';

export function vitestFiles(
  modelName: string,
  contract: Contract,
  scripts: readonly Script[],
): ExportedFile[] {
  const stem = fileStem(modelName).replaceAll('_', '-');
  const adapter = new TypeScriptAdapter(stem, contract);
  const isEverUnsure = scripts.some(({ statements }) =>
    everyStatement(statements).some(({ kind }) => kind === 'unsure'),
  );
  const blocks = [
    [`// ${GENERATED}`],
    [
      'import { afterEach, beforeEach, expect, test } from "vitest";',
      `import { Adapter } from "./${stem}.adapter.js";`,
      `import ${isEverUnsure ? '{ type Contract, MissingBinding }' : 'type { Contract }'} from "./${stem}.contract.js";`,
    ],
    ['let system: Contract;'],
    ['beforeEach(() => {', '  system = new Adapter();', '});'],
    ['afterEach(async () => {', '  await system.teardown();', '});'],
    ...scripts.map((script) => new TestWriter(adapter).write(script)),
  ];
  return [fileOf(`${stem}.test.ts`, paragraphs(blocks)), adapter.contractFile(), adapter.skeletonFile()];
}

const FUNCTIONS: Record<string, (operands: string[]) => string> = {
  '==': (operands) => operands.join(' === '),
  '!=': (operands) => operands.join(' !== '),
  '/': (operands) => `Math.trunc(${operands.join(' / ')})`,
  min: (operands) => `Math.min(${operands.join(', ')})`,
  max: (operands) => `Math.max(${operands.join(', ')})`,
};

class TestWriter {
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
    read: (read) => this.locals.ofRead(read),
    among: (subject, values) => writeAmong(subject, values),
    operator: (op, operands) => FUNCTIONS[op]?.(operands),
  };

  constructor(adapter: TypeScriptAdapter) {
    this.adapter = adapter;
  }

  write({ name, notes, initial, statements }: Script): string[] {
    const all = everyStatement(statements);
    const declarations = new Set(
      all.flatMap((each) =>
        each.kind === 'read'
          ? [`let ${this.local(each.variable, each.before)}: ${writeType(each.variable.type)};`]
          : [],
      ),
    );
    const has = (...kinds: Statement['kind'][]): boolean => all.some(({ kind }) => kinds.includes(kind));
    if (all.some((each) => each.kind === 'until' && each.due)) declarations.add('let stuck: boolean;');
    if (has('allow')) declarations.add('let samples: number;');
    if (all.some((each) => each.kind === 'ramp' && each.requirements)) declarations.add('let seen: boolean;');
    const inputs = Object.entries(initial).map(
      ([input, value]) => `${writeKey(input)}: ${writeLiteral(value)}`,
    );
    const body = [
      ...declarations,
      `await system.setup(${inputs.length > 0 ? `{ ${inputs.join(', ')} }` : '{}'});`,
      ...this.lines(statements),
    ];
    const options = has('wait', 'allow', 'ramp') ? ' { timeout: 0 },' : '';
    const context = has('goOnIf', 'skipUnless', 'unsure', 'until') ? '{ skip }' : '';
    const head = `test(${writeLiteral(name)},${options} async (${context}) => {`;
    return [...notes.map((note) => `// ${oneLine(note)}`), head, ...indent(body, '  '), '});'];
  }

  private lines(statements: readonly Statement[]): string[] {
    return statements.flatMap((statement) => this.linesOf(statement));
  }

  private linesOf(statement: Statement): string[] {
    switch (statement.kind) {
      case 'pause':
        return [''];
      case 'do':
        return [`${this.invoke(statement.invocation)};`];
      case 'read':
        return [
          `${this.local(statement.variable, statement.before)} = ${this.invoke(statement.invocation)};`,
        ];
      case 'check':
        return writeCheck(
          statement.invocation ? this.invoke(statement.invocation) : this.local(statement.variable),
          statement,
        );
      case 'assert': {
        const { condition, truth } = statement;
        const message = writeLiteral(`${truth ? '' : 'never '}${describeCondition(condition)}`);
        return [`expect(${writeCondition(condition, this.dialect)}, ${message}).toBe(${truth});`];
      }
      case 'skipUnless':
        return [
          `if (!(${writeCondition(statement.condition, this.dialect)})) skip(${writeLiteral(statement.message)});`,
        ];
      case 'branch':
        return block(`if (${this.condition(statement.requirements)})`, [
          ...this.lines(statement.body),
          'return;',
        ]);
      case 'where':
        return block(`if (${this.condition(statement.requirements)})`, this.lines(statement.body));
      case 'goOnIf':
        return [
          `if (!(${this.condition(statement.requirements)})) skip(${writeLiteral(statement.message)});`,
        ];
      case 'unsure':
        return [
          'try {',
          ...indent(this.lines(statement.body), '  '),
          '} catch (error) {',
          '  if (error instanceof MissingBinding || error instanceof TypeError) throw error;',
          `  skip(${writeLiteral(UNSURE)});`,
          '}',
        ];
      case 'wait':
        return [writeWait(statement.seconds)];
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
      `if (samples === 0) skip(${writeLiteral(message)});`,
      writeWait(every),
    ]);
    return due ? ['stuck = true;', ...loop] : loop;
  }

  private ramp({ setters, rows, requirements, every, body }: Extract<Statement, { kind: 'ramp' }>): string[] {
    const names = setters.map(({ method, args }) =>
      this.locals.ofRead({ name: [method.subject, ...args].join() }),
    );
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

  private local({ name }: Variable, before?: true): string {
    return this.dialect.read({ name, before });
  }

  private invoke({ method, args }: Invocation, ...more: string[]): string {
    return `await system.${this.adapter.nameOf(method)}(${[...args.map(writeLiteral), ...more].join(', ')})`;
  }

  private condition(requirements: readonly Requirement[]): string {
    const parts = requirements.flatMap(({ variable, expected }) => {
      const subject = this.local(variable);
      if (!isBounds(expected)) return writeAmong(subject, [expected].flat());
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

function writeAmong(subject: string, values: readonly unknown[]): string {
  return values.length === 1
    ? `${subject} === ${writeLiteral(values[0])}`
    : `${writeLiteral(values)}.includes(${subject})`;
}

function writeCheck(subject: string, { variable, expected }: Requirement): string[] {
  if (isBounds(expected)) {
    const { min, max } = expected;
    if (min === undefined && max === undefined) return [`expect(${subject}).toSatisfy(Number.isFinite);`];
    return [
      ...(min === undefined ? [] : [`expect(${subject}).toBeGreaterThanOrEqual(${min});`]),
      ...(max === undefined ? [] : [`expect(${subject}).toBeLessThanOrEqual(${max});`]),
    ];
  }
  // `toBe` tells 0 from the -0 that signed arithmetic can give.
  if (expected === 0 && boundsOf(variable.type).min < 0) return [`expect([0, -0]).toContain(${subject});`];
  const isList = Array.isArray(expected);
  return [
    isList
      ? `expect(${writeLiteral(expected)}).toContain(${subject});`
      : `expect(${subject}).toBe(${writeLiteral(expected)});`,
  ];
}
