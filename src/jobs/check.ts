import { fromBits } from '../encoding/field.ts';
import { lower } from '../encoding/qualitative/lower.ts';
import { type Evidence, Findings, type Verdict } from '../engines/checking/findings.ts';
import { Inquiry } from '../engines/checking/inquiry.ts';
import { Lane, type LaneName, LANES } from '../engines/checking/lanes.ts';
import type { Problem } from '../engines/checking/question.ts';
import { Referee, type Runner } from '../engines/checking/referee.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Model, Property } from '../model/model.ts';
import { LimitReached, type Poll } from '../solvers/limit.ts';
import { clock, timeIsUp } from './control.ts';
import type { LaneRequest } from './lane.ts';
import { obstacleIn } from './questions.ts';

export type { Evidence, LaneRequest, Runner, Verdict };

export interface CheckRequest {
  model: Model;
  /** By name. The default is all. */
  properties?: readonly string[];
  count?: boolean;
  /** A variable whose values and changes are wanted. */
  movesOf?: number;
  timeoutSeconds?: number;
}

export interface CheckResult {
  verdicts: Verdict[];
  reachableStates?: string;
  /** Codes of the variable that was asked about. */
  moves?: { first: number[]; changes: [from: number, to: number][]; isCutOff: boolean };
  /** A shortest run to a state without a step; `none` if that is ruled out, and absent if it is not known. */
  deadlock?: Evidence | 'none';
  warnings: Diagnostic[];
  isTimedOut: boolean;
}

export interface CheckHost {
  /** Starts a worker that calls `openLane`. */
  startRunner: (request: LaneRequest) => Runner;
  onProgress?: (resultSoFar: () => CheckResult, open: number) => void;
}

/** Verdicts on a model's properties. Once a problem proves hard, its engines run side by side in workers. */
export async function check(
  request: CheckRequest,
  { startRunner, onProgress }: CheckHost,
): Promise<CheckResult> {
  const started = Date.now();
  const job = startChecking(request, clock(request.timeoutSeconds), onProgress);
  if (!('referee' in job)) return job;
  const { referee, lanes, problem } = job;
  if (referee.begin(lanes)) referee.takeTurns(lanes);
  else {
    lanes.clear();
    const timeoutSeconds = request.timeoutSeconds && request.timeoutSeconds - (Date.now() - started) / 1000;
    await referee.race((name) => startRunner({ name, problem, timeoutSeconds }));
  }
  return job.result();
}

/** The same in this thread alone. `only` leaves the other engines out. */
export function checkAlone(request: CheckRequest, poll: Poll, only?: LaneName): CheckResult {
  const job = startChecking(request, poll);
  if (!('referee' in job)) return job;
  if (only) job.referee.withdraw(LANES.filter((name) => name !== only));
  job.referee.begin(job.lanes);
  job.referee.takeTurns(job.lanes);
  return job.result();
}

interface Checking {
  referee: Referee;
  lanes: Map<LaneName, Lane>;
  problem: Problem;
  result: () => CheckResult;
}

function startChecking(
  request: CheckRequest,
  poll: Poll,
  onProgress?: CheckHost['onProgress'],
): Checking | CheckResult {
  const chosen = ({ properties }: Model): Property[] =>
    properties.filter(({ kind, name }) => kind !== 'fair' && (request.properties?.includes(name) ?? true));
  const undecided = (text: string, isTimedOut: boolean): CheckResult => ({
    verdicts: chosen(request.model).map(({ name, kind, span }) => ({
      name,
      kind,
      span,
      verdict: 'undecided',
      reason: { text, causes: [] },
    })),
    warnings: [],
    isTimedOut,
  });
  const obstacle = obstacleIn(request.model);
  if (obstacle) return undecided(obstacle.text, false);
  try {
    const model = lower({ ...request.model, goals: [], keptTests: [] });
    const inquiry = new Inquiry(
      model,
      { properties: chosen(model), counts: request.count, movesOf: request.movesOf },
      poll,
    );
    const findings = new Findings(inquiry, poll);
    const referee: Referee = new Referee(inquiry, () => onProgress?.(result, referee.open.length));
    const result = (): CheckResult => resultOf(request, inquiry, findings, referee);
    const { problem } = inquiry;
    return findings.noStart
      ? result()
      : {
          referee,
          problem,
          result,
          lanes: new Map(LANES.map((name) => [name, new Lane(name, problem, poll)])),
        };
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    return undecided(error.message, error.limit === 'time');
  }
}

function resultOf(
  request: CheckRequest,
  inquiry: Inquiry,
  findings: Findings,
  { outcomes, isTimedOut, isOver }: Referee,
): CheckResult {
  const { entries, count, moves, deadlock, encoding } = inquiry;
  const limit = isTimedOut && request.timeoutSeconds ? timeIsUp(request.timeoutSeconds) : undefined;
  const whyOpen =
    limit ??
    (isTimedOut
      ? 'The time ran out.'
      : isOver
        ? 'Every engine reached its limit of memory.'
        : 'The search has not ended.');
  const stuck = outcomes[deadlock ?? -1];
  const found = outcomes[moves ?? -1]?.moves;
  const codeOf = (bits: boolean[]): number => fromBits(encoding.layout.current[request.movesOf!], bits);
  const warnings = entries.flatMap((entry) => findings.warningsOn(entry, outcomes));
  return {
    verdicts: entries.map((entry) => findings.verdictOn(entry, outcomes, whyOpen)),
    reachableStates: findings.noStart && request.count ? '0' : outcomes[count ?? -1]?.value,
    moves: found && {
      ...found,
      first: found.first.map(codeOf),
      changes: found.changes.map(([from, to]) => [codeOf(from), codeOf(to)]),
    },
    deadlock: stuck?.isFound
      ? findings.evidenceOf(stuck, deadlock!)
      : stuck || inquiry.problem.system.steps.length === 0
        ? 'none'
        : undefined,
    warnings: [...new Map(warnings.map((each) => [each.span.start, each])).values()],
    isTimedOut,
  };
}
