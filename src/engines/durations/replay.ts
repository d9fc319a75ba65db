import type { TimedModel } from '../../encoding/timeline.ts';
import type { State, Step } from '../../model/model.ts';
import { Reference } from '../../model/reference.ts';
import type { TestStep } from '../answer.ts';
import type { GoalTask } from '../goals/task.ts';
import { asOneStep, asUsersStep, PlainReplayer, type TraceStep } from '../replay.ts';

/** Checks a test on the reference evaluator, with every state within its chains. Each move becomes one step of the trace. */
export function replayChains(replayer: PlainReplayer, steps: readonly TestStep[]): TraceStep[] {
  const { timeline } = replayer.reference.model as TimedModel;
  const fire = { action: timeline.happenings.fire, args: [] };
  const chains = steps.map(({ call, state, through = [] }) =>
    [...through, state].map((each, i): Step => ({ call: i === 0 ? call : fire, state: each })),
  );
  const trace = replayer.replay(chains.flat()).map((step) => asUsersStep(timeline, step));
  let end = 0;
  return chains.map(({ length }) => asOneStep(trace.slice(end, (end += length))));
}

/** The assumption holds all along, and the target in the last state or within the chain that ends there. */
export function meetsGoal(
  reference: Reference,
  { goal, target }: GoalTask,
  steps: readonly TestStep[],
): boolean {
  const statesOf = ({ state, through = [] }: TestStep): State[] => [...through, state];
  return (
    steps.flatMap(statesOf).every((state) => reference.satisfies(state, goal.assuming)) &&
    statesOf(steps.at(-1)!).some((state) => reference.satisfies(state, target))
  );
}
