import type { Poll } from '../../solvers/limit.ts';
import type { Docket } from './docket.ts';
import { type Attempt, Lane, type LaneName, LANES } from './lanes.ts';

/** A lane in a worker of its own. */
export interface Runner {
  attempt: (index: number, effort: number) => Promise<Attempt>;
  stop: () => void;
}

/** In the units of a BDD's work, of which a core does some tens of millions in a second. */
const EFFORT = { opening: 600_000, turn: 2_000_000, aside: 2_000_000, retrace: 300_000 };

/** Hands the open questions to the engines, with more effort in each round. */
export class Referee {
  private readonly docket: Docket;
  private readonly poll: Poll;
  private readonly lanes = new Map<LaneName, Lane>();

  constructor(docket: Docket, poll: Poll) {
    this.docket = docket;
    this.poll = poll;
  }

  /** Tries what is easy. Each engine stops at its first hard question. */
  begin(): void {
    this.offer('forward', this.docket.round('forward'), EFFORT.opening);
    this.offer('clauses', this.docket.round('clauses'), EFFORT.opening / 4);
  }

  /** The engines take turns in this thread. */
  takeTurns(): void {
    const { docket } = this;
    for (let effort = EFFORT.turn; !docket.isOver; effort *= 2) {
      for (const name of LANES) for (const index of docket.round(name)) this.offer(name, [index], effort);
    }
    this.offer('forward', docket.asidesFor('forward'), EFFORT.aside);
    this.offer('clauses', docket.asidesFor('clauses'), EFFORT.aside);
    this.retrace(['lasso']);
  }

  /** The engines run side by side. Whichever brings the last verdict goes on to the asides. */
  async race(start: (name: LaneName) => Runner): Promise<void> {
    const { docket } = this;
    this.lanes.clear();
    const runners = new Map(
      LANES.filter((name) => docket.openFor(name).length > 0).map((name) => [name, start(name)]),
    );
    try {
      const winner = await new Promise<LaneName>((resolve, reject) => {
        for (const [name, runner] of runners) {
          this.drive(name, runner).then(() => (docket.isOver ? resolve(name) : runner.stop()), reject);
        }
      });
      for (const [name, runner] of runners) if (name !== winner) runner.stop();
      for (const index of docket.asidesFor(winner)) {
        const attempt = await runners.get(winner)!.attempt(index, EFFORT.aside);
        docket.note(winner, index, attempt);
        if (attempt === 'later') break;
      }
    } finally {
      for (const runner of runners.values()) runner.stop();
    }
    this.retrace(['lasso', 'reach']);
  }

  private async drive(name: LaneName, runner: Runner): Promise<void> {
    const { docket } = this;
    for (let effort = EFFORT.turn; docket.openFor(name).length > 0; effort *= 4) {
      for (const index of docket.round(name)) {
        const isLast = docket.openFor(name).length === 1;
        docket.note(name, index, await runner.attempt(index, isLast ? Infinity : effort));
      }
    }
  }

  /** Clauses find the shortest lasso. Where they are quick, their trace is taken whoever was first, so that it never varies. */
  private retrace(kinds: readonly string[]): void {
    const { outcomes, authors, inquiry } = this.docket;
    inquiry.problem.questions.forEach(({ kind }, index) => {
      if (!kinds.includes(kind) || !outcomes[index]?.path || authors[index] === 'clauses') return;
      const attempt = this.laneFor('clauses').attempt(index, EFFORT.retrace);
      if (typeof attempt === 'object') outcomes[index] = attempt;
    });
  }

  private offer(name: LaneName, questions: Iterable<number>, effort: number): void {
    for (const index of questions) {
      const attempt = this.laneFor(name).attempt(index, effort);
      this.docket.note(name, index, attempt);
      if (attempt === 'later') return;
    }
  }

  private laneFor(name: LaneName): Lane {
    if (!this.lanes.has(name)) this.lanes.set(name, new Lane(name, this.docket.inquiry.problem, this.poll));
    return this.lanes.get(name)!;
  }
}
