export type Limit = 'time' | 'memory' | 'effort' | 'length';

/** Unwinds a computation that ran out of something. Whoever catches it answers "undecided". */
export class LimitReached extends Error {
  readonly limit: Limit;

  constructor(limit: Limit, message: string) {
    super(message);
    this.limit = limit;
  }
}

/** Called every few milliseconds of solving. It throws `LimitReached` to stop the work. */
export type Poll = () => void;
