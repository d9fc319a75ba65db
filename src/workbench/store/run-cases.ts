import type { WalkResult } from '../../jobs/walk.ts';
import type { Model } from '../../model/model.ts';
import { movesAlong } from '../../suites/run/moves.ts';
import type { Account, RunResult, TestResult } from '../../suites/run/result.ts';
import { replayWorker } from '../workers/workers.ts';
import type { Trace } from './playback.ts';

/** One thing to look at in the result of a run: a test, or what it was shrunk to. */
export interface RunCase {
  title: string;
  test: TestResult;
  account?: Account;
}

const ORDER = ['failed', 'inconclusive', 'passed'];

export function casesIn({ tests }: RunResult): RunCase[] {
  return tests
    .toSorted((a, b) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict))
    .flatMap((test) => {
      const { name, finding, steps, shrunk } = test;
      const own = { title: name, test, account: finding && steps && { finding, steps } };
      return shrunk ? [{ title: `${name}, shrunk`, test, account: shrunk }, own] : [own];
    });
}

/** With quantities, a test's numbers do not tell which states the system has passed. */
export async function walkThrough(model: Model, { account }: RunCase): Promise<WalkResult | undefined> {
  if (!account || model.timing === 'real-time') return undefined;
  const moves = movesAlong(model, account.steps);
  return replayWorker.run((jobs) => jobs.walk(model, moves, 0));
}

/** None unless the model gets as far as the finding. */
export function traceOfCase(
  model: Model,
  { title, account }: RunCase,
  walked?: WalkResult,
): Omit<Trace, 'step'> | undefined {
  if (!account || walked?.trace.length !== account.steps.length) return undefined;
  return { title, model, steps: walked.trace, finding: account.finding };
}
