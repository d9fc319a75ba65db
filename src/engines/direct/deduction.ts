import { evaluate, holds, type Valuation } from '../../model/evaluate.ts';
import { type Expr, primedIn, variablesIn } from '../../model/expr.ts';

/** Evaluation alone does not settle a step: there may be a choice, or it takes a solver to see that there is none. */
export class Unsettled extends Error {}

const READS = { now: new WeakMap<Expr, number[]>(), next: new WeakMap<Expr, number[]>() };

/** Fills in the open values of a state with those that some conditions force. Any state that meets them has these. */
export class Deduction {
  private readonly state: number[];
  private readonly open: Set<number>;
  private readonly valuation: Valuation;
  private readonly which: 'now' | 'next';

  /** The state is the valuation's `next`, or its `state` if it has none. */
  constructor(valuation: Valuation, state: number[], open: Set<number>) {
    this.state = state;
    this.open = open;
    this.valuation = valuation;
    this.which = valuation.next ? 'next' : 'now';
  }

  /** Whether the conditions hold in the state that they force. It throws if they leave a value open. */
  settles(conditions: readonly Expr[]): boolean {
    for (let count = Infinity; this.open.size > 0 && this.open.size < count;) {
      count = this.open.size;
      for (const condition of conditions) this.force(condition);
    }
    if (conditions.some((condition) => this.isRefuted(condition))) return false;
    if (this.open.size > 0 || !conditions.every((condition) => this.isKnown(condition))) {
      throw new Unsettled();
    }
    return true;
  }

  private force(expr: Expr): void {
    if (this.isKnown(expr)) return;
    if (expr.kind === 'shared') this.force(expr.value);
    else if (expr.kind === 'and') expr.operands.forEach((operand) => this.force(operand));
    else if (expr.kind === 'variable') this.assign(expr, 1n);
    else if (expr.kind === 'not') this.assign(expr.operand, 0n);
    else if (expr.kind === 'or') {
      const left = expr.operands.filter((operand) => !this.isRefuted(operand));
      if (left.length === 1) this.force(left[0]);
    } else if (expr.kind === 'compare' && expr.op === '==') {
      const [place, value] = this.isKnown(expr.right) ? [expr.left, expr.right] : [expr.right, expr.left];
      if (this.isKnown(value)) this.assign(place, evaluate(value, this.valuation));
    }
  }

  private assign(place: Expr | undefined, value: bigint | undefined): void {
    if (!place || value === undefined || this.isKnown(place)) return;
    if (place.kind === 'shared') this.assign(place.value, value);
    else if (place.kind === 'select' && this.isKnown(place.index)) {
      this.assign(place.options[Number(evaluate(place.index, this.valuation))], value);
    } else if (place.kind === 'variable') {
      if (!Number.isSafeInteger(Number(value))) throw new Unsettled();
      this.state[place.id] = Number(value);
      this.open.delete(place.id);
    }
  }

  private isRefuted(expr: Expr): boolean {
    if (this.isKnown(expr)) return !holds(expr, this.valuation);
    return expr.kind === 'and' && expr.operands.some((operand) => this.isRefuted(operand));
  }

  private isKnown(expr: Expr): boolean {
    if (this.open.size === 0) return true;
    const reads = READS[this.which];
    if (!reads.has(expr)) reads.set(expr, this.which === 'next' ? primedIn(expr) : [...variablesIn([expr])]);
    return !reads.get(expr)!.some((id) => this.open.has(id));
  }
}

export function unlessUnsettled<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unsettled) return undefined;
    throw error;
  }
}
