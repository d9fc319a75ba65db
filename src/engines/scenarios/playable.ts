import { conjunctsIn, type Expr, implication, negation, primedIn, sharedUnder } from '../../model/expr.ts';
import type { Clause, Model, Variable } from '../../model/model.ts';
import { conjunction } from '../../model/queries.ts';
import { Memory } from './memory.ts';

/**
 * The model as a game for a tester. In SMV a step settles every variable, but a tester must be free to set an input
 * once the step is made. Other models are games as they stand.
 */
export function playable(model: Model): Model {
  const isOutside = ({ role }: Variable): boolean => role === 'input' || role === 'uncontrolled';
  if (!model.variables.some((each) => each.stored && isOutside(each))) return model;
  const [rule] = model.rules;
  const readsNextInput = ({ expr }: Clause): boolean =>
    primedIn(expr).some((id) => isOutside(model.variables[id]));
  if (rule.effects.some(readsNextInput)) return lookingBack(model);
  return {
    ...model,
    variables: model.variables.map((each) => (isOutside(each) ? { ...each, stored: false } : each)),
    rules: [{ ...rule, writes: rule.writes.filter((write) => !isOutside(model.variables[write.variable])) }],
  };
}

/** Nothing is stored but the state before, and the step becomes a constraint between that and the present one. */
function lookingBack(model: Model): Model {
  const [rule] = model.rules;
  const memory = new Memory(model, rule.span);
  const { isFirst } = memory;
  const under = (condition: Expr, clause: Clause, expr: Expr): Clause => ({
    ...clause,
    expr: implication(condition, expr),
  });
  sharedUnder(conjunction(rule.effects), new Set()).forEach(memory.ofLastStep);
  const steps = rule.effects.flatMap((clause) =>
    conjunctsIn(clause.expr).map((expr) => under(negation(isFirst), clause, memory.ofLastStep(expr))),
  );
  const starts = model.initial.map((clause) => under(isFirst, clause, clause.expr));
  const { variables, initial, actions } = memory.extended;
  return {
    ...model,
    variables: variables.map((each, id) => (id < model.variables.length ? { ...each, stored: false } : each)),
    initial: initial.slice(model.initial.length),
    constraints: [...model.constraints, ...starts, ...steps],
    rules: [{ ...rule, effects: [], writes: [] }],
    actions,
  };
}
