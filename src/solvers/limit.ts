export type Limit = 'time' | 'memory' | 'effort' | 'length';

/** Unwinds a computation that ran out of something. Whoever catches it answers "undecided". */
export class LimitReached extends Error {
  readonly limit: Limit;

  constructor(limit: Limit, message: string) {
    super(message);
    this.limit = limit;
  }
}

export function effortLimit(): LimitReached {
  return new LimitReached('effort', 'The search reached its limit of effort.');
}

export function outOfMemory(): LimitReached {
  return new LimitReached('memory', 'The search ran out of memory.');
}

/** Called every few milliseconds of solving. It throws `LimitReached` to stop the work. */
export type Poll = () => void;

export function anyLimitMetBy(work: () => void): LimitReached | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    return error;
  }
}

/** What V8, JavaScriptCore and SpiderMonkey say. A `RangeError` alone may be a mistake in the program. */
const NO_STACK = /Maximum call stack size|too much recursion/;
const NO_MEMORY =
  /allocation failed|out of memory|maximum size exceeded|Invalid (string|typed array) length/i;

/** The limit that an error stands for, if it is one of ours or the machine's. */
export function limitIn(error: unknown): LimitReached | undefined {
  if (error instanceof LimitReached) return error;
  const message = error instanceof Error ? error.message : String(error);
  if (NO_STACK.test(message)) return new LimitReached('memory', 'The search ran out of stack.');
  return NO_MEMORY.test(message) ? outOfMemory() : undefined;
}

/**
 * Throws any other error on. The machine may run out in the middle of an operation, so the caller must drop
 * the solvers that were at work. Where it goes on with them, it catches only `LimitReached`.
 */
export function asLimit(error: unknown): LimitReached {
  const limit = limitIn(error);
  if (!limit) throw error;
  return limit;
}

/** For work whose solvers are not used again. */
export function lastLimitMetBy(work: () => void): LimitReached | undefined {
  try {
    return anyLimitMetBy(work);
  } catch (error) {
    return asLimit(error);
  }
}

/** Running out of time ends a whole job. Any other limit ends only the piece of work that met it. */
export function limitMetBy(work: () => void): LimitReached | undefined {
  const limit = anyLimitMetBy(work);
  if (limit?.limit === 'time') throw limit;
  return limit;
}

/** For work that can be done without. */
export function unlessLimited<T>(work: () => T): T | undefined {
  let result: T | undefined;
  limitMetBy(() => (result = work()));
  return result;
}
