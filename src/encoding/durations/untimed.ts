import { clocksOf, countedOn, isPending } from '../../model/deadlines.ts';
import { allOf, anyOf, constant, equality, type Expr, variable } from '../../model/expr.ts';
import type { Rule } from '../../model/model.ts';
import type { TimedModel } from '../timeline.ts';

/**
 * The model with the lengths of its waits left open: in one, each clock may stay as it is or reach a deadline. It has every
 * run of the original and more, so what it cannot reach is unreachable. Its clocks do not weigh on each other.
 */
export function untimed(model: TimedModel): TimedModel {
  const wait = model.timeline.happenings.wait!;
  const outcomes = clocksOf(model).map((deadlines) => {
    const becomes = (value: Expr): Expr => equality(variable(deadlines[0].clock, true), value);
    return anyOf([
      becomes(countedOn(deadlines)),
      ...deadlines.map((each) => allOf([isPending(each), becomes(constant(each.due))])),
    ]);
  });
  const [parameter] = model.actions[wait].parameters;
  const action = {
    ...model.actions[wait],
    parameters: [{ ...parameter, type: { kind: 'range', min: 1, max: 1 } as const }],
  };
  const loosened = (rule: Rule): Rule => ({
    ...rule,
    guards: rule.guards.slice(0, 1),
    effects: outcomes.map((expr) => ({ ...rule.effects[0], expr })),
  });
  return {
    ...model,
    actions: model.actions.with(wait, action),
    rules: model.rules.map((rule) => (rule.action === wait ? loosened(rule) : rule)),
  };
}
