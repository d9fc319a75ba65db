import { countOf } from '../model/wording.ts';
import { limitIn, LimitReached, outOfMemory, type Poll } from '../solvers/limit.ts';

export interface Progress {
  /** The goal being worked on. Absent while the model itself is checked. */
  goal?: string;
  depth: number;
  answered: number;
  total: number;
}

export function describeProgress({ goal, depth, answered, total }: Progress): string {
  const work = goal === undefined ? 'Checking the model' : `Searching for ${goal}`;
  return `${work}${depth > 0 ? `, ${countOf(depth, 'step')} deep` : ''} (${answered} of ${total} answered)`;
}

export function describeChecking(open: number): string {
  return open === 0 ? 'Checking' : `Checking, with ${countOf(open, 'question')} open`;
}

const MILLISECONDS_BETWEEN_REPORTS = 200;

export function timeIsUp(seconds: number): string {
  return `The time limit of ${Number.isInteger(seconds) ? countOf(seconds, 'second') : `${seconds} seconds`} ran out.`;
}

/** Why a job has ended without a result. `job` is as in "The search". */
export function describeFailure(job: string, error: unknown): string {
  const limit = limitIn(error);
  if (limit) return `${limit.message} What was still open is undecided.`;
  return `${job} failed, through no fault of the model: ${error instanceof Error ? error.message : String(error)}`;
}

const MILLISECONDS_BETWEEN_LOOKS_AT_HEAP = 20;

let isHeapFull = (): boolean => false;

/** A full heap ends the whole process. Where the platform tells that it is nearly so, every clock looks out for that. */
export function watchHeapBy(isNearlyFull: () => boolean): void {
  isHeapFull = isNearlyFull;
}

export interface Clock extends Poll {
  /** One that ends after this part of the time that is left. */
  share: (part: number) => Poll;
}

/** Ends the work at the time limit, and lets it report now and then. */
export function clock(timeoutSeconds = Infinity, report: () => void = () => {}): Clock {
  let lastReport = Date.now();
  let lastLook = lastReport;
  const end = lastReport + 1000 * timeoutSeconds;
  const until =
    (deadline: number, message: string): Poll =>
    () => {
      const now = Date.now();
      if (now > deadline) throw new LimitReached('time', message);
      if (now - lastLook >= MILLISECONDS_BETWEEN_LOOKS_AT_HEAP) {
        if (isHeapFull()) throw outOfMemory();
        lastLook = now;
      }
      if (now - lastReport < MILLISECONDS_BETWEEN_REPORTS) return;
      report();
      lastReport = Date.now();
    };
  return Object.assign(until(end, timeIsUp(timeoutSeconds)), {
    share: (part: number) =>
      until(Date.now() + part * (end - Date.now()), 'Its share of the time limit ran out.'),
  });
}
