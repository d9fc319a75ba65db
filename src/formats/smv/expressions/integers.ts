import { constant, type Expr, share } from '../../../model/expr.ts';
import { bitsOf, calculation, choice, comparison, connection } from '../build.ts';
import { type Fault, faultAt } from '../faults.ts';
import type { Node } from '../syntax.ts';
import { truth, type Value, type Whole, whole, wholeConstant } from '../values.ts';

const ZERO = constant(0);

/** Undefined where the operator does not apply to whole numbers. */
export function onWholes(node: Node, [a, b]: Whole[]): Value | undefined {
  const { op } = node;
  const magnitude = Math.max(-a.min, a.max);
  const between = (operator: '+' | '-' | '*' | 'min' | 'max', ...ends: number[]): Whole =>
    whole(calculation(operator, a.expr, b.expr), Math.min(...ends), Math.max(...ends));
  switch (op) {
    case '+':
      return between(op, a.min + b.min, a.max + b.max);
    case '-':
      return between(op, a.min - b.max, a.max - b.min);
    case '*':
      return between(op, a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max);
    case 'min':
    case 'max':
      return between(op, Math[op](a.min, b.min), Math[op](a.max, b.max));
    case 'negate':
      return onWholes({ ...node, op: '-' }, [wholeConstant(0), a]);
    case 'abs':
      return whole(absolute(a.expr), 0, magnitude);
    case 'toint':
      return a;
    case 'bool':
      return truth(comparison('!=', a.expr, ZERO));
    case '/':
    case 'mod': {
      const most = op === '/' ? magnitude : Math.min(magnitude, Math.max(-b.min, b.max, 1) - 1);
      const mayBeNegative = a.min < 0 || (op === '/' && b.min < 0);
      const expr = divided(node, a.expr, b.expr);
      const fault = b.min <= 0 && b.max >= 0 ? divisionByZero(node, b.expr) : undefined;
      return { ...whole(bitsOf(expr, 33, true), mayBeNegative ? -most : 0, most), fault };
    }
    default:
      return undefined;
  }
}

export function divided({ op }: Node, a: Expr, b: Expr): Expr {
  return calculation(op === '/' ? '/' : '%', a, b);
}

export function divisionByZero({ span }: Node, divisor: Expr): Fault | undefined {
  return faultAt(span, 'This divides by zero', comparison('==', divisor, ZERO));
}

function absolute(operand: Expr): Expr {
  const expr = share(operand);
  return choice(comparison('<', expr, ZERO), calculation('-', ZERO, expr), expr);
}

export function isBetween({ expr, min, max }: Whole, low: number, high: number): Expr {
  return connection('and', [
    ...(min < low ? [comparison('>=', expr, constant(low))] : []),
    ...(max > high ? [comparison('<=', expr, constant(high))] : []),
  ]);
}
