import { type Condition, readsIn } from '../../model/condition.ts';
import type { Model, Variable } from '../../model/model.ts';
import { isHandle } from '../../model/queries.ts';
import { boundsOf, type Value, valueFrom } from '../../model/types.ts';
import { describeDuration } from '../../model/wording.ts';
import { expectedOf } from '../concrete.ts';
import { describeValues } from '../describe.ts';
import { describeCondition } from '../dialect.ts';
import { handlesIn } from '../handles.ts';
import type { Expected, SuiteStep } from '../suite.ts';
import { type Tolerant, tolerancesOf, widened } from '../tolerance.ts';
import { accessorOf, type Contract, fieldOf } from './contract.ts';
import { indicesOf, keyLiteralOf, literalOf, nest } from './shapes.ts';
import type { Invocation, Requirement, Statement } from './statements.ts';

export const USUAL_SAMPLES = 100;

/** The statements for the single things that a test does. */
export class Phrases {
  private readonly variables: ReadonlyMap<string, Variable>;
  private readonly tolerances: ReadonlyMap<string, Tolerant>;
  private readonly model: Model;
  private readonly contract: Contract;

  constructor(model: Model, contract: Contract) {
    this.model = model;
    this.contract = contract;
    this.variables = contract.slots;
    this.tolerances = tolerancesOf(model);
  }

  /** The step with its results under the names that conditions have for them. A refused call has none. */
  withFullNames(step: SuiteStep): SuiteStep {
    const { call, refused } = step;
    if (!call || !this.contract.calls.get(call.name)!.results) return step;
    const renamed = <T>(values?: Record<string, T>): Record<string, T> | undefined =>
      values &&
      Object.fromEntries(
        Object.entries(values).flatMap(([name, value]) => {
          const fullName = `${call.name}.${name}`;
          if (!this.isResult(fullName)) return [[name, value]];
          return refused ? [] : [[fullName, value]];
        }),
      );
    const [expect, when, allowed] = [step.expect, step.when, step.allowed].map(renamed);
    return { ...step, expect, when, allowed, capture: renamed(step.capture) };
  }

  isResult(name: string): boolean {
    return this.variables.get(name)?.result !== undefined;
  }

  skipUnless(condition?: Condition): Statement[] {
    if (!condition) return [];
    const message = `Inconclusive: this test needs ${describeCondition(condition)}.`;
    return [...this.readsFor(condition), { kind: 'skipUnless', condition, message }];
  }

  forbid(condition?: Condition): Statement[] {
    return condition ? [...this.readsFor(condition), this.assertion(condition, false)] : [];
  }

  /** A call that is refused may leave out results, and then nothing can be wrong with them. */
  assertion(condition: Condition, truth: boolean): Statement {
    const assertion: Statement = { kind: 'assert', condition, truth };
    const results = readsIn(condition)
      .map(({ name }) => this.variables.get(name)!)
      .filter((variable) => variable.result && fieldOf(this.contract, variable).isOptional);
    return results.length > 0 ? { kind: 'whereReturned', results, body: [assertion] } : assertion;
  }

  goOnIf(values: SuiteStep['when']): Statement[] {
    if (!values) return [];
    const message = `Inconclusive: this test needs ${describeValues(values)}.`;
    return [{ kind: 'goOnIf', requirements: this.requirements(values), message }];
  }

  call({ call, refused }: SuiteStep, captured: readonly string[]): Statement[] {
    if (!call) return [];
    const method = this.contract.calls.get(call.name)!;
    const { parameters } = this.model.actions.find(({ name }) => name === call.name)!;
    const isMissing = (handle: Value): boolean => !captured.includes(String(handle));
    const passed = parameters.filter((slot) => !handlesIn(slot).some(isMissing));
    if (passed.some(({ name, type }) => isHandle(type) && isMissing(call.args[name]))) {
      return [{ kind: 'remark', text: `${call.name} cannot be tried with a handle that does not exist.` }];
    }
    const args = method.parameters.map(({ name }) =>
      nest(
        parameters.filter(({ base }) => base === name),
        call.args,
        captured,
      ),
    );
    return [{ kind: refused ? 'attempt' : 'do', invocation: { method, args } }];
  }

