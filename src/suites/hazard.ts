import { isTimed, sourceOf } from '../encoding/timeline.ts';
import type { GoalTask } from '../engines/goals/task.ts';
import { segmentsOf } from '../engines/qualitative/observations.ts';
import { type Condition, conditionOf, literal } from '../model/condition.ts';
import { holds } from '../model/evaluate.ts';
import { variablesIn } from '../model/expr.ts';
import type { Clause, Goal, Model, State, Step } from '../model/model.ts';
import { conjunction } from '../model/queries.ts';
import { compareQuantity } from './numbers.ts';
import type { Refined } from './refined.ts';

/** The goal as the user wrote it, with its quantities. */
export function writtenGoal({ model, goal }: GoalTask): Goal {
  return sourceOf(model).goals.find(({ name }) => name === goal.name) ?? goal;
}

/** What a test can read of the user's clauses in a state, with the inputs filled in. */
export function readableIn(
  model: Model,
  refined: Refined,
  clauses: readonly Clause[],
  state: State,
): Condition | undefined {
  const source = sourceOf(model);
  const isKnown = (id: number): boolean => {
    const { role, recalls } = source.variables[id];
    if (recalls) return recalls.kind === 'variable' && isKnown(recalls.id);
    return role === 'input' || role === 'bookkeeping';
  };
  return conditionOf(source, conjunction(clauses), {
    codeOf: ({ id }) => (isKnown(id) ? state[id] : undefined),
    compareQuantities: (comparison) => compareQuantity(source, refined, state, comparison),
  });
}

/** For each step, what a hazard's test forbids there; undefined if outputs cannot show the hazard. */
export function forbiddenAlong(
  task: GoalTask,
  refined: Refined,
  steps: readonly Step[],
): Condition[] | undefined {
  const { model, goal, target } = task;
  // A waypoint that asks what is enabled counts as not passed, which leaves the test abstract.
  const holdsIn = (clauses: Clause[]): boolean[] =>
    steps.map(({ state }) => holds(conjunction(clauses), { state, isEnabled: () => false }));
  let applies = holdsIn(target.slice(goal.target.length));
  if (isTimed(model)) {
    // Before the last waypoint the condition is no hazard yet. It is forbidden there too, unless it is evidently in order.
    const occurs = holdsIn(goal.target);
    if (!occurs[0] && occurs.slice(occurs.indexOf(true)).every(Boolean)) applies = steps.map(() => true);
    // A test cannot see when a waypoint is passed, so it forbids the condition only from its next jump on.
    const segments = segmentsOf(model.timeline, steps);
    applies = segments.flatMap((segment) => segment.map(() => applies[segment[0]]));
  }
  const written = writtenGoal(task).target;
  // A result is undefined after any other call, so nothing about it is forbidden there.
  const readsResult = [...variablesIn([conjunction(written)])].some((id) => model.variables[id].result);
  const conditions = steps.map(({ state }, i) => {
    if (!applies[i]) return literal(false);
    const mayBeUndefined = readsResult && i < steps.length - 1;
    return readableIn(model, refined, written, state) ?? (mayBeUndefined ? literal(false) : undefined);
  });
  // What the tester alone brings about would fail on any system.
  const isUsable = (condition?: Condition): condition is Condition =>
    condition !== undefined && !(condition.kind === 'value' && condition.value);
  return applies.at(-1) && conditions.every(isUsable) ? conditions : undefined;
}
