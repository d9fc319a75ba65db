import { evaluate } from '../../model/evaluate.ts';
import {
  ALWAYS,
  type Arithmetic,
  childrenOf,
  type Comparison,
  constant,
  type Expr,
  negation,
  NEVER,
} from '../../model/expr.ts';

// Expressions with their constants folded, because types and indices need the values.

export function constantIn(expr: Expr): number | undefined {
  return expr.kind === 'constant' ? expr.value : undefined;
}

function folded(expr: Expr): Expr {
  if (childrenOf(expr).some(({ kind }) => kind !== 'constant')) return expr;
  const value = Number(evaluate(expr, { state: [] }) ?? 0);
  return Number.isSafeInteger(value) ? constant(value) : expr;
}

export function calculation(op: Arithmetic, left: Expr, right: Expr): Expr {
  return folded({ kind: 'arithmetic', op, left, right });
}

export function comparison(op: Comparison, left: Expr, right: Expr): Expr {
  return folded({ kind: 'compare', op, left, right });
}

export function bitsOf(operand: Expr, width: number, isSigned: boolean, low = 0): Expr {
  return folded({ kind: 'bits', operand, low, width, isSigned });
}

const CHUNK = 1n << 32n;

export function bigConstant(value: bigint): Expr {
  if (Number.isSafeInteger(Number(value))) return constant(Number(value));
  const high = calculation('*', bigConstant(value >> 32n), constant(Number(CHUNK)));
  return calculation('+', high, constant(Number(value & (CHUNK - 1n))));
}

export function shiftedUp(expr: Expr, places: number): Expr {
  return places === 0 ? expr : calculation('*', expr, bigConstant(1n << BigInt(places)));
}

export function connection(kind: 'and' | 'or', all: readonly Expr[]): Expr {
  const [neutral, decisive] = kind === 'and' ? [ALWAYS, NEVER] : [NEVER, ALWAYS];
  const operands = all.filter((operand) => constantIn(operand) !== constantIn(neutral));
  if (operands.some((operand) => operand.kind === 'constant')) return decisive;
  return operands.length > 1 ? { kind, operands } : (operands[0] ?? neutral);
}

export function inverse(expr: Expr): Expr {
  return expr.kind === 'not' ? expr.operand : negation(expr);
}

export function choice(condition: Expr, ifTrue: Expr, ifFalse: Expr): Expr {
  if (condition.kind === 'constant') return condition.value ? ifTrue : ifFalse;
  const isSame = ifTrue === ifFalse || (ifTrue.kind === 'constant' && constantIn(ifFalse) === ifTrue.value);
  return isSame ? ifTrue : { kind: 'choice', condition, ifTrue, ifFalse };
}

/** The result of the first condition that holds, and otherwise the last. A balanced tree keeps a long list shallow. */
export function firstOf(conditions: readonly Expr[], results: readonly Expr[]): Expr {
  function among(from: number, to: number): { holds: Expr; result: Expr } {
    if (to - from === 1) return { holds: conditions[from] ?? ALWAYS, result: results[from] };
    const middle = to - from > 32 ? (from + to) >> 1 : from + 1;
    const [early, late] = [among(from, middle), among(middle, to)];
    return {
      holds: connection('or', [early.holds, late.holds]),
      result: choice(early.holds, early.result, late.result),
    };
  }
  return among(0, results.length).result;
}

/** The index is known to be in range. */
export function selection(index: Expr, options: readonly Expr[]): Expr {
  if (index.kind === 'constant') return options[index.value] ?? options[0];
  const isSame = options.every(
    (option) => option.kind === 'constant' && constantIn(options[0]) === option.value,
  );
  return isSame ? options[0] : { kind: 'select', index, options: [...options] };
}
