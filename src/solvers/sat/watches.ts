import { enlarged } from './arrays.ts';
import type { Clause, Clauses } from './clauses.ts';
import type { Lit } from './literal.ts';

// The span of a literal says where its list lies in the pool.
export const BEGIN = 0;
export const END = 1;
const LIMIT = 2;
export const SPAN_WORDS = 3;

/**
 * A watch is a blocker, which is another literal of the clause, and then the clause. A binary clause is
 * stored negative: its blocker is all there is to know.
 */
export const WATCH_WORDS = 2;
const SPARE_WORDS = 2 * WATCH_WORDS;

/** For each literal, the clauses to visit when it becomes false. All lists share one array. */
export class Watches {
  pool = new Int32Array(256);
  spans = new Int32Array(0);
  private poolEnd = 0;

  reserve(variables: number): void {
    this.spans = enlarged(this.spans, 2 * variables * SPAN_WORDS);
  }

  attach(clauses: Clauses, clause: Clause): void {
    const first = clauses.words[clause];
    const second = clauses.words[clause + 1];
    const entry = clauses.size(clause) === 2 ? -clause : clause;
    this.add(first, second, entry);
    this.add(second, first, entry);
  }

  /** It may replace `pool`, but moves only the list of `lit`. */
  add(lit: Lit, blocker: Lit, entry: number): void {
    const { spans } = this;
    const span = lit * SPAN_WORDS;
    if (spans[span + END] === spans[span + LIMIT]) this.relocate(span);
    const end = spans[span + END];
    this.pool[end] = blocker;
    this.pool[end + 1] = entry;
    spans[span + END] = end + WATCH_WORDS;
  }

  /** Lays the lists out afresh, without gaps and with binary clauses first. */
  rebuild(clauses: Clauses, variables: number): void {
    const { spans } = this;
    spans.fill(0);
    for (let clause = clauses.first; clause < clauses.end; clause = clauses.next(clause)) {
      spans[clauses.words[clause] * SPAN_WORDS + LIMIT] += WATCH_WORDS;
      spans[clauses.words[clause + 1] * SPAN_WORDS + LIMIT] += WATCH_WORDS;
    }
    this.poolEnd = 0;
    for (let span = 0; span < 2 * variables * SPAN_WORDS; span += SPAN_WORDS) {
      const needed = spans[span + LIMIT];
      if (needed > 0) this.claim(span, needed + SPARE_WORDS);
    }
    for (const binaryPass of [true, false]) {
      for (let clause = clauses.first; clause < clauses.end; clause = clauses.next(clause)) {
        const isBinary = clauses.size(clause) === 2;
        if (isBinary === binaryPass) this.attach(clauses, clause);
      }
    }
  }

  private relocate(span: number): void {
    const { spans } = this;
    const begin = spans[span + BEGIN];
    const length = spans[span + END] - begin;
    this.claim(span, 2 * length + SPARE_WORDS);
    const { pool } = this;
    const moved = spans[span + BEGIN];
    for (let i = 0; i < length; i++) pool[moved + i] = pool[begin + i];
    spans[span + END] += length;
  }

  /** Gives a span an empty list at the end of the pool. */
  private claim(span: number, words: number): void {
    this.spans[span + BEGIN] = this.poolEnd;
    this.spans[span + END] = this.poolEnd;
    this.poolEnd += words;
    this.spans[span + LIMIT] = this.poolEnd;
    if (this.poolEnd > this.pool.length) this.pool = enlarged(this.pool, 2 * this.poolEnd);
  }
}
