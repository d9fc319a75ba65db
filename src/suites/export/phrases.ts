import { type Condition, readsIn } from '../../model/condition.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Model, Slot, Variable } from '../../model/model.ts';
import { boundsOf, type Value } from '../../model/types.ts';
import { describeDuration } from '../../model/wording.ts';
import { expectedOf } from '../concrete.ts';
import { describeValues } from '../describe.ts';
import { describeCondition } from '../dialect.ts';
import type { Expected, SuiteStep } from '../suite.ts';
import { accessorOf, type Contract } from './contract.ts';
import type { Invocation, Literal, Requirement, Statement } from './statements.ts';

const USUAL_SAMPLES = 100;

/** The statements for the single things that a test does. */
export class Phrases {
  readonly variables: Map<string, Variable>;
  private readonly model: Model;
  private readonly contract: Contract;

  constructor(model: Model, contract: Contract) {
    this.model = model;
    this.contract = contract;
    this.variables = new Map(model.variables.map((variable) => [variable.name, variable]));
  }

  skipUnless(condition?: Condition): Statement[] {
    if (!condition) return [];
    const message = `Inconclusive: this test needs ${describeCondition(condition)}.`;
    return [...this.readsFor(condition), { kind: 'skipUnless', condition, message }];
  }

  forbid(condition?: Condition): Statement[] {
    return condition ? [...this.readsFor(condition), { kind: 'assert', condition, truth: false }] : [];
  }

  goOnIf(values: SuiteStep['when']): Statement[] {
    if (!values) return [];
    const message = `Inconclusive: this test needs ${describeValues(values)}.`;
    return [{ kind: 'goOnIf', requirements: this.requirements(values), message }];
  }

  call({ call }: SuiteStep): Statement[] {
    if (!call) return [];
    const method = this.contract.calls.get(call.name)!;
    const { parameters } = this.model.actions.find(({ name }) => name === call.name)!;
    const args = method.parameters.map(({ name }) =>
      nest(
        parameters.filter(({ base }) => base === name),
        call.args,
      ),
    );
    return [{ kind: 'do', invocation: { method, args } }];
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

  /** A value outside its type fails the test. It would otherwise match no branch, and pass for inconclusive. */
  read(name: string, allowed?: Expected): Statement[] {
    const variable = this.variables.get(name)!;
    const { type } = variable;
    const expected = allowed ?? (type.kind === 'quantity' ? {} : expectedOf(type, boundsOf(type)));
    return [
      { kind: 'read', variable, invocation: this.access(name) },
      { kind: 'check', variable, expected },
    ];
  }

  access(name: string, ...value: Value[]): Invocation {
    const { base, indices } = this.variables.get(name)!;
    return { method: accessorOf(this.contract, base, value.length > 0), args: [...indices, ...value] };
  }

  private readsFor(condition: Condition): Statement[] {
    return [...new Set(readsIn(condition).map(({ name }) => name))].flatMap((name) => this.read(name));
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

/** The elements of one parameter as the nested array that they came from. */
function nest(slots: readonly Slot[], values: Record<string, Value>, depth = 0): Literal {
  if (depth === slots[0].indices.length) return values[slots[0].name];
  return groupBy(slots, (slot) => slot.indices[depth]).map((group) => nest(group, values, depth + 1));
}
