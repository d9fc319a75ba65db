import { type Lit, negate, variableOf } from '../../sat/index.ts';
import type { Database } from './database.ts';
import type { Constraint, Problem } from './problem.ts';

const WIDE = 12;

/**
 * A goal such as "falsify one of these clauses" fails because each has a true literal. Propagation names the
 * earliest, but a cube is shorter with the winner's inner ones, which it can drop again.
 */
export class Cover {
  /** By literal of a gate: what its side's clauses of two say that it needs, best first. */
  private readonly needs: Lit[][] = [];

  constructor({ depths, constraints }: Problem) {
    for (const { side, lits } of constraints) {
      if (lits.length !== 2) continue;
      for (const [lit, other] of [lits, lits.toReversed()]) {
        if ((depths[variableOf(lit)] & 1) === side) (this.needs[negate(lit)] ??= []).push(other);
      }
    }
    this.needs.forEach((needed, lit) => {
      const merit = (other: Lit): number => {
        const depth = depths[variableOf(other)];
        return (depth - depths[variableOf(lit)]) % 2 === 0 ? -1 - depth : depth;
      };
      needed.sort((a, b) => merit(b) - merit(a));
    });
  }

  applies({ glue, lits }: Constraint): boolean {
    return glue === 0 && lits.length >= WIDE;
  }

  /** Resolves a false literal with a clause of two, if one has a literal that was false before `place`. */
  replacementFor(lit: Lit, database: Database, place: number, isPresent: (lit: Lit) => boolean): Lit {
    let best: Lit | undefined;
    for (const other of this.needs[lit] ?? []) {
      if (!database.wasFalseBefore(other, place)) continue;
      if (isPresent(other)) return other;
      best ??= other;
    }
    return best ?? lit;
  }
}
