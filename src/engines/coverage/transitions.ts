import { sourceOf } from '../../encoding/timeline.ts';
import { withBookkeeping } from '../../model/bookkeeping.ts';
import { ALWAYS, constant, equality, variable } from '../../model/expr.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Clause, Goal, Model } from '../../model/model.ts';
import type { GoalTask } from '../goals/task.ts';

/**
 * One goal for each transition and operation. A bookkeeping variable for each machine, and one for the
 * operations, holds the rule that was taken last, so a shortest test ends with the step that takes it.
 */
export function transitionTasks(original: Model): GoalTask[] {
  const own = [...sourceOf(original).rules.keys()];
  // The rules of one arrow between nested states share its name.
  const arrows = groupBy(own, (position) => original.rules[position].name);
  let model = original;
  const rules = [...original.rules];
  const goals = new Map<number[], Goal>();
  for (const members of groupBy(arrows, ([first]) => rules[first].transition?.machine)) {
    const id = model.variables.length;
    const values = ['none', ...members.map(([first]) => rules[first].name)];
    model = withBookkeeping(model, {
      name: 'taken(…)',
      type: { kind: 'enum', values },
      span: rules[members[0][0]].span,
    });
    members.forEach((arrow, i) => {
      const { name, requirements, span } = rules[arrow[0]];
      const isTaken = (next: boolean): Clause => ({
        expr: equality(variable(id, next), constant(i + 1)),
        text: name,
        span,
      });
      for (const position of arrow) {
        const rule = rules[position];
        rules[position] = {
          ...rule,
          effects: [...rule.effects, isTaken(true)],
          writes: [...rule.writes, { variable: id, when: ALWAYS }],
        };
      }
      goals.set(arrow, {
        kind: 'goal',
        name,
        requirements,
        span,
        target: [isTaken(false)],
        assuming: [],
        via: [],
      });
    });
  }
  const covering = { ...model, rules };
  return arrows.map((arrow) => {
    const goal = goals.get(arrow)!;
    return { model: covering, goal, target: goal.target, rule: rules[arrow[0]] };
  });
}
