import { fromBits } from '../encoding/field.ts';
import { lower } from '../encoding/lower.ts';
import { Docket } from '../engines/checking/docket.ts';
import { type Evidence, Findings, type Verdict } from '../engines/checking/findings.ts';
import { Inquiry } from '../engines/checking/inquiry.ts';
import { checkUnbounded } from '../engines/contracts/unbounded.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { withBoundOnHandles } from '../model/handle-supply.ts';
import type { Model, Property } from '../model/model.ts';
import { unboundedIn } from '../model/queries.ts';
import { withStaying } from '../model/staying.ts';
import { asLimit, type Poll } from '../solvers/limit.ts';
import { timeIsUp } from './control.ts';
import { obstacleIn } from './questions.ts';

export interface CheckRequest {
  model: Model;
  /** By name. The default is all. */
  properties?: readonly string[];
  count?: boolean;
  /** The operations get verdicts too, after the properties. */
  contracts?: boolean;
  /** A variable whose values and changes are wanted. */
  movesOf?: number;
  timeoutSeconds?: number;
}

/** The codes that a variable starts with, and the changes between its codes. */
export interface Moves {
  first: number[];
  changes: [from: number, to: number][];
  isCutOff: boolean;
}

export interface CheckResult {
  verdicts: Verdict[];
  reachableStates?: string;
  /** For the variable that was asked about, or why they are not known. */
  moves?: Moves | string;
  /** A shortest run to a state in which it ends; `none` if that is ruled out, and absent if it is not known. */
  deadlock?: Evidence | 'none';
  warnings: Diagnostic[];
  isTimedOut: boolean;
}

export interface Case {
  /** Absent if there is nothing for the engines to do. */
  docket?: Docket;
  /** From what has been answered so far. */
  result: () => CheckResult;
}

export function openCase(request: CheckRequest, poll: Poll, onAnswer: () => void = () => {}): Case {
  const obstacle = obstacleIn(request.model);
  if (obstacle) return hopelessCase(request, obstacle.text, false);
  if (unboundedIn(request.model)) {
    const found = checkUnbounded(request.model, chosenIn(request.model, request), {
      poll,
      reachDepth: () => {},
    });
    return { result: () => ({ ...found, verdicts: qualified(request.model, found.verdicts), warnings: [] }) };
  }
  try {
    const model = lower(withStaying({ ...request.model, goals: [], keptTests: [] }));
    const wishes = { properties: chosenIn(model, request), counts: request.count, movesOf: request.movesOf };
    const inquiry = new Inquiry(model, wishes, poll);
    const findings = new Findings(inquiry, poll);
    const docket = new Docket(inquiry, onAnswer);
    const result = (): CheckResult => resultOf(request, docket, findings);
    return { result, docket: findings.noStart ? undefined : docket };
  } catch (error) {
    const limit = asLimit(error);
    return hopelessCase(request, limit.message, limit.limit === 'time');
  }
}

/** With more handles, a property that holds may fail, and one that fails may hold. */
export function qualified(model: Model, verdicts: readonly Verdict[]): Verdict[] {
  return verdicts.map((each) => {
    const reason = each.verdict === 'undecided' ? undefined : withBoundOnHandles(model, each.reason);
    return reason ? { ...each, reason } : each;
  });
}

function chosenIn({ properties }: Model, request: CheckRequest): Property[] {
  return properties.filter(
    ({ kind, name }) => kind !== 'fair' && (request.properties?.includes(name) ?? true),
  );
}

function hopelessCase(request: CheckRequest, text: string, isTimedOut: boolean): Case {
  const verdicts = chosenIn(request.model, request).map(({ name, kind, span }): Verdict => ({
    name,
    kind,
    span,
    verdict: 'undecided',
    reason: { text, causes: [] },
  }));
  const moves = request.movesOf === undefined ? undefined : text;
  return { result: () => ({ verdicts, moves, warnings: [], isTimedOut }) };
}

function whyOpen({ timeoutSeconds }: CheckRequest, { isTimedOut, isOver, losses }: Docket): string {
  if (isTimedOut) return timeoutSeconds ? timeIsUp(timeoutSeconds) : 'The time ran out.';
  if (!isOver) return 'The search has not ended.';
  return [...losses.values()].at(0) ?? 'Every engine reached its limit of memory.';
}

function resultOf(request: CheckRequest, docket: Docket, findings: Findings): CheckResult {
  const { outcomes, isTimedOut, inquiry } = docket;
  const reason = whyOpen(request, docket);
  const warnings = inquiry.entries.flatMap((entry) => findings.warningsOn(entry, outcomes));
  return {
    verdicts: qualified(
      request.model,
      inquiry.entries.map((entry) => findings.verdictOn(entry, outcomes, reason)),
    ),
    reachableStates: findings.noStart && request.count ? '0' : outcomes[inquiry.count ?? -1]?.value,
    moves:
      request.movesOf === undefined
        ? undefined
        : (findings.noStart?.text ?? movesOf(request.movesOf, docket) ?? reason),
    deadlock: deadlockIn(docket, findings),
    warnings: [...new Map(warnings.map((each) => [each.span.start, each])).values()],
    isTimedOut,
  };
}

function movesOf(id: number, { inquiry, outcomes }: Docket): Moves | undefined {
  const moves = outcomes[inquiry.moves!]?.moves;
  if (!moves) return undefined;
  const codeOf = (bits: boolean[]): number => fromBits(inquiry.encoding.layout.current[id], bits);
  return {
    ...moves,
    first: moves.first.map(codeOf),
    changes: moves.changes.map(([from, to]) => [codeOf(from), codeOf(to)]),
  };
}

function deadlockIn({ inquiry, outcomes }: Docket, findings: Findings): CheckResult['deadlock'] {
  if (!inquiry.mayEnd) return 'none';
  const outcome = outcomes[inquiry.deadlock ?? -1];
  return outcome && (outcome.isFound ? findings.evidenceOf(outcome, inquiry.deadlock!) : 'none');
}
