import type { Expr } from '../../model/expr.ts';
import type { Formula } from '../../model/formula.ts';
import type { Model } from '../../model/model.ts';

/** Beyond this depth a condition is arithmetic that was written out, and no longer the user's own cases. */
export const MOST_DEPTH = 12;

type Opened = Pick<Formula, 'op' | 'operands'>;

/** The operator at the top of a formula, through definitions and quantifiers. */
export function opened(model: Model, formula: Formula): Opened {
  const { expr, span } = formula;
  if (!expr) return formula;
  const atom = (part: Expr): Formula => ({ op: 'atom', operands: [], expr: part, span });
  switch (expr.kind) {
    case 'shared':
      return opened(model, atom(expr.value));
    case 'not':
      return { op: '!', operands: [atom(expr.operand)] };
    case 'and':
    case 'or':
      return { op: expr.kind === 'and' ? '&&' : '||', operands: expr.operands.map(atom) };
    case 'compare': {
      const sides = [expr.left, expr.right];
      const joinsConditions =
        ['==', '!='].includes(expr.op) && sides.every((side) => isCondition(model, side));
      return joinsConditions ? { op: expr.op, operands: sides.map(atom) } : atom(expr);
    }
    default:
      return atom(expr);
  }
}

function isCondition(model: Model, expr: Expr): boolean {
  if (expr.kind === 'shared') return isCondition(model, expr.value);
  if (expr.kind === 'variable') return model.variables[expr.id].type.kind === 'bool';
  return ['not', 'and', 'or', 'compare', 'enabled', 'qualitative'].includes(expr.kind);
}
