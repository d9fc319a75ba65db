import { IntList } from './arrays.ts';
import { GARBAGE, NO_CLAUSE, USED } from './clauses.ts';
import type { State } from './state.ts';
import { ELIMINATED } from './trail.ts';

/**
 * At level 0, where no reason is needed: drops garbage, satisfied clauses, false literals and learned clauses
 * with eliminated variables, and watches what is left. Units that it finds are yet to be propagated.
 */
export function compact(state: State): void {
  const { clauses } = state;
  const { words, end } = clauses;
  const { values } = state.trail;
  const lits = new IntList();
  // Clauses are stored again in place: writing never overtakes reading.
  clauses.end = clauses.first;
  for (let clause = clauses.first, next = clause; clause < end; clause = next) {
    next = clauses.next(clause);
    const flags = clauses.flags(clause);
    if ((flags & GARBAGE) !== 0) continue;
    let isObsolete = false;
    lits.clear();
    for (let i = clause, stop = clause + clauses.size(clause); i < stop; i++) {
      if (values[words[i]] === ELIMINATED) isObsolete = true;
      lits.push(words[i]);
    }
    const moved = isObsolete ? NO_CLAUSE : state.store(lits, clauses.glue(clause));
    if (moved === NO_CLAUSE) continue;
    clauses.unmark(moved, USED);
    clauses.mark(moved, flags);
  }
  state.watches.rebuild(clauses, state.variables);
}
