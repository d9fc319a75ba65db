import {
  allOf,
  constant,
  equality,
  type Expr,
  qualitativesIn,
  quantitiesIn,
  type Term,
  termsIn,
  variable,
} from './expr.ts';
import type { Variable } from './model.ts';

// What a stuck variable means among quantities.

/** It has that value. A quantity also has no direction. */
export function stayingAt({ type }: Variable, id: number, code: number): Expr {
  const isThere = equality(variable(id), constant(code));
  if (type.kind !== 'quantity') return isThere;
  const operands: Term[] = [{ kind: 'quantity', id, next: false }];
  return allOf([isThere, { kind: 'qualitative', op: 'constant', operands, through: [] }]);
}

export function isInRelations(exprs: readonly Expr[], id: number): boolean {
  return qualitativesIn(exprs).some(({ operands }) => operands.flatMap(quantitiesIn).includes(id));
}

/** The quantities whose values after a step the expression speaks of. */
export function primedQuantitiesIn(expr: Expr): number[] {
  return qualitativesIn([expr])
    .flatMap(({ operands }) => operands.flatMap(termsIn))
    .flatMap((term) => (term.kind === 'quantity' && term.next ? term.id : []));
}

/** A landmark has a meaning only beside a quantity, so relations read a stuck input from a variable of its own. */
export function standInFor(input: Variable): Variable {
  const name = `${input.name} as read`;
  return { ...input, name, base: name, indices: [], role: 'bookkeeping', stored: true, default: undefined };
}

/** The term with another variable in place of one, and with its conditions rewritten. */
export function withStandIn(term: Term, id: number, standIn: number, rewrite: (expr: Expr) => Expr): Term {
  if (term.kind === 'quantity') return term.id === id ? { ...term, id: standIn } : term;
  if (term.kind === 'landmark') return term;
  const operands = term.operands.map((operand) => withStandIn(operand, id, standIn, rewrite));
  return term.kind === 'either'
    ? { ...term, operands, condition: rewrite(term.condition) }
    : { ...term, operands };
}
