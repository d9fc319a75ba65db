import Papa from 'papaparse';
import type { Value } from '../../../model/types.ts';
import { describeCondition } from '../../dialect.ts';
import { tidy } from '../../numbers.ts';
import { isBounds } from '../../suite.ts';
import { type ExportedFile, fileOf, GENERATED } from '../file.ts';
import { type Literal, literalOf } from '../shapes.ts';
import type { Invocation, Requirement, Statement } from '../statements.ts';
import type { Bundle, TracedScript } from './bundle.ts';
import { type Condensed, condensed, type Loop, type Ramp, runOf } from './condensed.ts';
import { pathsOf } from './paths.ts';
import { Wording } from './wording.ts';

const COLUMNS = [
  'test',
  'time_s',
  'action',
  'signal',
  'value',
  'min',
  'max',
  'one_of',
  'duration_s',
  'every_s',
  'note',
] as const;

type Row = Partial<Record<(typeof COLUMNS)[number], Value>>;

/** Text that a spreadsheet might run gets an apostrophe. So does an apostrophe, so that a rig can always take one off. */
const FORMULA = /^[\s'=+\-@]/;

export function timedCsvFiles({ modelName, contract, scripts, omissions }: Bundle): ExportedFile[] {
  const wording = new Wording(contract);
  const rows: Row[] = [
    ...omissions.map((note) => ({ action: 'note', note })),
    ...scripts.flatMap(pathsOf).flatMap((path) => new RowWriter(wording).write(path)),
  ];
  // The mark heads an empty column, because CSV has no comments and the first line must be the header.
  const fields = [...COLUMNS, GENERATED];
  const data = rows.map((row) => [...COLUMNS.map((column) => row[column]), undefined]);
  const text = Papa.unparse([fields, ...data], { newline: '\n', escapeFormulae: FORMULA });
  return [fileOf(`${modelName}.csv`, [text])];
}

/** The clock starts again after a loop whose length depends on the system. */
class RowWriter {
  private readonly wording: Wording;
  private readonly rows: Row[] = [];
  private time = 0;
  private isInLoop = false;

  constructor(wording: Wording) {
    this.wording = wording;
  }

  write({ name, notes, statements }: TracedScript): Row[] {
    this.add({ action: 'start', note: notes.join(' | ') });
    this.addAll(statements);
    this.add({ action: 'end' });
    return this.rows.map((row) => ({ test: name, ...row }));
  }

  private add(row: Row): void {
    this.rows.push({ time_s: this.isInLoop ? undefined : this.time, ...row });
  }

  private addAll(statements: readonly Statement[]): void {
    for (const statement of condensed(statements)) this.addStatement(statement);
  }

  private addStatement(statement: Condensed): void {
    switch (statement.kind) {
      case 'pause':
        return;
      case 'remark':
        return this.add({ action: 'note', note: statement.text });
      case 'do':
        return statement.invocation.method.kind === 'set'
          ? this.addSetting(statement.invocation)
          : this.addCall('call', statement.invocation);
      case 'attempt':
        return this.addCall('try', statement.invocation);
      case 'capture':
        return this.addCapture(statement);
      case 'read':
        return this.add({ action: statement.before ? 'remember' : 'read', signal: statement.variable.name });
      case 'check':
        return this.addRequirements(statement.invocation || statement.variable.result ? 'expect' : 'check', [
          statement,
        ]);
      case 'assert':
        return this.add({
          action: statement.truth ? 'assert' : 'never',
          value: describeCondition(statement.condition),
        });
      case 'skipUnless':
        return this.add({ action: 'assume', value: describeCondition(statement.condition) });
      case 'goOnIf':
        return this.addRequirements('need', statement.requirements);
      case 'where':
        this.addRequirements('if', statement.requirements);
        return this.addGuarded(statement.body);
      case 'whereReturned':
        statement.results.forEach(({ name }) => this.add({ action: 'if', signal: name }));
        return this.addGuarded(statement.body);
      case 'branch':
        throw new Error('A table is one path, and has no branches.');
      case 'unsure':
        return this.add({ action: 'unsure' });
      case 'wait':
        return this.pass(statement.seconds);
      case 'hold':
      case 'until':
        return this.addLoop(statement);
      case 'ramp':
        return this.addRamp(statement);
    }
  }

  private pass(seconds: number): void {
    this.time = tidy(this.time + seconds);
  }

  private addSetting(invocation: Invocation): void {
    const { name, value } = this.wording.setting(invocation);
    this.add({ action: 'set', signal: name, value: this.cell(value) });
  }

  private addCall(action: string, { method, args }: Invocation): void {
    args.forEach((each, i) =>
      this.add({ action: 'argument', signal: method.parameters[i].name, value: this.cell(each) }),
    );
    this.add({ action, signal: method.subject });
  }

  private addCapture({ variable, handle, others, message }: Extract<Statement, { kind: 'capture' }>): void {
    const signal = variable.name;
    if (message) this.add({ action: 'need', signal });
    this.add({ action: 'keep', signal, value: this.cell(handle) });
    others.forEach((other) => this.add({ action: 'differs', signal, value: this.cell(other) }));
  }

  private addGuarded(body: readonly Statement[]): void {
    this.addAll(body);
    this.add({ action: 'end if' });
  }

  private addLoop(loop: Loop): void {
    const action = loop.kind === 'hold' ? 'hold' : loop.followsRamp ? 'await unless seen' : 'await';
    this.add({ action, duration_s: loop.seconds, every_s: loop.every });
    this.isInLoop = true;
    this.addAll(loop.body);
    if (loop.kind === 'until') {
      this.addRequirements('until', loop.requirements);
      this.addRequirements('overdue', loop.due?.requirements);
    }
    this.add({ action: 'end loop' });
    this.isInLoop = false;
    if (loop.kind === 'hold' && loop.seconds !== undefined) return this.pass(loop.seconds);
    this.time = 0;
    this.add({ action: 'reset clock' });
  }

  private addRamp({ setters, rows, requirements, every, body }: Ramp): void {
    for (const values of rows) {
      setters.forEach(({ method, args }, i) => this.addSetting({ method, args: [...args, values[i]] }));
      this.pass(every);
      this.addAll(body);
      this.addRequirements('look for', requirements);
    }
  }

  private addRequirements(action: string, requirements: readonly Requirement[] = []): void {
    for (const each of requirements) this.add({ action, signal: each.variable.name, ...this.expected(each) });
  }

  private expected({ variable, expected }: Requirement): Row {
    if (isBounds(expected)) return { min: expected.min, max: expected.max };
    const values = [expected].flat().map((value) => literalOf(variable.type, value));
    if (values.length === 1) return { value: this.cell(values[0]) };
    return runOf(expected) ?? { one_of: this.wording.literal(values) };
  }

  private cell(literal: Literal): Value {
    return typeof literal === 'object' ? this.wording.literal(literal) : literal;
  }
}
