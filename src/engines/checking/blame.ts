import { holds, type Valuation } from '../../model/evaluate.ts';
import type { Formula } from '../../model/formula.ts';
import type { Model } from '../../model/model.ts';
import type { Reference } from '../../model/reference.ts';
import type { Run } from './completion.ts';
import { readsStep } from './inquiry.ts';
import { isPast, temporalPartsOf } from './linear.ts';

/** The part of a property that does not have the truth that it should, and the state in which it does not. */
export interface Blame {
  formula: Formula;
  step: number;
  /** The truth that it has. */
  truth: boolean;
}

/** Evaluates LTL on one run, with the reference evaluator and apart from any engine. */
export class RunEvaluator {
  /** The step of the run at each position. A lasso is written out until the past repeats too. */
  private readonly positions: number[];
  /** The position that follows the last. */
  private readonly back?: number;
  private readonly model: Model;
  private readonly valuations: Valuation[];
  private readonly known = [new Map<Formula, boolean[]>(), new Map<Formula, boolean[]>()];

  constructor(reference: Reference, { steps, loop }: Run, formula: Formula) {
    this.model = reference.model;
    this.valuations = steps.map(({ state }, i) => reference.valuation(state, undefined, steps[i + 1]?.state));
    this.positions = [...steps.keys()];
    if (loop === undefined) return;
    this.positions.pop();
    const round = this.positions.slice(loop);
    for (const { op } of temporalPartsOf(formula)) if (isPast(op)) this.positions.push(...round);
    this.back = this.positions.length - round.length;
  }

  /** Whether the run is enough to show that truth. Of a finite one, the future is unknown. */
  shows(formula: Formula, truth: boolean, position = 0): boolean {
    return this.column(formula, truth)[position];
  }

  /** Follows the reason for a truth that the run shows, as far as there is just one. */
  blame(formula: Formula, truth: boolean, position: number): Blame {
    const { op, operands } = formula;
    const here = { formula, truth, step: this.positions[position] };
    const wanted = (i: number): boolean => (op === '!' || (op === '->' && i === 0) ? !truth : truth);
    const firstFrom = (operand: Formula): number =>
      this.column(operand, truth).indexOf(true, Math.min(position, this.back ?? position));
    let reason: [operand: number, position: number] | undefined;
    if (op === '!' || (op === '->' && !truth)) reason = [operands.length - 1, position];
    else if ((op === '&&' && !truth) || (op === '||' && truth)) {
      reason = [operands.findIndex((operand) => this.shows(operand, truth, position)), position];
    } else if (op === 'X') reason = [0, position + 1 < this.positions.length ? position + 1 : this.back!];
    else if (op === (truth ? 'F' : 'G') || op === (truth ? 'EF' : 'AG')) reason = [0, firstFrom(operands[0])];
    const isShown = reason && reason[0] >= 0 && this.shows(operands[reason[0]], wanted(reason[0]), reason[1]);
    return isShown ? this.blame(operands[reason![0]], wanted(reason![0]), reason![1]) : here;
  }

  private column(formula: Formula, truth: boolean): boolean[] {
    const known = this.known[Number(truth)];
    if (!known.has(formula)) known.set(formula, this.evaluate(formula, truth));
    return known.get(formula)!;
  }

  private evaluate({ op, operands, expr }: Formula, truth: boolean): boolean[] {
    const { positions } = this;
    if (expr) {
      const needsStep = readsStep(this.model, expr);
      const values = this.valuations.map(
        (valuation) => (valuation.next !== undefined || !needsStep) && holds(expr, valuation) === truth,
      );
      return positions.map((step) => values[step]);
    }
    if (op === '!') return this.column(operands[0], !truth);
    if (op === '==' || op === '!=') {
      const areEqual = (op === '==') === truth;
      return positions.map((_, at) =>
        [true, false].some(
          (first) => this.shows(operands[0], first, at) && this.shows(operands[1], first === areEqual, at),
        ),
      );
    }
    const columns = operands.map((operand, i) =>
      this.column(operand, op === '->' && i === 0 ? !truth : truth),
    );
    if (!/^[A-Z]/.test(op)) {
      return positions.map((_, at) =>
        columns[(op === '&&') === truth ? 'every' : 'some']((column) => column[at]),
      );
    }
    // On one run, only what CTL says of every state or of some state can be told.
    return this.temporal(op.at(-1)!, columns, truth);
  }

  private temporal(op: string, columns: readonly boolean[][], truth: boolean): boolean[] {
    const { back } = this;
    const goal = columns.at(-1)!;
    if (op === 'X') return [...goal.slice(1), back !== undefined && goal[back]];
    if (op === 'Y' || op === 'Z') return [(op === 'Z') === truth, ...goal.slice(0, -1)];
    const isEventual = 'FUOS'.includes(op) === truth;
    const step = (at: number, rest: boolean): boolean => {
      const meanwhile = columns.length === 2 ? columns[0][at] : isEventual;
      return isEventual ? goal[at] || (meanwhile && rest) : goal[at] && (meanwhile || rest);
    };
    const result = goal.map(() => !isEventual);
    if (isPast(op)) goal.forEach((_, at) => (result[at] = step(at, result[at - 1] ?? !isEventual)));
    for (let pass = isPast(op) ? 2 : 0; pass < 2; pass++) {
      for (let at = goal.length - 1; at >= 0; at--) {
        result[at] = step(at, result[at + 1] ?? (back !== undefined && result[back]));
      }
    }
    return result;
  }
}
