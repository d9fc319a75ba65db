import type { TraceStep } from '../engines/replay.ts';
import { REFUSED } from '../engines/safety/attempts.ts';
import type { Model } from '../model/model.ts';
import type { Built } from './build.ts';

/** Marks the calls that the run refuses, and every call of the actions that are `tried`. */
export function withRefusalsMarked(
  body: Built['body'],
  { variables }: Model,
  trace: readonly TraceStep[],
  tried: readonly number[] = [],
): Built['body'] {
  const flag = variables.findIndex(({ name }) => name === REFUSED);
  if (flag < 0) return body;
  const isRefused = ({ call, state }: TraceStep): boolean =>
    call !== undefined && (state[flag] === 1 || tried.includes(call.action));
  return {
    ...body,
    steps: body.steps.map((step, i) => (isRefused(trace[i]) ? { ...step, refused: true } : step)),
  };
}
