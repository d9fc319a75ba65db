import type { Poll } from '../../solvers/limit.ts';

const WORK_PER_POLL = 200_000;

/** Counts work in units of about one gate evaluated, so that a budget ends at the same point on every machine. */
export class Effort {
  spent = 0;
  readonly poll: Poll;
  private nextPoll = 0;

  constructor(poll: Poll) {
    this.poll = poll;
  }

  spend(work: number): void {
    this.spent += work;
    if (this.spent < this.nextPoll) return;
    this.nextPoll = this.spent + WORK_PER_POLL;
    this.poll();
  }

  /** Gives a test of whether there is some of that much work left. */
  allow(work: number): () => boolean {
    const end = this.spent + work;
    return () => this.spent < end;
  }
}
