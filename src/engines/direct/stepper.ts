import { holds, type Valuation } from '../../model/evaluate.ts';
import { equality, type Expr, primedIn, variable } from '../../model/expr.ts';
import type { Call, Model, State } from '../../model/model.ts';
import { idsWhere, idsWithRole, isDerived } from '../../model/queries.ts';
import { Reference } from '../../model/reference.ts';
import { fits } from '../../model/types.ts';
import { Deduction, Unsettled } from './deduction.ts';

function unsettled(): never {
  throw new Unsettled();
}

/**
 * Steps a clocked model without a solver, as a system under test. Each state that it gives is the only one that the model
 * allows, and undefined says that there is none. Anywhere else it throws `Unsettled`.
 */
export class DirectStepper {
  readonly model: Model;
  private readonly reference: Reference;
  private readonly inputs: number[];
  /** What is not carried over from the state before, and not set by a test. */
  private readonly loose: number[];
  private readonly constraints: Expr[];

  constructor(model: Model) {
    this.model = model;
    this.reference = new Reference(model, unsettled);
    this.inputs = idsWithRole(model, 'input');
    this.loose = idsWhere(model, (each) => isDerived(each) || each.role === 'uncontrolled');
    this.constraints = model.constraints.map(({ expr }) => expr);
  }

  start(inputs: readonly number[]): State | undefined {
    const open = idsWhere(this.model, ({ role }) => role !== 'input');
    const conditions = [...this.model.initial.map(({ expr }) => expr), ...this.constraints];
    const blank = this.model.variables.map(() => 0);
    return this.completed(blank, inputs, open, conditions);
  }

  permits(state: State, call: Call): boolean {
    return this.reference.isPermitted(state, call);
  }

  step(state: State, call: Call, inputs: readonly number[]): State | undefined {
    const rules = this.reference
      .enabledRules(state, call)
      .map((enabled) => (enabled.length === 1 ? enabled[0] : unsettled()));
    const { records } = this.model.actions[call.action];
    const next = [...state];
    const valuation: Valuation = { state, next, args: call.args, known: new Map(), isEnabled: unsettled };
    const writes = rules
      .flatMap((rule) => rule.writes)
      .filter(({ when }) =>
        when.kind !== 'constant' && primedIn(when).length > 0 ? unsettled() : holds(when, valuation),
      );
    const effects = [
      ...rules.flatMap((rule) => rule.effects.map(({ expr }) => expr)),
      ...records.map((record) => equality(variable(record.variable, true), record.value)),
    ];
    // An effect that speaks of a value which is not stored needs the constraints beside it.
    if (this.loose.length + this.inputs.length > 0 && effects.some((effect) => this.readsUnstored(effect))) {
      unsettled();
    }
    const written = new Set([...writes, ...records].map((each) => each.variable));
    if (!new Deduction(valuation, next, written).settles(effects)) return undefined;
    return this.completed(next, inputs, this.loose, this.constraints);
  }

  private readsUnstored(effect: Expr): boolean {
    return primedIn(effect).some((id) => !this.model.variables[id].stored);
  }

  private completed(
    state: number[],
    inputs: readonly number[],
    open: readonly number[],
    conditions: readonly Expr[],
  ): State | undefined {
    this.inputs.forEach((id, i) => (state[id] = inputs[i]));
    const valuation: Valuation = { state, known: new Map(), isEnabled: unsettled };
    const isState =
      new Deduction(valuation, state, new Set(open)).settles(conditions) &&
      this.model.variables.every(({ type }, id) => fits(type, state[id]));
    return isState ? state : undefined;
  }
}
