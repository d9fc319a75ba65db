import { type Lit, literal, negate, variableOf } from '../../sat/index.ts';
import type { Clause, Matrix } from './matrix.ts';

/** Clauses with a variable, negated and not, that leave it no choice once their other variables are set. */
export interface Definition {
  variable: number;
  negative: Clause[];
  positive: Clause[];
}

const MAX_CLAUSES = 64;
const MAX_SPLITS = 200;

/**
 * Finds gates of any kind, operands first, on the assumption that the file numbers them in that order or in
 * the reverse one. The order that explains more variables wins.
 */
export function definitionsInOrder(matrix: Matrix, taken: ReadonlySet<Clause>): Definition[] {
  const [ascending, descending] = [1, -1].map((direction) =>
    matrix.prefix
      .filter(({ quantifier }) => quantifier === 'exists')
      .flatMap(({ inputs }) => inputs.toSorted((a, b) => direction * (a - b)))
      .flatMap((variable) => definitionOf(matrix, taken, variable, direction) ?? []),
  );
  return descending.length > ascending.length ? descending : ascending;
}

function definitionOf(
  matrix: Matrix,
  taken: ReadonlySet<Clause>,
  variable: number,
  direction: number,
): Definition | undefined {
  const output = literal(variable);
  const depth = matrix.depthOf(output);
  const isNotLater = (lit: Lit): boolean =>
    (matrix.depthOf(lit) - depth || direction * (variableOf(lit) - variable)) <= 0;
  const [positive, negative] = [output, negate(output)].map((lit) =>
    matrix.clausesWith(lit).filter((clause) => clause.lits.every(isNotLater) && !taken.has(clause)),
  );
  if (positive.length === 0 || negative.length === 0) return undefined;
  if (positive.length + negative.length > MAX_CLAUSES) return undefined;
  const rests = [...positive, ...negative].map(({ lits }) =>
    lits.filter((lit) => variableOf(lit) !== variable),
  );
  return isRefutedQuickly(matrix, rests) ? { variable, negative, positive } : undefined;
}

/** Splits on the shortest clause. Setting up a SAT solver would cost more than these few clauses do. */
function isRefutedQuickly(matrix: Matrix, given: Lit[][]): boolean {
  const branches = [given];
  for (let splits = 0; branches.length > 0; splits++) {
    const clauses = branches.pop()!;
    if (clauses.length === 0 || splits > MAX_SPLITS) return false;
    matrix.spend(4 * clauses.length);
    const shortest = clauses.reduce((best, clause) => (clause.length < best.length ? clause : best));
    if (shortest.length === 0) continue;
    for (const lit of shortest.length === 1 ? shortest : [negate(shortest[0]), shortest[0]]) {
      const open = clauses.filter((clause) => !clause.includes(lit));
      branches.push(open.map((clause) => clause.filter((other) => other !== negate(lit))));
    }
  }
  return true;
}
