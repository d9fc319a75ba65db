import { describeDuration } from '../../../model/wording.ts';
import { tidy } from '../../numbers.ts';
import type { Contract } from '../contract.ts';
import { type ExportedFile, fileOf, GENERATED, paragraphs } from '../file.ts';
import { fileStem, indent, oneLine } from '../naming.ts';
import { PythonExpressions } from '../python-expressions.ts';
import { PythonAdapter } from '../python.ts';
import { type Literal, literalOf } from '../shapes.ts';
import { type Invocation, MAY_THROW, type Statement, UNSURE } from '../statements.ts';
import { type Bundle, tagOf, type TracedScript } from './bundle.ts';
import type { Ramp } from './condensed.ts';
import { RobotKeywords } from './robot-keywords.ts';
import { cell, GAP, RobotNames, row, valueCell } from './robot-syntax.ts';

const RESERVED = ['true', 'false', 'empty', 'error', 'samples', 'shown', 'stuck'];

export function robotFiles({ modelName, contract, scripts, omissions }: Bundle): ExportedFile[] {
  const stem = fileStem(modelName);
  const adapter = new PythonAdapter(stem, contract);
  const keywords = new RobotKeywords(stem, adapter);
  const [first = [], ...others] = scripts.map((script) => new TestWriter(contract, keywords).write(script));
  const blocks = [
    [GENERATED, ...omissions].map((line) => `# ${line}`),
    ['*** Settings ***', `Library          ${keywords.name}.py`, 'Test Teardown    Stop System'],
    ['*** Test Cases ***', ...first],
    ...others,
  ];
  return [
    fileOf(`${stem}.robot`, paragraphs(blocks)),
    keywords.file(),
    adapter.contractFile(),
    adapter.skeletonFile(),
  ];
}

/** In an expression, a variable is `$name`. Elsewhere it is `${name}`. */
class TestWriter {
  private readonly keywords: RobotKeywords;
  private readonly locals = new RobotNames(RESERVED, '$');
  private readonly python: PythonExpressions;

  constructor(contract: Contract, keywords: RobotKeywords) {
    this.keywords = keywords;
    this.python = new PythonExpressions(contract, this.locals);
  }

  write({ name, notes, requirements, initial, statements }: TracedScript): string[] {
    const inputs = Object.entries(initial).map(([input, value]) => `${valueCell(input)}=${valueCell(value)}`);
    const body = [
      ...notes.map((note, i) => row(i === 0 ? '[Documentation]' : '...', cell(note))),
      ...(requirements.length > 0 ? [row('[Tags]', ...requirements.map(tagOf))] : []),
      row('Start System', ...inputs),
      ...this.lines(statements),
    ];
    return [cell(oneLine(name)), ...indent(body, GAP)];
  }

  private lines(statements: readonly Statement[]): string[] {
    return statements.flatMap((statement) => this.linesOf(statement));
  }

  private linesOf(statement: Statement): string[] {
    const { python } = this;
    switch (statement.kind) {
      case 'pause':
        return [''];
      case 'remark':
        return [`# ${oneLine(statement.text)}`];
      case 'do': {
        const { method } = statement.invocation;
        return this.invoke(statement.invocation, method.results && python.returnedBy(method));
      }
      case 'attempt':
        return catching(
          this.invoke(statement.invocation),
          ['MissingBinding'],
          `No Operation${GAP}# ${MAY_THROW}`,
        );
      case 'capture':
        return this.capture(statement);
      case 'read':
        return this.invoke(
          statement.invocation,
          python.read({ name: statement.variable.name, before: statement.before }),
        );
      case 'check':
        return this.check(statement);
      case 'assert':
        return [
          row(
            statement.truth ? 'Should Be True' : 'Should Not Be True',
            cell(python.condition(statement.condition)),
          ),
        ];
      case 'skipUnless':
        return [skipIf(`not (${python.condition(statement.condition)})`, statement.message)];
      case 'goOnIf':
        return [skipIf(`not (${python.all(statement.requirements)})`, statement.message)];
      case 'branch':
        return ifBlock(python.all(statement.requirements), [
          ...this.lines(statement.body),
          row('Pass Execution', 'This branch is complete.'),
        ]);
      case 'where':
        return ifBlock(python.all(statement.requirements), this.lines(statement.body));
      case 'whereReturned': {
        const tests = new Set(statement.results.map((each) => `${python.lookUp(each)} is not None`));
        return ifBlock([...tests].join(' and '), this.lines(statement.body));
      }
      case 'unsure':
        return catching(
          this.lines(statement.body),
          ['MissingBinding', 'AttributeError'],
          row('Skip', UNSURE),
        );
      case 'wait':
        return [row(wait(statement.seconds), ...(statement.note ? [`# ${statement.note}`] : []))];
      case 'allow':
        return [row(evaluate('$samples', String(statement.samples)), `# ${statement.note}`)];
      case 'hold':
        return block(
          [row('FOR', '${_}', 'IN RANGE', '${samples}')],
          [wait(statement.every), ...this.lines(statement.body)],
        );
      case 'until':
        return this.until(statement);
      case 'ramp':
        return this.ramp(statement);
    }
  }

