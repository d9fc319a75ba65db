import type { TraceStep } from '../../jobs/assemble.ts';
import type { HandMove, WalkResult } from '../../jobs/walk.ts';
import type { Model } from '../../model/model.ts';
import { codeOf } from '../../model/types.ts';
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
  const { steps } = account;
  const moves = movesAlong(model, steps);
  const permitted = moves.filter((_, i) => !steps[i].refused);
  const walked = await replayWorker.run((jobs) => jobs.walk(model, permitted, 0));
  // A call that is refused leaves the model where it was.
  const trace: WalkResult['trace'] = [];
  let taken = 0;
  for (const [i, { call }] of moves.entries()) {
    const step = steps[i].refused ? refusalIn(model, trace[i - 1], call!) : walked.trace.at(taken++);
    if (!step) break;
    trace.push(step);
  }
  return { ...walked, trace };
}

function refusalIn(
  model: Model,
  before: TraceStep,
  { name, args }: NonNullable<HandMove['call']>,
): TraceStep | undefined {
  const action = model.actions.findIndex((each) => each.name === name);
  if (action < 0) return undefined;
  const codes = model.actions[action].parameters.map((slot) => codeOf(slot.type, args[slot.name]));
  const moment = before.moment && { ...before.moment, cause: 'call' as const, milliseconds: undefined };
  return { state: before.state, call: { action, args: codes }, rules: [], moment };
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
