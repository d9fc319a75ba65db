import type { GoalTask } from '../engines/goals/task.ts';
import { type Condition, conditionOf, literal } from '../model/condition.ts';
import { holds } from '../model/evaluate.ts';
import type { Step } from '../model/model.ts';
import { conjunction } from '../model/queries.ts';

/** For each step, what a hazard's test forbids there. It has no entry where outputs cannot show the hazard. */
export function forbiddenAlong(
  { model, goal, target }: GoalTask,
  steps: readonly Step[],
): (Condition | undefined)[] {
  const hazard = conjunction(goal.target);
  const isKnown = (id: number): boolean => ['input', 'bookkeeping'].includes(model.variables[id].role);
  // Before the last waypoint the condition is no hazard yet, and may be quite in order.
  const hasPassedVia = conjunction(target.slice(goal.target.length));
  const conditions = steps.map(({ state }) => {
    // A waypoint that asks what is enabled cannot be told from a state alone, and leaves the test abstract.
    if (!holds(hasPassedVia, { state, isEnabled: () => false })) {
      return state === steps.at(-1)!.state ? undefined : literal(false);
    }
    return conditionOf(model, hazard, { codeOf: ({ id }) => (isKnown(id) ? state[id] : undefined) });
  });
  // What the tester alone brings about would fail on any system.
  return conditions.map((condition) =>
    condition?.kind === 'value' && condition.value ? undefined : condition,
  );
}
