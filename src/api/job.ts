import type { Voice } from '../cli/open-model.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../cli/time-limit.ts';

export interface JobOptions {
  /** In seconds. What is open by then is undecided. The default is 60. */
  timeout?: number;
  /** The default is `console.warn`. */
  onWarning?: (message: string) => void;
  onProgress?: (text: string) => void;
}

export type Options<Choices> = Omit<Choices, 'timeout'> & JobOptions;

let lastJob: Promise<unknown> = Promise.resolve();

/** Jobs share one Z3, which each of them starts anew, so they take turns. */
export function inTurn<Given extends JobOptions, Result>(
  options: Given,
  job: (choices: Given & { timeout: number }, voice: Voice) => Result | Promise<Result>,
): Promise<Result> {
  const { timeout = DEFAULT_TIMEOUT_SECONDS, onWarning = console.warn, onProgress = () => {} } = options;
  const result = lastJob.then(() => job({ ...options, timeout }, { warn: onWarning, progress: onProgress }));
  lastJob = result.catch(() => {});
  return result;
}
