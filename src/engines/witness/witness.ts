import type { TimedModel } from '../../encoding/timeline.ts';
import type { TraceStep } from '../replay.ts';
import { Attempt } from './attempt.ts';
import { valueCell } from './equations.ts';

/** Numbers that show a qualitative behaviour to be real. Time is in no particular unit. */
export interface Witness {
  times: number[];
  /** When each step of the behaviour begins. */
  marks: number[];
  curves: { variable: number; values: number[]; landmarks: number[] }[];
}

const MOST_ATTEMPTS = 200;
const MOST_EFFORT = 600_000;
const MOST_POINTS = 300;

/**
 * Samples landmarks, constants and functions that fit the constraints, and integrates. Finding none proves
 * nothing: a behaviour that needs a coincidence is never sampled.
 */
export function findWitness(model: TimedModel, steps: readonly TraceStep[]): Witness | undefined {
  for (let seed = 0, effort = 0; seed < MOST_ATTEMPTS && effort < MOST_EFFORT; seed++) {
    const attempt = new Attempt(model, seed);
    const isWitness = attempt.follows(steps);
    effort += attempt.effort;
    if (!isWitness) continue;

    const { times, rows, marks, sample } = attempt;
    const stride = Math.ceil(times.length / MOST_POINTS);
    const shown = [...times.keys()].filter(
      (i) => i % stride === 0 || i === times.length - 1 || marks.includes(times[i]),
    );
    const curves = model.timeline.quantities
      .filter(({ sources }) => !sources)
      .map(({ id }) => ({
        variable: id,
        values: shown.map((i) => rows[i][valueCell(id)]),
        landmarks: sample.landmarks.get(id)!,
      }));
    return { times: shown.map((i) => times[i]), marks, curves };
  }
  return undefined;
}
