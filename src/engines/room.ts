import { withCommas } from '../model/wording.ts';
import { LimitReached } from '../solvers/limit.ts';

/**
 * Steps times variables, in all the tests of a job. States lie on the JavaScript heap, and a worker that fills
 * that takes its tab down, with no error to catch. So this has to come first.
 */
export const MOST_VALUES = 10_000_000;

export function tooManyValues(): LimitReached {
  return new LimitReached(
    'memory',
    `The tests would pass the limit of ${withCommas(MOST_VALUES)} values in all their steps.`,
  );
}
