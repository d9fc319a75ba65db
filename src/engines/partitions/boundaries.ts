import { typeCountedBy } from '../../language/printer/handle-count.ts';
import { compared, constant, equality, type Expr, nodesOf, opposite, plus } from '../../model/expr.ts';
import type { Action, Model } from '../../model/model.ts';
import { LAST_CALL } from '../../model/queries.ts';

/** A multiple may never be next to its bound, and then the nearest within this distance is taken. */
const FARTHEST = 16;

/** For each edge of a comparison of numbers, the equations that put it there, from the nearest inwards. */
export function edgesOf(model: Model, action: Pick<Action, 'parameters'>, literal: Expr): Expr[][] {
  const comparison = plain(literal);
  if (comparison.kind !== 'compare' || comparison.op === '==') return [];
  const { op, left, right } = comparison;
  if (![left, right].some((side) => isNumber(model, action, side))) return [];
  // A handle is opaque, and the bound on their number is the test's, not the system's.
  if (nodesOf([comparison]).some((node) => typeCountedBy(model, node))) return [];

  const isScaled = nodesOf([comparison]).some((node) => node.kind === 'arithmetic' && node.op === '*');
  const distances = Array.from(
    { length: isScaled ? FARTHEST : 1 },
    (_, i) => i + Number(op === '!=' || op.length === 1),
  );
  const sides = op === '!=' ? [-1, 1] : op.startsWith('<') ? [-1] : [1];
  return sides.map((side) =>
    distances.map((distance) =>
      left.kind === 'constant'
        ? equality(right, plus(left, -side * distance))
        : equality(left, plus(right, side * distance)),
    ),
  );
}

/** What the types of its parameters say. */
export function boundsOfArguments({ parameters }: Action): Expr[] {
  return parameters.flatMap(({ type }, index) => {
    if (type.kind !== 'range') return [];
    const argument: Expr = { kind: 'argument', index };
    return [compared('>=', argument, constant(type.min)), compared('<=', argument, constant(type.max))];
  });
}

/** The same, as far as people care. */
export function plain(expr: Expr): Expr {
  if (expr.kind === 'shared') return plain(expr.value);
  if (expr.kind === 'holds') return plain(expr.operand);
  return expr.kind === 'not' ? opposite(plain(expr.operand)) : expr;
}

function isNumber(model: Model, action: Pick<Action, 'parameters'>, expr: Expr): boolean {
  if (expr.kind === 'shared') return isNumber(model, action, expr.value);
  if (expr.kind === 'select') return isNumber(model, action, expr.options[0]);
  if (expr.kind === 'arithmetic') return true;
  if (expr.kind !== 'variable' && expr.kind !== 'argument') return false;
  const { name, type } = expr.kind === 'variable' ? model.variables[expr.id] : action.parameters[expr.index];
  return (type.kind === 'range' || type.kind === 'int') && name !== LAST_CALL;
}
