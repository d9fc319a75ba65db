import type { Model } from '../model/model.ts';
import { withCommas } from '../model/wording.ts';
import { LimitReached } from '../solvers/limit.ts';

/**
 * States times variables, in all the tests, traces or behaviours of a job. States lie on the JavaScript heap, and a
 * worker that fills that takes its tab down, with no error to catch. So this has to come first.
 */
export const MOST_VALUES = 10_000_000;

export function mostStatesOf({ variables }: Model): number {
  return Math.floor(MOST_VALUES / Math.max(1, variables.length));
}

export function tooManyValues(holders: 'tests' | 'traces' | 'behaviours' = 'tests'): LimitReached {
  return new LimitReached(
    'memory',
    `The ${holders} would pass the limit of ${withCommas(MOST_VALUES)} values in all their steps.`,
  );
}