  /** A hazard's test `expects` nothing, and so cannot fail for a handle. */
  captures({ capture = {} }: SuiteStep, captured: readonly string[], expects: boolean): Statement[] {
    const handles = Object.values(capture);
    return Object.entries(capture).map(([name, handle], i) => {
      const variable = this.variables.get(name)!;
      // Handles of different types may well be equal.
      const others = [...captured, ...handles.slice(0, i)]
        .filter((other) => expects && valueFrom(variable.type, other) !== undefined)
        .map((other) => ({ handle: other }));
      const message = expects ? undefined : `Inconclusive: this test needs ${name}.`;
      return { kind: 'capture', variable, handle: { handle }, others, message };
    });
  }

  settings({ set }: SuiteStep, before?: SuiteStep): Statement[] {
    const changed = Object.entries(set).filter(([name, value]) => before?.set[name] !== value);
    return changed.map(([name, value]) => ({ kind: 'do', invocation: this.access(name, value) }));
  }

  requirements(values: Record<string, Expected> = {}): Requirement[] {
    return Object.entries(values).map(([name, expected]) => ({
      variable: this.variables.get(name)!,
      expected,
    }));
  }

  /** Without keeping the reading. */
  check(requirement: Requirement): Statement {
    const { name, result } = requirement.variable;
    return { kind: 'check', ...requirement, invocation: result ? undefined : this.access(name) };
  }

  /** A value outside its type fails the test. It would otherwise match no branch, and pass for inconclusive. */
  read(name: string, allowed?: Expected): Statement[] {
    const variable = this.variables.get(name)!;
    const expected = allowed ?? this.anyValueOf(variable);
    const statements: Statement[] = [];
    if (!variable.result) statements.push({ kind: 'read', variable, invocation: this.access(name) });
    if (expected !== undefined) statements.push({ kind: 'check', variable, expected });
    return statements;
  }

  /** Keeps a reading for the conditions after the next call. */
  remember(name: string): Statement {
    return { kind: 'read', variable: this.variables.get(name)!, before: true, invocation: this.access(name) };
  }

  access(name: string, ...value: Value[]): Invocation {
    const variable = this.variables.get(name)!;
    return {
      method: accessorOf(this.contract, variable.base, value.length > 0),
      args: [
        ...indicesOf(variable).map(keyLiteralOf),
        ...value.map((each) => literalOf(variable.type, each)),
      ],
    };
  }

  private anyValueOf({ name, type }: Variable): Expected | undefined {
    if (isHandle(type)) return undefined;
    if (type.kind === 'quantity') return {};
    return widened(expectedOf(type, boundsOf(type)), this.tolerances.get(name)?.tolerance);
  }

  private readsFor(condition: Condition): Statement[] {
    const names = new Set(readsIn(condition).map(({ name }) => name));
    return [...names].flatMap((name) => (this.isResult(name) ? [] : this.read(name)));
  }
}

/** Divides a time into samples that are at most `longest` seconds apart. */
export function allowance(
  seconds: number,
  longest = seconds / USUAL_SAMPLES,
): { statement: Statement; every: number } {
  const samples = seconds === 0 ? 0 : Math.ceil(Number((seconds / longest).toPrecision(12)));
  return {
    statement: { kind: 'allow', samples, note: describeDuration(seconds) },
    every: samples === 0 ? 0 : seconds / samples,
  };
}

/** The handles that a test has once a step is over. */
export function capturedAfter({ capture }: SuiteStep, captured: readonly string[]): readonly string[] {
  return capture ? [...captured, ...Object.values(capture)] : captured;
}
