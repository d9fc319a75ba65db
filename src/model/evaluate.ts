import { type Arithmetic, type Comparison, type Expr, sharedUnder } from './expr.ts';
import type { State } from './model.ts';

export interface Valuation {
  state: State;
  next?: State;
  args?: readonly number[];
  isEnabled?: (action: number) => boolean;
  /** The results of shared expressions, for a valuation that is used more than once. */
  known?: Map<Expr, Result>;
}

/** An exact integer, or undefined after a division by zero or a bad index. */
export type Result = bigint | undefined;

/** From this depth of shared expressions on, they are evaluated from the bottom up, to spare the stack. */
const DEEP = 8;

export function holds(expr: Expr, valuation: Valuation): boolean {
  return evaluate(expr, valuation) === 1n;
}

/** The reference meaning of expressions. Every engine must agree with it. */
export function evaluate(root: Expr, valuation: Valuation): Result {
  const { known = new Map<Expr, Result>() } = valuation;
  let depth = 0;

  function visit(expr: Expr): Result {
    switch (expr.kind) {
      case 'constant':
        return BigInt(expr.value);
      case 'variable':
        return BigInt((expr.next ? valuation.next! : valuation.state)[expr.id]);
      case 'argument':
        return BigInt(valuation.args![expr.index]);
      case 'not': {
        const operand = visit(expr.operand);
        return operand === undefined ? undefined : 1n - operand;
      }
      case 'holds':
        return BigInt(visit(expr.operand) === 1n);
      case 'bits': {
        const shifted = (visit(expr.operand) ?? 0n) >> BigInt(expr.low);
        return expr.isSigned ? BigInt.asIntN(expr.width, shifted) : BigInt.asUintN(expr.width, shifted);
      }
      case 'and':
      case 'or':
        return shortCircuit(expr.operands, expr.kind === 'and' ? 1n : 0n);
      case 'compare':
      case 'arithmetic': {
        const left = visit(expr.left);
        const right = visit(expr.right);
        if (left === undefined || right === undefined) return undefined;
        return expr.kind === 'compare'
          ? BigInt(compare(expr.op, left, right))
          : calculate(expr.op, left, right);
      }
      case 'choice':
        return pick(visit(expr.condition), [expr.ifFalse, expr.ifTrue]);
      case 'select':
        return pick(visit(expr.index), expr.options);
      case 'enabled':
        return BigInt(valuation.isEnabled!(expr.action));
      case 'shared':
        if (!known.has(expr)) learn(expr);
        return known.get(expr);
      case 'qualitative':
        throw new Error('A qualitative relation has no value in a single state.');
    }
  }

  function learn(expr: Expr & { kind: 'shared' }): void {
    depth += 1;
    if (depth === DEEP) sharedUnder(expr.value, known).forEach(visit);
    known.set(expr, visit(expr.value));
    depth -= 1;
  }

  function shortCircuit(operands: Expr[], neutral: bigint): Result {
    for (const operand of operands) {
      const result = visit(operand);
      if (result !== neutral) return result;
    }
    return neutral;
  }

  function pick(index: Result, options: Expr[]): Result {
    const option = index === undefined ? undefined : options[Number(index)];
    return option && visit(option);
  }

  return visit(root);
}

function compare(op: Comparison, left: bigint, right: bigint): boolean {
  switch (op) {
    case '==':
      return left === right;
    case '!=':
      return left !== right;
    case '<':
      return left < right;
    case '<=':
      return left <= right;
    case '>':
      return left > right;
    case '>=':
      return left >= right;
  }
}

function calculate(op: Arithmetic, left: bigint, right: bigint): Result {
  switch (op) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/':
      return right === 0n ? undefined : left / right;
    case '%':
      return right === 0n ? undefined : left % right;
    case '&':
      return left & right;
    case '|':
      return left | right;
    case '^':
      return left ^ right;
    case 'min':
      return left < right ? left : right;
    case 'max':
      return left > right ? left : right;
  }
}
