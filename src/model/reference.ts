import { evaluate, holds, type Valuation } from './evaluate.ts';
import { indexBy } from './group-by.ts';
import type { Call, Clause, Model, Rule, Slot, State } from './model.ts';
import { ruleGroups } from './queries.ts';
import { everyCode, fits, valueOf } from './types.ts';

/** Arguments worth trying when `enabled(…)` is asked of an action. */
export type ArgumentSource = (action: number, state: State) => Iterable<number[]>;

/** The reference meaning of states and steps. It only checks; the engines propose. */
export class Reference {
  readonly model: Model;
  private readonly groups: Rule[][][];
  /** For a group of one machine's transitions, those from each state. */
  private readonly bySource = new Map<Rule[], Map<unknown, Rule[]>>();
  private readonly argumentsToTry: ArgumentSource;

  constructor(model: Model, argumentsToTry?: ArgumentSource) {
    this.model = model;
    this.groups = ruleGroups(model);
    this.argumentsToTry = argumentsToTry ?? ((action) => everyValuation(model.actions[action].parameters));
  }

  valuation(state: State, args?: readonly number[], next?: State): Valuation {
    return { state, args, next, known: new Map(), isEnabled: (action) => this.isEnabled(action, state) };
  }

  satisfies(state: State, clauses: readonly Clause[]): boolean {
    return allHold(clauses, this.valuation(state));
  }

  isState(state: State): boolean {
    return allFit(this.model.variables, state) && this.satisfies(state, this.model.constraints);
  }

  isInitial(state: State): boolean {
    return this.isState(state) && this.satisfies(state, this.model.initial);
  }

  isPermitted(state: State, call: Call): boolean {
    const action = this.model.actions[call.action];
    if (!allFit(action.parameters, call.args)) return false;
    return action.kind === 'tick' || this.enabledRules(state, call).length > 0;
  }

  /** An action's rules in their groups, without the transitions from states that their machine is not in. */
  candidates(state: State, action: number): Rule[][] {
    const { machines, variables } = this.model;
    return this.groups[action].map((group) => {
      const { transition } = group[0];
      if (!transition) return group;
      if (!this.bySource.has(group)) this.bySource.set(group, indexBy(group, sourceOf));
      const { variable } = machines[transition.machine];
      return this.bySource.get(group)!.get(valueOf(variables[variable].type, state[variable])) ?? [];
    });
  }

  /** The enabled rules of each machine or contract that has any. */
  enabledRules(state: State, call: Call): Rule[][] {
    const valuation = this.valuation(state, call.args);
    return this.candidates(state, call.action)
      .map((group) => group.filter((rule) => allHold(rule.guards, valuation)))
      .filter((enabled) => enabled.length > 0);
  }

  /** Rules by which the call leads from one state to the other, or undefined if that is no step. */
  rulesTaken(before: State, call: Call, after: State): Rule[] | undefined {
    if (!this.isPermitted(before, call) || !this.isState(after)) return undefined;
    const valuation = this.valuation(before, call.args, after);
    const candidates = this.enabledRules(before, call).map((enabled) =>
      enabled.filter((rule) => allHold(rule.effects, valuation)),
    );
    for (const rules of combinations(candidates)) {
      if (this.keepsTheRest(rules, call, valuation)) return rules;
    }
    return undefined;
  }

  private keepsTheRest(rules: Rule[], call: Call, valuation: Valuation): boolean {
    const { state, next } = valuation;
    const writes = rules.flatMap((rule) => rule.writes).filter((write) => holds(write.when, valuation));
    const written = new Set(writes.map((write) => write.variable));
    for (const record of this.model.actions[call.action].records) {
      if (evaluate(record.value, valuation) !== BigInt(next![record.variable])) return false;
      written.add(record.variable);
    }
    return this.model.variables.every(
      ({ stored }, id) => !stored || written.has(id) || next![id] === state[id],
    );
  }

  private isEnabled(action: number, state: State): boolean {
    for (const args of this.argumentsToTry(action, state)) {
      if (this.isPermitted(state, { action, args })) return true;
    }
    return false;
  }
}

function sourceOf({ transition }: Rule): string {
  return transition!.source;
}

function allHold(clauses: readonly Clause[], valuation: Valuation): boolean {
  return clauses.every((clause) => holds(clause.expr, valuation));
}

function allFit(slots: readonly Slot[], codes: readonly number[]): boolean {
  return codes.length === slots.length && slots.every((slot, i) => fits(slot.type, codes[i]));
}

/** Every way to take one item from each list. */
export function* combinations<T>(lists: readonly (readonly T[])[]): Generator<T[]> {
  if (lists.some((list) => list.length === 0)) return;
  const positions = lists.map(() => 0);
  for (;;) {
    yield lists.map((list, i) => list[positions[i]]);
    const wheel = positions.findLastIndex((position, i) => position + 1 < lists[i].length);
    if (wheel < 0) return;
    positions[wheel] += 1;
    positions.fill(0, wheel + 1);
  }
}

export function everyValuation(slots: readonly Slot[]): Iterable<number[]> {
  return combinations(slots.map(({ type }) => everyCode(type)));
}