  private check({ variable, expected, invocation }: Extract<Statement, { kind: 'check' }>): string[] {
    if (invocation && typeof expected !== 'object') {
      const args = [...invocation.args, literalOf(variable.type, expected)];
      return [row(this.keywords.expecting(invocation.method), ...args.map((each) => this.scalar(each)))];
    }
    const subject = this.python.read(variable);
    return [
      ...(invocation ? this.invoke(invocation, subject) : []),
      row('Should Be True', cell(this.python.match(subject, expected, variable.name))),
    ];
  }

  private capture({ variable, handle, others, message }: Extract<Statement, { kind: 'capture' }>): string[] {
    const local = this.python.literal(handle);
    return [
      evaluate(local, this.python.lookUp(variable)),
      message ? skipIf(`${local} is None`, message) : row('Should Be True', `${local} is not None`),
      ...others.map((other) => row('Should Not Be Equal', braced(local), this.scalar(other))),
    ];
  }

  private until(until: Extract<Statement, { kind: 'until' }>): string[] {
    const { requirements, message, followsRamp, due, every, body } = until;
    const loop = block(
      [row('WHILE', followsRamp ? 'not $shown' : 'True', 'limit=NONE')],
      [
        ...this.lines(body),
        row('IF', cell(this.python.all(requirements)), 'BREAK'),
        ...(due
          ? [
              evaluate('$stuck', `$stuck and ${this.python.all(due.requirements)}`),
              row('Should Not Be True', '$samples == 0 and $stuck', cell(`Overdue: ${due.message}`)),
            ]
          : []),
        skipIf('$samples == 0', message),
        evaluate('$samples', '$samples - 1'),
        wait(every),
      ],
    );
    return due ? [evaluate('$stuck', 'True'), ...loop] : loop;
  }

  private ramp({ setters, rows, requirements, every, body }: Ramp): string[] {
    const names = setters.map((setter) => braced(this.python.valueFor(setter)));
    const lines = setters.length === 1 ? [rows.flat()] : rows;
    const head = [row('FOR', ...names, 'IN'), ...lines.map((values) => row('...', ...values.map(valueCell)))];
    return [
      ...(requirements ? [evaluate('$shown', 'False')] : []),
      ...block(head, [
        ...setters.map((setter, i) => row(...this.invoke(setter), names[i])),
        wait(every),
        ...this.lines(body),
        ...(requirements ? [evaluate('$shown', `$shown or (${this.python.all(requirements)})`)] : []),
      ]),
    ];
  }

  /** A list or a dictionary is built first, in a variable with its parameter's name. */
  private invoke({ method, args }: Invocation, target?: string): string[] {
    const preparations: string[] = [];
    const cells = args.map((argument, i) => {
      if (typeof argument !== 'object' || 'handle' in argument) return this.scalar(argument);
      const local = this.locals.of(method.parameters[i], method.parameters[i].name);
      preparations.push(evaluate(local, this.python.literal(argument)));
      return braced(local);
    });
    const assignment = target ? [`${braced(target)} =`] : [];
    return [...preparations, row(...assignment, this.keywords.invoking(method), ...cells)];
  }

  private scalar(literal: Literal): string {
    return typeof literal === 'object' ? braced(this.python.literal(literal)) : valueCell(literal);
  }
}

function braced(local: string): string {
  return `\${${local.slice(1)}}`;
}

function evaluate(local: string, expression: string): string {
  return row(`${braced(local)} =`, 'Evaluate', cell(expression));
}

function skipIf(condition: string, message: string): string {
  return row('Skip If', cell(condition), cell(message));
}

function wait(seconds: number): string {
  // Robot Framework reads an exponent only in a bare number.
  const time = describeDuration(tidy(seconds));
  return row('Wait', time.includes('e') ? String(seconds) : time);
}

function nested(body: readonly string[]): string[] {
  const hasKeyword = body.some((line) => line !== '' && !line.startsWith('#'));
  return indent(hasKeyword ? body : [...body, 'No Operation'], GAP);
}

function block(head: readonly string[], body: readonly string[]): string[] {
  return [...head, ...nested(body), 'END'];
}

function ifBlock(condition: string, body: readonly string[]): string[] {
  return block([row('IF', cell(condition))], body);
}

/** The `mistakes` are errors in the adapter, which always fail a test. */
function catching(body: readonly string[], mistakes: readonly string[], otherwise: string): string[] {
  return [
    'TRY',
    ...nested(body),
    row('EXCEPT', ...mistakes, 'type=START', 'AS', '${error}'),
    ...nested([row('Fail', '${error}')]),
    ...block(['EXCEPT'], [otherwise]),
  ];
}
