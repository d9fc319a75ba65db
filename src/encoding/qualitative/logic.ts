import type { Span } from '../../model/diagnostic.ts';
import { ALWAYS, type Comparison, constant, type Expr, negation, NEVER, share } from '../../model/expr.ts';
import type { Clause } from '../../model/model.ts';

// Builders that fold constants and mark their results as shared, because sign algebra reuses every part.

function connect(kind: 'and' | 'or', exprs: readonly Expr[]): Expr {
  const [neutral, absorbing] = kind === 'and' ? [ALWAYS, NEVER] : [NEVER, ALWAYS];
  const operands = exprs.filter(
    (expr) => expr.kind !== 'constant' || Boolean(expr.value) !== (kind === 'and'),
  );
  if (operands.some((expr) => expr.kind === 'constant')) return absorbing;
  return operands.length > 1 ? share({ kind, operands }) : (operands[0] ?? neutral);
}

export function all(...exprs: Expr[]): Expr {
  return connect('and', exprs);
}

export function any(...exprs: Expr[]): Expr {
  return connect('or', exprs);
}

export function implies(premise: Expr, conclusion: Expr): Expr {
  return any(negation(premise), conclusion);
}

export function either(condition: Expr, ifTrue: Expr, ifFalse: Expr): Expr {
  return any(all(condition, ifTrue), all(negation(condition), ifFalse));
}

export function is(left: Expr, op: Comparison, right: Expr | number): Expr {
  return { kind: 'compare', op, left, right: typeof right === 'number' ? constant(right) : right };
}

export function isAmong(expr: Expr, codes: readonly number[]): Expr {
  return any(...codes.map((code) => is(expr, '==', code)));
}

export function plus(left: Expr, right: Expr): Expr {
  return { kind: 'arithmetic', op: '+', left, right };
}

export function clause(expr: Expr, text: string, span: Span): Clause {
  return { expr, text, span };
}
