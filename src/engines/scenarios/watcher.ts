import { allOf, anyOf, equality, type Expr, negation, primedIn } from '../../model/expr.ts';
import type { Formula } from '../../model/formula.ts';
import { isPast, withoutBounds } from '../checking/linear.ts';
import type { Memory } from './memory.ts';

/** A formula of which no finite run can show that it holds. */
export class Unwatchable extends Error {
  readonly formula: Formula;

  constructor(formula: Formula) {
    super();
    this.formula = formula;
  }
}

const LONGEST_WAIT = 100;

/** How many steps must pass before it is known whether a formula holds. Infinity if there is no such number. */
export function lookahead({ op, operands, expr }: Formula): number {
  if (expr) return Number(primedIn(expr).length > 0);
  const deepest = Math.max(...operands.map(lookahead));
  if (op === 'X') return deepest + 1;
  return /^[A-Z]/.test(op) && (!isPast(op) || deepest > 0) ? Infinity : deepest;
}

export function withTruth(expr: Expr, truth: boolean): Expr {
  return truth ? expr : negation(expr);
}

/** Turns formulas into conditions on the last state of a run. */
export class Watcher {
  private readonly memory: Memory;
  private readonly known = new Map<Formula, Expr>();

  constructor(memory: Memory) {
    this.memory = memory;
  }

  /** It held `lag` steps ago, which are at least its lookahead. The run must be that long. */
  held(formula: Formula, lag: number): Expr {
    const { op, operands, expr } = formula;
    if (expr) return this.memory.recalled(expr, lag);
    if (op === 'X') return this.held(operands[0], lag - 1);
    if (isPast(op)) return this.memory.ago(this.past(formula), lag);
    const parts = operands.map((operand) => this.held(operand, lag));
    const [a, b] = parts;
    if (op === '&&' || op === '||') return (op === '&&' ? allOf : anyOf)(parts);
    if (op === '==' || op === '!=') return withTruth(equality(a, b), op === '==');
    return op === '!' ? negation(a) : anyOf([negation(a), b]);
  }

  /**
   * The run has just shown as much of the formula's truth as a test needs: what must come has come, and what must last
   * has begun. It is meant of a state `lag` steps before one in which `due` holds.
   */
  shown(formula: Formula, truth: boolean, due: Expr, lag: number): Expr {
    const { memory } = this;
    const wait = lookahead(formula) - lag;
    if (!formula.bounds && wait < Infinity) {
      const late = Math.max(wait, 0);
      return allOf([memory.ago(due, late), withTruth(this.held(formula, lag + late), truth)]);
    }
    const { op, operands } = formula;
    if (op === '!') return this.shown(operands[0], !truth, due, lag);
    if (!['&&', '||', '->'].includes(op)) return this.shownInTime(formula, truth, due, lag);
    const parts = operands.map((operand, i) =>
      this.shown(operand, op === '->' && i === 0 ? !truth : truth, due, lag),
    );
    return (op === '&&') === truth ? allOf(parts.map((part) => memory.since(part))) : anyOf(parts);
  }

  private shownInTime(formula: Formula, truth: boolean, due: Expr, lag: number): Expr {
    const { memory } = this;
    const { op, operands, bounds } = formula;
    const operator = op.replace(/^[AE]/, '');
    const goal = operands.at(-1)!;
    if (operator === 'X') {
      return lag > 0 ? this.shown(goal, truth, due, lag - 1) : this.shown(goal, truth, memory.ago(due), 0);
    }
    const mustCome = 'FU'.includes(operator) === truth;
    const wait = !bounds ? 0 : mustCome || bounds.max === Infinity ? bounds.min : bounds.max;
    if (!/^[FGUR]$/.test(operator) || wait > LONGEST_WAIT) throw new Unwatchable(formula);
    const start = memory.ago(due, wait);
    return this.shown(goal, truth, mustCome ? memory.since(start) : start, lag);
  }

  private past(formula: Formula): Expr {
    if (!this.known.has(formula)) {
      this.known.set(formula, formula.bounds ? this.held(withoutBounds(formula), 0) : this.newPast(formula));
    }
    return this.known.get(formula)!;
  }

  private newPast({ op, operands }: Formula): Expr {
    const { memory } = this;
    // Z, H and T are the opposites of Y, O and S over the opposites of their operands.
    const isPlain = 'YOS'.includes(op);
    const parts = operands.map((operand) => withTruth(this.held(operand, 0), isPlain));
    const [a, b] = parts;
    if ('YZ'.includes(op)) return withTruth(memory.ago(a), isPlain);
    return withTruth('OH'.includes(op) ? memory.since(a) : memory.since(b, a), isPlain);
  }
}
