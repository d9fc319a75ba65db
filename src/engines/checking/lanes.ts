import { asLimit, type Poll } from '../../solvers/limit.ts';
import { ClauseChecker } from './bounded/engine.ts';
import type { Engine, Outcome, Problem } from './question.ts';
import { SymbolicChecker } from './symbolic/engine.ts';

export const LANES = ['forward', 'clauses', 'backward'] as const;

export type LaneName = (typeof LANES)[number];

/** In the units of a BDD's work, of which a core does some tens of millions in a second. */
export const EFFORT = {
  opening: 400_000,
  turn: 2_000_000,
  /** For the first round of a race. A fixpoint that is cut off may have to begin again, but clauses lose little. */
  heat: { forward: 60_000_000, backward: 20_000_000, clauses: 1_000_000 },
  aside: 2_000_000,
  retrace: 300_000,
};

/** `later` if more effort may help, `never` if this engine cannot answer, and `timeout` if the time is up. */
export type Attempt = Outcome | 'later' | 'never' | 'timeout';

/** One engine on one problem. It runs in the job's own thread or in a worker. */
export class Lane {
  private readonly start: () => Engine;
  private engine?: Engine;

  constructor(name: LaneName, problem: Problem, poll: Poll) {
    this.start = () =>
      name === 'clauses'
        ? new ClauseChecker(problem, poll)
        : new SymbolicChecker(problem, name === 'forward', poll);
  }

  attempt(index: number, effort: number): Attempt {
    try {
      return (this.engine ??= this.start()).attempt(index, effort) ?? 'never';
    } catch (error) {
      const limit = asLimit(error);
      if (limit !== error) this.engine = undefined;
      return limit.limit === 'time' ? 'timeout' : limit.limit === 'effort' ? 'later' : 'never';
    }
  }
}
