import { type Lit, negate } from '../../sat/index.ts';
import type { Clause, Matrix } from './matrix.ts';

const MAX_CANDIDATES = 1000;
const UNRELATED = -1;
const SUBSUMED = -2;

/** Removes the clauses that contain this one, and shortens those that do so but for one sign. */
export function subsumeWith(matrix: Matrix, clause: Clause): void {
  const countOf = (lit: Lit): number => matrix.countOf(lit) + matrix.countOf(negate(lit));
  const rarest = clause.lits.reduce((best, lit) => (countOf(lit) < countOf(best) ? lit : best));
  if (countOf(rarest) > MAX_CANDIDATES) return;
  for (const lit of [rarest, negate(rarest)]) {
    for (const other of matrix.clausesWith(lit)) {
      if (other === clause || other.isRemoved || (clause.signature & ~other.signature) !== 0) continue;
      matrix.spend(other.lits.length);
      const relation = compare(clause.lits, other.lits);
      if (relation === SUBSUMED) matrix.remove(other);
      else if (relation !== UNRELATED) matrix.strengthen(other, relation);
    }
  }
}

/** Gives the literal that the longer clause can do without, if there is one. */
function compare(shorter: readonly Lit[], longer: readonly Lit[]): number {
  let relation = SUBSUMED;
  let matched = 0;
  for (const lit of longer) {
    if (matched === shorter.length) break;
    if (lit === shorter[matched]) matched++;
    else if (lit === negate(shorter[matched]) && relation === SUBSUMED) {
      relation = lit;
      matched++;
    }
  }
  return matched === shorter.length ? relation : UNRELATED;
}
