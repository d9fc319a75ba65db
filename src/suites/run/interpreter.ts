import { type Condition, readsIn } from '../../model/condition.ts';
import type { Variable } from '../../model/model.ts';
import type { Value } from '../../model/types.ts';
import { describeExpected } from '../describe.ts';
import { describeCondition } from '../dialect.ts';
import type { Method } from '../export/contract.ts';
import {
  everyStatement,
  type Invocation,
  type Requirement,
  type Script,
  type Statement,
  UNSURE,
} from '../export/statements.ts';
import { describeForeign } from './foreign.ts';
import { Memory } from './memory.ts';
import { type Finding, Halt, type Outcome } from './outcome.ts';

export type Request =
  | { kind: 'setup'; initial: Record<string, Value> }
  | { kind: 'invoke'; method: Method; args: unknown[] }
  | { kind: 'wait'; seconds: number };

/** It yields what the system is to do, and is given the answer, or else thrown a `Halt`. */
export type Dialogue<T = void> = Generator<Request, T, unknown>;

type Of<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

/** These may be the doing of a step that the model does not permit. A broken adapter never is. */
const EXCUSABLE: Finding['kind'][] = ['mismatch', 'condition', 'threw'];

class BranchEnded extends Error {}

/** Means by a script just what the exported tests do. `slots` are the variables of its contract. */
export function interpret(script: Script, slots: ReadonlyMap<string, Variable>): Dialogue<Outcome> {
  return new Interpreter(slots).play(script);
}

/** All that a script may call, on any branch. */
export function methodsUsedBy({ statements }: Script): Set<Method> {
  const invocations = everyStatement(statements).flatMap((statement) => {
    if (statement.kind === 'ramp') return statement.setters;
    return 'invocation' in statement ? (statement.invocation ?? []) : [];
  });
  return new Set(invocations.map(({ method }) => method));
}

class Interpreter {
  private readonly slots: ReadonlyMap<string, Variable>;
  private readonly memory: Memory;
  private readonly readings: Outcome['readings'] = [{}];
  private samples = 0;
  private hasRampSeen = false;

  constructor(slots: ReadonlyMap<string, Variable>) {
    this.slots = slots;
    this.memory = new Memory(slots);
  }

  *play({ initial, statements }: Script): Dialogue<Outcome> {
    try {
      yield { kind: 'setup', initial };
      yield* this.all(statements);
    } catch (error) {
      if (error instanceof Halt) return { finding: error.finding, readings: this.readings };
      if (!(error instanceof BranchEnded)) throw error;
    }
    return { readings: this.readings };
  }

  private *all(statements: readonly Statement[]): Dialogue {
    for (const statement of statements) yield* this.one(statement);
  }

  private *one(statement: Statement): Dialogue {
    const { memory } = this;
    switch (statement.kind) {
      case 'pause':
        return void this.readings.push({});
      case 'remark':
        return;
      case 'do': {
        const returned = yield this.requestFor(statement.invocation);
        const { results, subject } = statement.invocation.method;
        if (results) memory.keepReturned(subject, returned);
        return;
      }
      case 'attempt':
        return yield* this.attempt(statement.invocation);
      case 'capture':
        return this.capture(statement);
      case 'read':
        return yield* this.read(statement.variable, statement.invocation, statement.before);
      case 'check':
        if (statement.invocation) yield* this.read(statement.variable, statement.invocation);
        return this.check(statement);
      case 'assert':
        return this.assert(statement.condition, statement.truth);
      case 'skipUnless':
        return goOnIf(Boolean(memory.evaluate(statement.condition)), statement.message);
      case 'goOnIf':
        return goOnIf(this.areMet(statement.requirements), statement.message);
      case 'branch':
        if (!this.areMet(statement.requirements)) return;
        yield* this.all(statement.body);
        throw new BranchEnded();
      case 'where':
        if (this.areMet(statement.requirements)) yield* this.all(statement.body);
        return;
      case 'whereReturned':
        if (statement.results.some((each) => memory.fieldOf(each) === undefined)) return;
        return yield* this.all(statement.body);
      case 'unsure':
        return yield* this.unsure(statement.body);
      case 'wait':
        yield { kind: 'wait', seconds: statement.seconds };
        return;
      case 'allow':
        this.samples = statement.samples;
        return;
      case 'hold':
        return yield* this.hold(statement);
      case 'until':
        return yield* this.until(statement);
      case 'ramp':
        return yield* this.ramp(statement);
      default:
        // A new kind of statement must not pass unread.
        throw new Error(`There is no meaning for ${JSON.stringify(statement satisfies never)}.`);
    }
  }

