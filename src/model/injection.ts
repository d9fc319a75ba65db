import { ALWAYS, equality, implication, negation, variable } from './expr.ts';
import type { Clause, Fault, Model, Rule } from './model.ts';
import { withSideMachine } from './side-machine.ts';
import { BOOL } from './types.ts';

/** Two faults that replace the same rule or constraint, if there are any. */
export function clashAmong(faults: readonly Fault[]): Fault[] | undefined {
  const overlap = (a: Fault, b: Fault): boolean =>
    (['rules', 'constraints'] as const).some((part) =>
      a.removed[part].some((i) => b.removed[part].includes(i)),
    );
  for (const [i, fault] of faults.entries()) {
    const other = faults.slice(0, i).find((earlier) => overlap(earlier, fault));
    if (other) return [other, fault];
  }
  return undefined;
}

/** The faults that these calls switch on, without any that clashes with an earlier one. */
export function injectedBy({ faults, actions }: Model, calls: readonly string[]): string[] {
  const chosen: Fault[] = [];
  for (const name of new Set(calls)) {
    const isInjection = actions.some((action) => action.name === name && action.injects);
    const fault = faults.find((each) => each.name === name);
    if (isInjection && fault && !clashAmong([...chosen, fault])) chosen.push(fault);
  }
  return chosen.map(({ name }) => name);
}

/** The model in which each of these faults can be switched on, once, by its call. Its own parts keep their positions. */
export function withInjections(model: Model, names: readonly string[] = []): Model {
  return model.faults.filter(({ name }) => names.includes(name)).reduce(withInjection, model);
}

function withInjection(original: Model, { name, span, removed, added }: Fault): Model {
  const { model, transition: beside } = withSideMachine(original);
  const id = model.variables.length;
  const isOn = { expr: variable(id), text: `${name} is injected`, span };
  const isOff = { expr: negation(isOn.expr), text: `${name} is not injected`, span };
  const under = ({ expr }: Clause, clause: Clause): Clause => ({
    ...clause,
    expr: implication(expr, clause.expr),
  });
  const guarded = (guard: Clause, rule: Rule): Rule => ({ ...rule, guards: [...rule.guards, guard] });
  const injection: Rule = {
    name,
    action: model.actions.findIndex((action) => action.name === name),
    guards: [isOff],
    effects: [{ ...isOn, expr: equality(variable(id, true), ALWAYS) }],
    writes: [{ variable: id, when: ALWAYS }],
    requirements: [],
    span,
  };
  const flag = `injected(${name})`;
  return {
    ...model,
    variables: [
      ...model.variables,
      { name: flag, base: flag, indices: [], type: BOOL, span, role: 'bookkeeping', stored: true },
    ],
    initial: [...model.initial, isOff],
    constraints: [
      ...model.constraints.map((clause, i) =>
        removed.constraints.includes(i) ? under(isOff, clause) : clause,
      ),
      ...added.constraints.map((clause) => under(isOn, clause)),
    ],
    rules: [
      ...model.rules.map((rule, i) => (removed.rules.includes(i) ? guarded(isOff, rule) : rule)),
      // A call has one contract, so a second one must be a machine's.
      ...added.rules.map((rule) => guarded(isOn, { ...rule, transition: rule.transition ?? beside })),
      injection,
    ],
    tables: [],
  };
}
