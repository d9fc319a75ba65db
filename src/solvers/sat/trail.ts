import { IntList, enlarged } from './arrays.ts';
import { type Clause, NO_CLAUSE } from './clauses.ts';
import { type Lit, negate, variableOf } from './literal.ts';

export const UNASSIGNED = 0;
export const TRUE = 1;
export const FALSE = -1;
/** The value of both literals of an eliminated variable, so that nothing decides on it. */
export const ELIMINATED = 2;

/** The current partial assignment, in the order in which it was made. */
export class Trail {
  /** By literal. */
  values = new Int8Array(0);
  // By variable, and meaningful only while it is assigned.
  levels = new Int32Array(0);
  reasons = new Int32Array(0);

  lits = new Int32Array(0);
  size = 0;
  /** How many of the literals have been propagated. */
  propagated = 0;
  /** For each decision, the size of the trail before it. */
  private readonly levelStarts = new IntList();

  get level(): number {
    return this.levelStarts.size;
  }

  reserve(variables: number): void {
    this.values = enlarged(this.values, 2 * variables);
    this.levels = enlarged(this.levels, variables);
    this.reasons = enlarged(this.reasons, variables);
    this.lits = enlarged(this.lits, variables);
  }

  /** The number of literals assigned at `level` or earlier. */
  sizeAt(level: number): number {
    return level < this.level ? this.levelStarts.items[level] : this.size;
  }

  openLevel(): void {
    this.levelStarts.push(this.size);
  }

  decide(lit: Lit): void {
    this.openLevel();
    this.assign(lit, NO_CLAUSE);
  }

  assign(lit: Lit, reason: Clause): void {
    this.values[lit] = TRUE;
    this.values[negate(lit)] = FALSE;
    this.levels[variableOf(lit)] = this.levelStarts.size;
    this.reasons[variableOf(lit)] = reason;
    this.lits[this.size++] = lit;
  }

  backtrack(level: number): void {
    if (level >= this.level) return;
    const { values, lits } = this;
    const kept = this.sizeAt(level);
    for (let i = kept, { size } = this; i < size; i++) {
      values[lits[i]] = UNASSIGNED;
      values[negate(lits[i])] = UNASSIGNED;
    }
    this.size = kept;
    this.propagated = Math.min(this.propagated, kept);
    this.levelStarts.size = level;
  }
}
