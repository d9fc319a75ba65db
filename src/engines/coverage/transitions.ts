import { sourceOf } from '../../encoding/qualitative/lower.ts';
import { ALWAYS, constant, equality, variable } from '../../model/expr.ts';
import type { Clause, Goal, Model } from '../../model/model.ts';
import { type GoalTask, withBookkeeping } from '../goals/task.ts';

/**
 * One goal for each transition and operation. A bookkeeping variable for each machine, and one for the
 * operations, holds the rule that was taken last, so a shortest test ends with the step that takes it.
 */
export function transitionTasks(original: Model): GoalTask[] {
  const groupOf = (position: number): number => original.rules[position].transition?.machine ?? -1;
  const members = new Map<number, number[]>();
  for (const position of sourceOf(original).rules.keys()) {
    if (!members.has(groupOf(position))) members.set(groupOf(position), []);
    members.get(groupOf(position))!.push(position);
  }

  let model = original;
  const rules = [...original.rules];
  const goals: Goal[] = [];
  for (const positions of members.values()) {
    const id = model.variables.length;
    const values = ['none', ...positions.map((position) => rules[position].name)];
    model = withBookkeeping(model, {
      name: 'taken(…)',
      type: { kind: 'enum', values },
      span: rules[positions[0]].span,
    });
    positions.forEach((position, i) => {
      const rule = rules[position];
      const { name, requirements, span } = rule;
      const isTaken = (next: boolean): Clause => ({
        expr: equality(variable(id, next), constant(i + 1)),
        text: name,
        span,
      });
      rules[position] = {
        ...rule,
        effects: [...rule.effects, isTaken(true)],
        writes: [...rule.writes, { variable: id, when: ALWAYS }],
      };
      goals[position] = {
        kind: 'goal',
        name,
        requirements,
        span,
        target: [isTaken(false)],
        assuming: [],
        via: [],
      };
    });
  }
  const covering = { ...model, rules };
  return goals.map((goal, position) => ({
    model: covering,
    goal,
    target: goal.target,
    rule: rules[position],
  }));
}
