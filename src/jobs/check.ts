import type { Evidence, Verdict } from '../engines/checking/findings.ts';
import type { Listener, Runner } from '../engines/checking/race.ts';
import { Referee, type Track } from '../engines/checking/referee.ts';
import { checkContracts } from '../engines/contracts/contracts.ts';
import { contractsIn } from '../model/queries.ts';
import type { Poll } from '../solvers/limit.ts';
import { type Case, type CheckRequest, type CheckResult, openCase, qualified } from './check-case.ts';
import { clock } from './control.ts';
import type { LaneRequest } from './lane.ts';

export type { CheckRequest, CheckResult, Evidence, LaneRequest, Listener, Runner, Verdict };

export interface CheckHost extends Omit<Track, 'start'> {
  /** Starts a worker that calls `openLane`. */
  startRunner: (request: LaneRequest, listener: Listener) => Runner;
  /** Called after each answer, and when a race begins. Before that, answers come in quick succession. */
  onProgress?: (resultSoFar: () => CheckResult, open: number, isRacing: boolean) => void;
}

/** Verdicts on a model's properties and operations. */
export async function check(request: CheckRequest, host: CheckHost): Promise<CheckResult> {
  const poll = clock(request.timeoutSeconds);
  const result = await checkProperties(request, host, poll);
  if (!request.contracts) return result;
  host.onProgress?.(() => result, contractsIn(request.model).length, false);
  const { verdicts, isTimedOut } = checkContracts(request.model, result.verdicts, {
    poll,
    reachDepth: () => {},
  });
  return {
    ...result,
    verdicts: [...result.verdicts, ...qualified(request.model, verdicts)],
    isTimedOut: result.isTimedOut || isTimedOut,
  };
}

/** Once a problem proves hard, its engines run side by side in workers. */
async function checkProperties(
  request: CheckRequest,
  { startRunner, onProgress, ...track }: CheckHost,
  poll: Poll,
): Promise<CheckResult> {
  const started = Date.now();
  let isRacing = false;
  const report = (): void => onProgress?.(result, docket!.open.length, isRacing);
  const { docket, result }: Case = openCase(request, poll, report);
  if (!docket) return result();
  const referee = new Referee(docket, poll);
  referee.begin();
  // There a race costs more, because the first lane has to start over in a worker.
  if (!track.canCollect && !docket.isOver) referee.persist();
  if (docket.isOver) referee.takeTurns();
  else {
    const timeoutSeconds = request.timeoutSeconds && request.timeoutSeconds - (Date.now() - started) / 1000;
    isRacing = true;
    report();
    const { problem } = docket.inquiry;
    await referee.race({
      ...track,
      start: (name, listener) => startRunner({ name, problem, timeoutSeconds }, listener),
    });
  }
  return result();
}

/** The same in this thread alone. */
export function checkAlone(request: CheckRequest, poll: Poll): CheckResult {
  const { docket, result } = openCase(request, poll);
  const referee = docket && new Referee(docket, poll);
  referee?.begin();
  referee?.takeTurns();
  return result();
}
