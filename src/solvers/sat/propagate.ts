import { type Clause, NO_CLAUSE, SEARCH_START, SIZE } from './clauses.ts';
import { negate } from './literal.ts';
import type { State } from './state.ts';
import { FALSE, TRUE } from './trail.ts';
import { BEGIN, END, SPAN_WORDS, WATCH_WORDS } from './watches.ts';

/** Assigns every literal that a clause forces. Returns a clause that has become false, or NO_CLAUSE. */
export function propagate(state: State): Clause {
  const { trail, watches } = state;
  const { values, lits } = trail;
  const { words } = state.clauses;
  const { spans } = watches;
  let conflict = NO_CLAUSE;
  let ticks = 0;

  while (conflict === NO_CLAUSE && trail.propagated < trail.size) {
    const falsified = negate(lits[trail.propagated++]);
    const span = falsified * SPAN_WORDS;
    const end = spans[span + END];
    let read = spans[span + BEGIN];
    let write = read;
    let { pool } = watches;
    ticks += 1 + ((end - read) >> 4);

    while (read < end) {
      const blocker = pool[read];
      const clause = pool[read + 1];
      read += WATCH_WORDS;
      pool[write] = blocker;
      pool[write + 1] = clause;
      write += WATCH_WORDS;
      const blockerValue = values[blocker];
      if (blockerValue === TRUE) continue;

      if (clause < 0) {
        if (blockerValue === FALSE) {
          conflict = -clause;
          break;
        }
        trail.assign(blocker, -clause);
        continue;
      }

      ticks++;
      const other = words[clause] ^ words[clause + 1] ^ falsified;
      const otherValue = values[other];
      if (otherValue === TRUE) {
        pool[write - WATCH_WORDS] = other;
        continue;
      }

      // Resuming where the last search ended keeps long clauses linear (Gent, 2013).
      const start = clause + words[clause + SEARCH_START];
      const stop = clause + words[clause + SIZE];
      let found = start;
      while (found < stop && values[words[found]] === FALSE) found++;
      if (found === stop) {
        found = clause + 2;
        while (found < start && values[words[found]] === FALSE) found++;
        if (found === start) {
          if (otherValue === FALSE) {
            conflict = clause;
            break;
          }
          trail.assign(other, clause);
          continue;
        }
      }

      const replacement = words[found];
      words[clause + SEARCH_START] = found - clause;
      if (values[replacement] === TRUE) {
        pool[write - WATCH_WORDS] = replacement;
        continue;
      }
      words[clause] = other;
      words[clause + 1] = replacement;
      words[found] = falsified;
      write -= WATCH_WORDS;
      watches.add(replacement, other, clause);
      pool = watches.pool;
    }

    while (read < end) pool[write++] = pool[read++];
    spans[span + END] = write;
  }

  state.ticks += ticks;
  return conflict;
}