  private requestFor({ method, args }: Invocation, ...more: unknown[]): Request {
    return { kind: 'invoke', method, args: [...args.map((each) => this.memory.resolve(each)), ...more] };
  }

  private *attempt(invocation: Invocation): Dialogue {
    try {
      yield this.requestFor(invocation);
    } catch (error) {
      if (!(error instanceof Halt) || !['threw', 'mistake'].includes(error.finding.kind)) throw error;
    }
  }

  private *unsure(body: readonly Statement[]): Dialogue {
    try {
      yield* this.all(body);
    } catch (error) {
      if (!(error instanceof Halt) || !EXCUSABLE.includes(error.finding.kind)) throw error;
      throw new Halt({ ...error.finding, kind: 'inconclusive', message: `${UNSURE} ${error.message}` });
    }
  }

  private *read(variable: Variable, invocation: Invocation, before?: true): Dialogue {
    this.memory.keepReading({ name: variable.name, before }, yield this.requestFor(invocation));
    if (!before) this.note(variable);
  }

  private note(variable: Variable): void {
    const value = this.memory.handleIn(variable) ?? this.memory.valueOf(variable);
    this.readings.push({ ...this.readings.pop(), [variable.name]: value });
  }

  private shown(variable: Variable): string {
    return this.memory.handleIn(variable) ?? describeForeign(this.memory.valueOf(variable));
  }

  private areMet(requirements: readonly Requirement[]): boolean {
    for (const { variable } of requirements) if (variable.result) this.note(variable);
    return requirements.every((each) => this.memory.meets(each));
  }

  private check({ variable, expected }: Requirement): void {
    if (this.areMet([{ variable, expected }])) return;
    const [subject, actual] = [variable.name, this.shown(variable)];
    const message = `Expected ${subject} = ${describeExpected(expected)}, but got ${actual}.`;
    throw new Halt({ kind: 'mismatch', subject, expected, actual, message });
  }

  private assert(condition: Condition, truth: boolean): void {
    if (this.memory.evaluate(condition) === truth) return;
    const subject = `${truth ? '' : 'never '}${describeCondition(condition)}`;
    const actual = readsIn(condition)
      .filter(({ before }) => !before)
      .map(({ name }) => `${name} = ${this.shown(this.slots.get(name)!)}`)
      .join(', ');
    throw new Halt({
      kind: 'condition',
      subject,
      actual,
      message: `Expected ${subject}, but got ${actual}.`,
    });
  }

  private capture({ variable, handle, others, message }: Of<'capture'>): void {
    const value = this.memory.fieldOf(variable);
    if (message) goOnIf(value !== undefined, message);
    if (value !== undefined && others.every((other) => this.memory.resolve(other) !== value)) {
      return this.memory.keepHandle(handle, value);
    }
    const [subject, actual] = [variable.name, this.shown(variable)];
    const text = `Expected a new handle in ${subject}, but got ${actual}.`;
    throw new Halt({ kind: 'mismatch', subject, actual, message: text });
  }

  private *hold({ every, body }: Of<'hold'>): Dialogue {
    for (; this.samples > 0; this.samples--) {
      yield { kind: 'wait', seconds: every };
      yield* this.all(body);
    }
  }

  private *until({ requirements, message, followsRamp, due, every, body }: Of<'until'>): Dialogue {
    if (followsRamp && this.hasRampSeen) return;
    for (let isStuck = true; ; this.samples--) {
      yield* this.all(body);
      if (this.areMet(requirements)) return;
      isStuck &&= due !== undefined && this.areMet(due.requirements);
      if (this.samples === 0 && isStuck) throw new Halt({ kind: 'condition', message: due!.message });
      goOnIf(this.samples > 0, message);
      yield { kind: 'wait', seconds: every };
    }
  }

  private *ramp({ setters, rows, requirements, every, body }: Of<'ramp'>): Dialogue {
    if (requirements) this.hasRampSeen = false;
    for (const row of rows) {
      for (const [i, setter] of setters.entries()) yield this.requestFor(setter, row[i]);
      yield { kind: 'wait', seconds: every };
      yield* this.all(body);
      if (requirements) this.hasRampSeen ||= this.areMet(requirements);
    }
  }
}

function goOnIf(condition: boolean, message: string): void {
  if (!condition) throw new Halt({ kind: 'inconclusive', message });
}
