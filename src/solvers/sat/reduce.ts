import { type Clause, type Clauses, GARBAGE, USED } from './clauses.ts';

/** Learned clauses up to this glue are never dropped. */
export const PERMANENT_GLUE = 2;
const DROPPED_FRACTION = 0.75;

/** Marks the least promising learned clauses as garbage, since every clause slows propagation. */
export function reduce(clauses: Clauses): void {
  const idle: Clause[] = [];
  for (let clause = clauses.first; clause < clauses.end; clause = clauses.next(clause)) {
    const glue = clauses.glue(clause);
    if (glue <= PERMANENT_GLUE || clauses.has(clause, GARBAGE)) continue;
    if (!clauses.has(clause, USED)) idle.push(clause);
    clauses.unmark(clause, USED);
  }
  idle.sort((a, b) => clauses.glue(b) - clauses.glue(a) || clauses.size(b) - clauses.size(a));
  for (let i = 0; i < DROPPED_FRACTION * idle.length; i++) clauses.mark(idle[i], GARBAGE);
}
