import { type IntList, enlarged } from './arrays.ts';
import type { Lit } from './literal.ts';

/** The offset of a clause's first literal in the arena. Its header lies just before. */
export type Clause = number;

export const NO_CLAUSE = 0;

export const SIZE = -1;
/** Where the last search for a new watch ended, counted from the first literal. */
export const SEARCH_START = -2;
/** The glue, shifted left, and the flags below. */
const INFO = -3;
const HEADER_WORDS = 3;

export const GARBAGE = 1;
export const VIVIFIED = 2;
/** Took part in a conflict since the last reduction. */
export const USED = 4;
const FLAG_BITS = 3;

/** The glue of a clause that belongs to the problem. A learned clause has at least 1. */
export const ORIGINAL = 0;

/** All clauses of two or more literals, end to end. The first two literals of each are watched. */
export class Clauses {
  words = new Int32Array(256);
  readonly first: Clause = HEADER_WORDS;
  /** Where the next clause will be. */
  end: Clause = HEADER_WORDS;

  add(lits: IntList, glue: number): Clause {
    const clause = this.end;
    const { items, size } = lits;
    this.end += size + HEADER_WORDS;
    if (this.end > this.words.length) this.words = enlarged(this.words, 2 * this.end);
    const { words } = this;
    words[clause + SIZE] = size;
    words[clause + SEARCH_START] = 2;
    words[clause + INFO] = (glue << FLAG_BITS) | USED;
    for (let i = 0; i < size; i++) words[clause + i] = items[i];
    return clause;
  }

  next(clause: Clause): Clause {
    return clause + this.size(clause) + HEADER_WORDS;
  }

  size(clause: Clause): number {
    return this.words[clause + SIZE];
  }

  /** A copy. */
  literals(clause: Clause): Lit[] {
    const lits: Lit[] = [];
    for (let i = 0; i < this.size(clause); i++) lits.push(this.words[clause + i]);
    return lits;
  }

  /** The number of decision levels in a learned clause (Audemard and Simon, 2009): the fewer the better. */
  glue(clause: Clause): number {
    return this.words[clause + INFO] >> FLAG_BITS;
  }

  setGlue(clause: Clause, glue: number): void {
    this.words[clause + INFO] = (glue << FLAG_BITS) | this.flags(clause);
  }

  flags(clause: Clause): number {
    return this.words[clause + INFO] & ((1 << FLAG_BITS) - 1);
  }

  has(clause: Clause, flags: number): boolean {
    return (this.words[clause + INFO] & flags) !== 0;
  }

  mark(clause: Clause, flags: number): void {
    this.words[clause + INFO] |= flags;
  }

  unmark(clause: Clause, flags: number): void {
    this.words[clause + INFO] &= ~flags;
  }
}
