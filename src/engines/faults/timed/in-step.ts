import type { Model } from '../../../model/model.ts';
import { idsWithRole } from '../../../model/queries.ts';
import { valueOf } from '../../../model/types.ts';
import type { TraceStep } from '../../replay.ts';

/** Runs of steps, each of which begins with a jump of the tester or a change in the outputs. */
function stretchesOf(model: Model, steps: readonly TraceStep[]): TraceStep[][] {
  const outputs = idsWithRole(model, 'output');
  const shown = ({ state }: TraceStep): string =>
    outputs.map((id) => valueOf(model.variables[id].type, state[id])).join();
  const stretches: TraceStep[][] = [];
  steps.forEach((step, i) => {
    const isNew =
      i === 0 || ['call', 'inputs'].includes(step.moment!.cause) || shown(step) !== shown(steps[i - 1]);
    if (isNew) stretches.push([]);
    stretches.at(-1)!.push(step);
  });
  return stretches;
}

/**
 * For each of the model's steps, the rival's that goes with it. Each has hidden steps of its own, so they are matched by
 * what a tester sees. A rival that has ended is shown once more, where the model moves on without it.
 */
export function inStep(
  model: Model,
  own: readonly TraceStep[],
  rival: Model,
  theirs: readonly TraceStep[],
): TraceStep[] {
  const stretches = stretchesOf(rival, theirs);
  if (stretches.length === 0) return [];
  const ours = stretchesOf(model, own);
  const matched = ours.slice(0, stretches.length + 1).flatMap((stretch, i) => {
    const last = (stretches.at(i) ?? theirs).at(-1)!;
    return stretch.map((_, position) => stretches.at(i)?.[position] ?? last);
  });
  // Where the model rests, the rival is shown moving on.
  return stretches.length > ours.length ? matched.with(-1, stretches[ours.length][0]) : matched;
}
