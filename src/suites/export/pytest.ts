import type { Contract } from './contract.ts';
import { type ExportedFile, fileOf, GENERATED, paragraphs } from './file.ts';
import { fileStem, indent, Names, oneLine } from './naming.ts';
import { PythonExpressions } from './python-expressions.ts';
import { INDENT, localNames, PythonAdapter, writeLiteral } from './python.ts';
import {
  catchesErrors,
  type Invocation,
  MAY_THROW,
  type Script,
  type Statement,
  UNSURE,
} from './statements.ts';

export function pytestFiles(
  modelName: string,
  contract: Contract,
  scripts: readonly Script[],
): ExportedFile[] {
  const stem = fileStem(modelName);
  const adapter = new PythonAdapter(stem, contract);
  const testNames = new Names('snake', []);
  const blocks = [
    [
      `# ${GENERATED}`,
      '',
      'import pytest',
      '',
      `from ${stem}_adapter import Adapter`,
      `from ${stem}_contract import ${scripts.some(catchesErrors) ? 'MissingBinding, ' : ''}running`,
    ],
    [
      '@pytest.fixture',
      'def system():',
      `${INDENT}with running(Adapter()) as adapter:`,
      `${INDENT}${INDENT}yield adapter`,
    ],
    ...scripts.map((script) =>
      new TestWriter(adapter).write(testNames.of(script, `test ${script.name}`), script),
    ),
  ];
  return [fileOf(`test_${stem}.py`, paragraphs(blocks, 2)), adapter.contractFile(), adapter.skeletonFile()];
}

class TestWriter {
  private readonly terms: PythonExpressions;
  private readonly adapter: PythonAdapter;
  private readonly locals = localNames(
    'system',
    'pytest',
    'int',
    'float',
    'min',
    'max',
    'range',
    'samples',
    'seen',
    'stuck',
  );

  constructor(adapter: PythonAdapter) {
    this.adapter = adapter;
    this.terms = new PythonExpressions(adapter.contract, this.locals);
  }

  write(functionName: string, { notes, initial, statements }: Script): string[] {
    const inputs = Object.entries(initial).map(
      ([input, value]) => `${writeLiteral(input)}: ${writeLiteral(value)}`,
    );
    const body = [`system.setup({${inputs.join(', ')}})`, ...this.lines(statements)];
    return [
      ...notes.map((note) => `# ${oneLine(note)}`),
      `def ${functionName}(system):`,
      ...indent(body, INDENT),
    ];
  }

  private lines(statements: readonly Statement[]): string[] {
    return statements.flatMap((statement) => this.linesOf(statement));
  }

  private linesOf(statement: Statement): string[] {
    switch (statement.kind) {
      case 'pause':
        return [''];
      case 'remark':
        return [`# ${oneLine(statement.text)}`];
      case 'do': {
        const { method } = statement.invocation;
        return [
          (method.results ? `${this.terms.returnedBy(method)} = ` : '') + this.invoke(statement.invocation),
        ];
      }
      case 'attempt':
        return [
          ...block('try', [this.invoke(statement.invocation)]),
          ...block('except MissingBinding', ['raise']),
          ...block('except Exception', [`pass  # ${MAY_THROW}`]),
        ];
      case 'capture':
        return this.capture(statement);
      case 'read':
        return [
          `${this.terms.read({ name: statement.variable.name, before: statement.before })} = ${this.invoke(statement.invocation)}`,
        ];
      case 'check': {
        const subject = statement.invocation
          ? this.invoke(statement.invocation)
          : this.terms.read(statement.variable);
        return [`assert ${this.terms.match(subject, statement.expected, statement.variable.name)}`];
      }
      case 'assert': {
        const condition = this.terms.condition(statement.condition);
        return [statement.truth ? `assert ${condition}` : `assert not (${condition})`];
      }
      case 'skipUnless':
        return [
          `if not (${this.terms.condition(statement.condition)}):`,
          `${INDENT}pytest.skip(${writeLiteral(statement.message)})`,
        ];
      case 'branch':
        return block(`if ${this.terms.all(statement.requirements)}`, [
          ...this.lines(statement.body),
          'return',
        ]);
      case 'where':
        return block(`if ${this.terms.all(statement.requirements)}`, this.lines(statement.body));
      case 'whereReturned': {
        const tests = new Set(statement.results.map((each) => `${this.terms.lookUp(each)} is not None`));
        return block(`if ${[...tests].join(' and ')}`, this.lines(statement.body));
      }
      case 'goOnIf':
        return [
          `if not (${this.terms.all(statement.requirements)}):`,
          `${INDENT}pytest.skip(${writeLiteral(statement.message)})`,
        ];
      case 'unsure':
        return [
          ...block('try', this.lines(statement.body)),
          'except (MissingBinding, AttributeError):',
          `${INDENT}raise`,
          'except Exception:',
          `${INDENT}pytest.skip(${writeLiteral(UNSURE)})`,
        ];
      case 'wait':
        return [writeWait(statement.seconds) + (statement.note ? `  # ${statement.note}` : '')];
      case 'allow':
        return [`samples = ${statement.samples}  # ${statement.note}`];
      case 'hold':
        return block('for _ in range(samples)', [writeWait(statement.every), ...this.lines(statement.body)]);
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
    const loop = block(followsRamp ? 'while not seen' : 'while True', [
      ...this.lines(body),
      ...block(`if ${this.terms.all(requirements)}`, ['break']),
      ...(due ? [`stuck = stuck and ${this.terms.all(due.requirements)}`] : []),
      ...block('if samples == 0', [
        ...(due ? [`assert not stuck, ${writeLiteral(due.message)}`] : []),
        `pytest.skip(${writeLiteral(message)})`,
      ]),
      'samples -= 1',
      writeWait(every),
    ]);
    return due ? ['stuck = True', ...loop] : loop;
  }

  private ramp({ setters, rows, requirements, every, body }: Extract<Statement, { kind: 'ramp' }>): string[] {
    const names = setters.map((setter) => this.terms.valueFor(setter));
    return [
      ...(requirements ? ['seen = False'] : []),
      ...block(`for ${names.join(', ')} in ${writeLiteral(names.length === 1 ? rows.flat() : rows)}`, [
        ...setters.map((setter, i) => this.invoke(setter, names[i])),
        writeWait(every),
        ...this.lines(body),
        ...(requirements ? [`seen = seen or (${this.terms.all(requirements)})`] : []),
      ]),
    ];
  }

  private capture({ variable, handle, others, message }: Extract<Statement, { kind: 'capture' }>): string[] {
    const local = this.terms.literal(handle);
    return [
      `${local} = ${this.terms.lookUp(variable)}`,
      ...(message
        ? block(`if ${local} is None`, [`pytest.skip(${writeLiteral(message)})`])
        : [`assert ${local} is not None`]),
      ...others.map((other) => `assert ${local} != ${this.terms.literal(other)}`),
    ];
  }

  private invoke({ method, args }: Invocation, ...more: string[]): string {
    return `system.${this.adapter.nameOf(method)}(${[...args.map((each) => this.terms.literal(each)), ...more].join(', ')})`;
  }
}

function block(head: string, body: readonly string[]): string[] {
  const hasCode = body.some((line) => line !== '' && !line.startsWith('#'));
  return [`${head}:`, ...indent(hasCode ? body : [...body, 'pass'], INDENT)];
}

function writeWait(seconds: number): string {
  return `system.wait(${seconds})`;
}
