import { accountOf } from '../../suites/run/account.ts';
import { verdictOf } from '../../suites/run/outcome.ts';
import { RESULT_FORMAT, RESULT_GENERATOR, type RunResult, type TestResult } from '../../suites/run/result.ts';
import type { Bench, Player, Runnable } from './bench.ts';
import { canShrink, Shrinker } from './shrinker.ts';

export interface RunRequest {
  bench: Bench;
  runnables: readonly Runnable[];
  play: Player;
  /** The tests then share a process, as the tries of shrinking always do. */
  reuse?: boolean;
  /** The most sequences that are tried on the system to shrink one failure. */
  shrinkTries: number;
  /** For shrinking all of the failures. */
  timeoutSeconds?: number;
  /** The verdicts stand, whatever goes wrong in shrinking. */
  onShrinkError: (error: unknown) => void;
}

/** Runs every test, and then shrinks the failures. */
export async function run(request: RunRequest, onProgress?: (text: string) => void): Promise<RunResult> {
  const { bench, runnables, play, reuse, shrinkTries, timeoutSeconds = Infinity } = request;
  const tests: TestResult[] = [];
  const failures: TestResult[] = [];
  for (const { script, branches } of runnables) {
    onProgress?.(`Running ${script.name} (${tests.length + 1} of ${runnables.length})`);
    const start = Date.now();
    const played = await play(script, reuse ? 'shared' : 'alone');
    const { finding, readings, output } = played;
    const test: TestResult = {
      name: script.name,
      verdict: verdictOf(played),
      seconds: (Date.now() - start) / 1000,
      output,
      ...(finding && accountOf(branches, finding, readings)),
    };
    tests.push(test);
    if (shrinkTries > 0 && finding && canShrink(bench.model, branches[0], finding)) failures.push(test);
  }

  const shrinker = new Shrinker(bench, play, shrinkTries);
  const end = Date.now() + 1000 * timeoutSeconds;
  for (const [i, test] of failures.entries()) {
    onProgress?.(`Shrinking ${test.name} (${i + 1} of ${failures.length})`);
    // The first gets the most, because what it tries serves the others too.
    const seconds = (end - Date.now()) / 1000 / Math.sqrt(failures.length - i);
    const failure = { finding: test.finding!, steps: test.steps! };
    Object.assign(test, await shrinker.shrink(failure, seconds).catch(request.onShrinkError));
  }
  return { generator: RESULT_GENERATOR, format: RESULT_FORMAT, model: bench.model.name, tests };
}
