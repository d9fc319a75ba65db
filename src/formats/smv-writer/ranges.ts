import type { Arithmetic, Expr } from '../../model/expr.ts';
import type { Slot } from '../../model/model.ts';
import { type Bounds, boundsOf } from '../../model/types.ts';

export function isWithin(inner: Bounds, outer: Bounds): boolean {
  return outer.min <= inner.min && inner.max <= outer.max;
}

function spanning(ends: readonly number[]): Bounds {
  return { min: ends.reduce((a, b) => Math.min(a, b)), max: ends.reduce((a, b) => Math.max(a, b)) };
}

function ofArithmetic(op: Arithmetic, a: Bounds, b: Bounds): Bounds {
  const magnitude = ({ min, max }: Bounds): number => Math.max(-min, max);
  switch (op) {
    case '+':
      return { min: a.min + b.min, max: a.max + b.max };
    case '-':
      return { min: a.min - b.max, max: a.max - b.min };
    case '*':
      return spanning([a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max]);
    case '/':
      return b.min < 0 ? spanning([-magnitude(a), magnitude(a)]) : spanning([0, a.min, a.max]);
    case '%':
      return spanning([0, Math.max(a.min, 1 - magnitude(b)), Math.min(a.max, magnitude(b) - 1)]);
    case 'min':
    case 'max':
      return { min: Math[op](a.min, b.min), max: Math[op](a.max, b.max) };
    default:
      throw new Error(`The modelling language has no operator ${op}.`);
  }
}

/** Bounds on the values of expressions, from the types of their variables. */
export class Ranges {
  private readonly slots: readonly Slot[];
  private readonly known = new Map<Expr, Bounds>();

  constructor(slots: readonly Slot[]) {
    this.slots = slots;
  }

  of(expr: Expr): Bounds {
    if (!this.known.has(expr)) this.known.set(expr, this.find(expr));
    return this.known.get(expr)!;
  }

  private find(expr: Expr): Bounds {
    switch (expr.kind) {
      case 'constant':
        return { min: expr.value, max: expr.value };
      case 'variable':
        return boundsOf(this.slots[expr.id].type);
      case 'shared':
        return this.of(expr.value);
      case 'arithmetic':
        return ofArithmetic(expr.op, this.of(expr.left), this.of(expr.right));
      case 'choice':
      case 'select':
        return spanning(branchesOf(expr).flatMap((branch) => [this.of(branch).min, this.of(branch).max]));
      default:
        return { min: 0, max: 1 };
    }
  }
}

export function branchesOf(expr: Expr & { kind: 'choice' | 'select' }): Expr[] {
  return expr.kind === 'choice' ? [expr.ifTrue, expr.ifFalse] : expr.options;
}
