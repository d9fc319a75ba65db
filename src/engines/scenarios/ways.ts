import type { Expr } from '../../model/expr.ts';
import type { Formula } from '../../model/formula.ts';

/** A part of an assumption with the truth that it must have, so many steps after the assumption's own state. */
export interface Literal {
  formula: Formula;
  truth: boolean;
  offset: number;
}

/** Literals that together make an assumption true. */
export type Way = Literal[];

export const MOST_WAYS = 24;

/** The disjunctive form of a conjunction, through definitions too. A part that would give too many ways stays whole. */
export function waysOf(assumptions: readonly Formula[]): Way[] {
  return together(
    assumptions.map((formula) => ({ formula, truth: true, offset: 0 })),
    0,
  );
}

/** Beyond this depth a condition is arithmetic that was written out, and no longer the user's own cases. */
const MOST_DEPTH = 12;

function together(literals: readonly Literal[], depth: number): Way[] {
  let ways: Way[] = [[]];
  for (const literal of literals) {
    const own = split(literal, depth + 1);
    const taken = ways.length * own.length <= MOST_WAYS ? own : [[literal]];
    ways = ways.flatMap((way) => taken.map((more) => [...way, ...more]));
  }
  return ways;
}

function split(literal: Literal, depth: number): Way[] {
  const { formula, truth, offset } = literal;
  const { op, operands } = formula.expr ? opened(formula.expr, formula) : formula;
  if (depth > MOST_DEPTH) return [[literal]];
  if (op === '!') return split({ formula: operands[0], truth: !truth, offset }, depth);
  if (op === 'X') return split({ formula: operands[0], truth, offset: offset + 1 }, depth);
  if (!['&&', '||', '->'].includes(op)) return [[literal]];
  const parts = operands.map((operand, i) => ({
    formula: operand,
    truth: op === '->' && i === 0 ? !truth : truth,
    offset,
  }));
  if ((op === '&&') === truth) return together(parts, depth);
  const ways = parts.flatMap((part) => split(part, depth + 1));
  if (ways.length <= MOST_WAYS) return ways;
  return parts.length <= MOST_WAYS ? parts.map((part) => [part]) : [[literal]];
}

/** The connective at the top of an expression. */
function opened(expr: Expr, { span }: Formula): Pick<Formula, 'op' | 'operands'> {
  const atom = (part: Expr): Formula => ({ op: 'atom', operands: [], expr: part, span });
  if (expr.kind === 'shared') return opened(expr.value, atom(expr));
  if (expr.kind === 'not') return { op: '!', operands: [atom(expr.operand)] };
  if (expr.kind !== 'and' && expr.kind !== 'or') return atom(expr);
  return { op: expr.kind === 'and' ? '&&' : '||', operands: expr.operands.map(atom) };
}
