import { type Lit, negate } from '../../sat/index.ts';
import type { Clause, Matrix } from './matrix.ts';

const MAX_PAIRS = 400;
const MAX_PARTNERS = 100;
const MAX_RESOLVENT_LENGTH = 40;

function without({ lits }: Clause, lit: Lit): Lit[] {
  return lits.filter((other) => other !== lit);
}

/** The literals that share a clause of two with this one. */
export function binaryPartnersOf(matrix: Matrix, lit: Lit): Map<Lit, Clause> {
  const partners = new Map<Lit, Clause>();
  for (const clause of matrix.clausesWith(lit)) {
    if (clause.lits.length === 2) partners.set(clause.lits[0] ^ clause.lits[1] ^ lit, clause);
  }
  return partners;
}

/** Where a literal's negation is in no clause, 'exists' makes the literal true and 'forall' makes it false. */
export function assignPure(matrix: Matrix, lit: Lit): void {
  if (matrix.countOf(lit) === 0 || matrix.countOf(negate(lit)) > 0) return;
  matrix.assign(matrix.ownerOf(lit) === 'exists' ? lit : negate(lit));
}

/** Replaces an existential literal by one that equals it and is not further in. */
export function replaceEquivalent(matrix: Matrix, lit: Lit): void {
  if (matrix.ownerOf(lit) !== 'exists') return;
  const partners = binaryPartnersOf(matrix, lit);
  if (partners.size === 0) return;
  const equal = [...binaryPartnersOf(matrix, negate(lit)).keys()].find(
    (implied) => partners.has(negate(implied)) && matrix.depthOf(implied) <= matrix.depthOf(lit),
  );
  if (equal === undefined) return;
  for (const sign of [0, 1]) {
    matrix.repairs.push({ player: 'exists', unless: [negate(equal ^ sign)], lits: [lit ^ sign] });
    for (const clause of matrix.clausesWith(lit ^ sign)) {
      matrix.remove(clause);
      matrix.add([...without(clause, lit ^ sign), equal ^ sign]);
    }
  }
}

/**
 * A literal blocks its clause if every resolvent on it is a tautology by a variable that is not further in.
 * An existential one removes the clause, and a universal one is itself removed (Heule, Seidl and Biere).
 */
export function removeBlocked(matrix: Matrix, lit: Lit): void {
  if (matrix.countOf(negate(lit)) > MAX_PARTNERS) return;
  const player = matrix.ownerOf(lit);
  const depth = matrix.depthOf(lit);
  for (const clause of matrix.clausesWith(lit)) {
    const unless = clause.lits.filter((other) => other !== lit && matrix.depthOf(other) <= depth);
    const isBlocked = matrix.clausesWith(negate(lit)).every((partner) => {
      matrix.spend(unless.length + partner.lits.length);
      return clashes(unless, partner.lits);
    });
    if (!isBlocked) continue;
    matrix.repairs.push({ player, unless, lits: [player === 'exists' ? lit : negate(lit)] });
    if (player === 'exists') matrix.remove(clause);
    else matrix.strengthen(clause, lit);
  }
}

/** Resolves an existential variable away, if nothing in its clauses is further in and they do not multiply. */
export function eliminateVariable(matrix: Matrix, lit: Lit): void {
  const pairs = matrix.countOf(lit) * matrix.countOf(negate(lit));
  if (matrix.ownerOf(lit) !== 'exists' || pairs === 0 || pairs > MAX_PAIRS) return;
  const clauses = [...matrix.clausesWith(lit), ...matrix.clausesWith(negate(lit))];
  const depth = matrix.depthOf(lit);
  if (clauses.some(({ lits }) => lits.some((other) => matrix.depthOf(other) > depth))) return;

  const positive = matrix.clausesWith(lit).map((clause) => without(clause, lit));
  const negative = matrix.clausesWith(negate(lit)).map((clause) => without(clause, negate(lit)));
  const resolvents: Lit[][] = [];
  for (const first of positive) {
    for (const second of negative) {
      matrix.spend(first.length + second.length);
      if (clashes(first, second)) continue;
      if (resolvents.length === clauses.length || first.length + second.length > MAX_RESOLVENT_LENGTH) return;
      resolvents.push([...first, ...second]);
    }
  }
  // Repairs apply last to first, so the variable is false unless a clause needs it.
  for (const unless of positive) matrix.repairs.push({ player: 'exists', unless, lits: [lit] });
  matrix.repairs.push({ player: 'exists', unless: [], lits: [negate(lit)] });
  for (const clause of clauses) matrix.remove(clause);
  for (const resolvent of resolvents) matrix.add(resolvent);
}

/** Whether two ascending lists have a variable with opposite signs. */
export function clashes(first: readonly Lit[], second: readonly Lit[]): boolean {
  for (let i = 0, j = 0; i < first.length && j < second.length;) {
    if (first[i] === negate(second[j])) return true;
    if (first[i] < second[j]) i++;
    else j++;
  }
  return false;
}
