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
