// Expressions as closures over plain numbers, which is much faster than the reference evaluator.
// NaN stands both for what is undefined and for what is not known yet.

import { type Arithmetic, type Comparison, type Expr, primedIn, variablesIn } from '../../model/expr.ts';
import { LimitReached } from '../../solvers/limit.ts';

export interface Frame {
  state: readonly number[];
  args: readonly number[];
  next: number[];
  /** Whoever changes the frame counts it up, so that shared expressions are worked out again. */
  version: number;
}

export type Formula = (frame: Frame) => number;

/** It gives the unknown variables of `next` the values without which its condition cannot hold. */
export type Demand = (frame: Frame) => void;

const MOST_SHARED = 1000;

const COMPARISONS: Record<Comparison, (difference: number) => boolean> = {
  '==': (difference) => difference === 0,
  '!=': (difference) => difference !== 0,
  '<': (difference) => difference < 0,
  '<=': (difference) => difference <= 0,
  '>': (difference) => difference > 0,
  '>=': (difference) => difference >= 0,
};

const OPERATIONS: Partial<Record<Arithmetic, (left: number, right: number) => number>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => (left - (left % right)) / right,
  '%': (left, right) => left % right,
  min: Math.min,
  max: Math.max,
};

export function unsuited(): LimitReached {
  return new LimitReached('effort', 'The states of this model cannot be listed one by one.');
}

export class Compiler {
  /** Plain variables then mean those of the next state, as a constraint needs. */
  private readonly isAboutNext: boolean;
  private readonly shared = new Map<Expr, Formula>();
  private readonly sharedDemands = new Map<Expr, Demand>();
  private sharedCount = 0;

  constructor(isAboutNext: boolean) {
    this.isAboutNext = isAboutNext;
  }

  formula(expr: Expr): Formula {
    switch (expr.kind) {
      case 'constant': {
        const { value } = expr;
        return () => value;
      }
      case 'variable': {
        const { id } = expr;
        return expr.next || this.isAboutNext ? (frame) => frame.next[id] : (frame) => frame.state[id];
      }
      case 'argument': {
        const { index } = expr;
        return (frame) => frame.args[index];
      }
      case 'not': {
        const operand = this.formula(expr.operand);
        return (frame) => 1 - operand(frame);
      }
      case 'holds':
        return this.holding(expr.operand);
      case 'and':
      case 'or':
        return this.shortCircuit(expr.operands, expr.kind === 'and' ? 1 : 0);
      case 'compare': {
        const [left, right] = [this.formula(expr.left), this.formula(expr.right)];
        const compare = COMPARISONS[expr.op];
        return (frame) => {
          const difference = left(frame) - right(frame);
          return Number.isNaN(difference) ? NaN : Number(compare(difference));
        };
      }
      case 'arithmetic':
        return this.calculation(expr);
      case 'choice':
        return this.selection(expr.condition, [expr.ifFalse, expr.ifTrue]);
      case 'select':
        return this.selection(expr.index, expr.options);
      case 'shared':
        if (!this.shared.has(expr)) this.shared.set(expr, this.remembering(expr.value));
        return this.shared.get(expr)!;
      default:
        throw unsuited();
    }
  }

  demand(expr: Expr): Demand {
    switch (expr.kind) {
      case 'variable':
        return this.setting(expr, () => 1);
      case 'not':
        return this.setting(expr.operand, () => 0);
      case 'and': {
        const parts = expr.operands.map((operand) => this.demand(operand));
        return (frame) => {
          for (const part of parts) part(frame);
        };
      }
      case 'or':
        return this.lastResort(expr.operands);
      case 'compare': {
        if (expr.op !== '==') return () => {};
        const forward = this.setting(expr.left, this.formula(expr.right));
        const backward = this.setting(expr.right, this.formula(expr.left));
        return (frame) => {
          forward(frame);
          backward(frame);
        };
      }
      case 'choice':
        return this.picking(expr.condition, [this.demand(expr.ifFalse), this.demand(expr.ifTrue)]);
      case 'shared':
        if (!this.sharedDemands.has(expr)) this.sharedDemands.set(expr, this.demand(expr.value));
        return this.sharedDemands.get(expr)!;
      default:
        return () => {};
    }
  }

  private holding(condition: Expr): Formula {
    const operand = this.formula(condition);
    const awaited = this.isAboutNext ? [...variablesIn([condition])] : primedIn(condition);
    return (frame) => {
      const value = operand(frame);
      if (!Number.isNaN(value)) return Number(value === 1);
      return awaited.some((id) => Number.isNaN(frame.next[id])) ? NaN : 0;
    };
  }

  private shortCircuit(exprs: readonly Expr[], neutral: number): Formula {
    const operands = exprs.map((expr) => this.formula(expr));
    return (frame) => {
      for (const operand of operands) {
        const value = operand(frame);
        if (value !== neutral) return value;
      }
      return neutral;
    };
  }

  private calculation(expr: Expr & { kind: 'arithmetic' }): Formula {
    const [left, right] = [this.formula(expr.left), this.formula(expr.right)];
    const operate = OPERATIONS[expr.op];
    if (!operate) throw unsuited();
    return (frame) => {
      const value = operate(left(frame), right(frame));
      if (Math.abs(value) > Number.MAX_SAFE_INTEGER) throw unsuited();
      // There is no negative zero among the codes.
      return value + 0;
    };
  }

  private selection(indexExpr: Expr, exprs: readonly Expr[]): Formula {
    const index = this.formula(indexExpr);
    const options = exprs.map((expr) => this.formula(expr));
    return (frame) => options[index(frame)]?.(frame) ?? NaN;
  }

  private remembering(expr: Expr): Formula {
    this.sharedCount += 1;
    if (this.sharedCount > MOST_SHARED) throw unsuited();
    const formula = this.formula(expr);
    let [version, value] = [-1, NaN];
    return (frame) => {
      if (version !== frame.version) [version, value] = [frame.version, formula(frame)];
      return value;
    };
  }

  private setting(place: Expr, value: Formula): Demand {
    if (place.kind === 'select') {
      return this.picking(
        place.index,
        place.options.map((option) => this.setting(option, value)),
      );
    }
    if (place.kind !== 'variable' || !(place.next || this.isAboutNext)) return () => {};
    const { id } = place;
    return (frame) => {
      if (!Number.isNaN(frame.next[id])) return;
      frame.next[id] = value(frame);
      if (!Number.isNaN(frame.next[id])) frame.version += 1;
    };
  }

  private picking(indexExpr: Expr, options: readonly Demand[]): Demand {
    const index = this.formula(indexExpr);
    return (frame) => options[index(frame)]?.(frame);
  }

  /** Where all alternatives but one are false, that one is demanded. */
  private lastResort(exprs: readonly Expr[]): Demand {
    const formulas = exprs.map((expr) => this.formula(expr));
    const demands = exprs.map((expr) => this.demand(expr));
    return (frame) => {
      const isLeft = (formula: Formula): boolean => formula(frame) !== 0;
      const first = formulas.findIndex(isLeft);
      if (first >= 0 && first === formulas.findLastIndex(isLeft)) demands[first](frame);
    };
  }
}
