import { FALSE } from '../../../solvers/logic.ts';
import type { Contest, Option, Outcome, Position } from './contest.ts';

/** The best way to a position: with the fewest moves, then events, then chances of going another way. */
export interface Way {
  moves: number;
  outcomes: Outcome[];
  strays: number;
}

/** The positions in which neither of the two is ruled out, by the number of moves that lead there. */
export class Exploration {
  /** Those that have been looked into. */
  readonly ways = new Map<Position, Way>();
  /** Every position that so many moves lead to has been looked into. The start is a move too. */
  moves = -1;
  private readonly contest: Contest;
  private frontier: Map<Position, Way>;

  constructor(contest: Contest) {
    this.contest = contest;
    this.frontier = new Map([[contest.root, { moves: 0, outcomes: [], strays: 0 }]]);
  }

  get isComplete(): boolean {
    return this.frontier.size === 0;
  }

  /** By one more move. */
  extend(): void {
    const [current, next] = [this.frontier, new Map<Position, Way>()];
    for (let length = 0; current.size > 0; length++) {
      for (const [position, way] of [...current].filter(([, { outcomes }]) => outcomes.length === length)) {
        const options = this.contest.optionsAt(position);
        current.delete(position);
        next.delete(position);
        this.ways.set(position, way);
        for (const option of options) this.offer(way, option, option.move ? next : current);
      }
    }
    this.frontier = next;
    this.moves += 1;
  }

  private offer(way: Way, option: Option, queue: Map<Position, Way>): void {
    const strays = way.strays + option.outcomes.length - 1;
    for (const outcome of option.outcomes.filter(({ event }) => event.move === option.move)) {
      const { position } = outcome;
      if (position.model === FALSE || position.rival === FALSE || this.ways.has(position)) continue;
      const known = queue.get(position);
      const shorterBy = known ? known.outcomes.length - way.outcomes.length - 1 : 1;
      if (shorterBy > 0 || (shorterBy === 0 && strays < known!.strays)) {
        const moves = way.moves + Number(option.move !== undefined);
        queue.set(position, { moves, outcomes: [...way.outcomes, outcome], strays });
      }
    }
  }
}
