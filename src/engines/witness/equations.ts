import { byEffect, type Law } from '../../encoding/qualitative/laws.ts';
import { differenceOf, type Tuple, tuplesOf } from '../../encoding/qualitative/terms.ts';
import type { Expr, Term } from '../../model/expr.ts';
import { numberOf } from '../../model/quantity.ts';
import type { QuantityType } from '../../model/types.ts';
import type { Sample } from './sample.ts';

/** A number in a numeric state: twice a quantity's id for its value, and one more for its rate. */
export type Cell = number;

export function valueCell(id: number): Cell {
  return 2 * id;
}

export function rateCell(id: number): Cell {
  return 2 * id + 1;
}

/** A law in numbers. */
export interface Equation {
  cells: Cell[];
  /** Undefined if it cannot be solved for that cell. */
  solverFor: (cell: Cell) => (() => void) | undefined;
  isMet: () => boolean;
}

export interface Setting {
  sample: Sample;
  cells: Float64Array;
  /** The cells before a jump, for laws that are its effects. */
  previous?: Float64Array;
  types: ReadonlyMap<number, QuantityType>;
  holds: (condition: Expr) => boolean;
}

const TOLERANCE = 1e-5;

function isClose(a: number, b: number): boolean {
  return Math.abs(a - b) <= TOLERANCE * (1 + Math.abs(a) + Math.abs(b));
}

/** The laws that are active, as equations over the cells. */
export class Equations {
  private readonly setting: Setting;

  constructor(setting: Setting) {
    this.setting = setting;
  }

  of(laws: readonly Law[]): Equation[] {
    const active = laws.filter(({ conditions }) => conditions.every(this.setting.holds));
    const single = active.filter(({ node }) => node.operands.length === 2 && !node.op.startsWith('P'));
    return [
      ...single.map((law) => (law.node.op.startsWith('M') ? this.monotone(law) : this.comparison(law))),
      ...byEffect(active, 'P').map((group) => this.proportional(group)),
    ];
  }

  private comparison({ node }: Law): Equation {
    const [left, right] = node.operands;
    const difference = differenceOf(node);
    const keepsItsTuples = tuplesOf(node).every(
      (tuple) =>
        isClose(this.valueOf(left, tuple), this.valueOf(right, tuple)) ||
        !Number.isFinite(this.valueOf(left, tuple)),
    );
    const isMet = (): boolean => {
      const [a, b] = [this.valueOf(left), this.valueOf(right)];
      if (isClose(a, b)) return keepsItsTuples && (node.op === '==' || node.op.includes('=') || a !== b);
      return node.op === '!=' || node.op.startsWith(a < b ? '<' : '>');
    };
    return {
      cells: this.cellsIn(difference),
      isMet,
      solverFor: (cell) => (node.op === '==' ? () => this.invert(difference, 0, cell) : undefined),
    };
  }

  private monotone(law: Law): Equation {
    const { sample } = this.setting;
    const [cause, effect] = law.node.operands;
    const sign = law.node.op === 'M+' ? 1 : -1;
    const pointAt = (tuple?: Tuple): [number, number] => [
      sign * this.valueOf(cause, tuple),
      this.valueOf(effect, tuple),
    ];
    const points = tuplesOf(law.node)
      .map(pointAt)
      .filter((point) => point.every(Number.isFinite));
    if (points.length > 0 && !sample.functions.has(law)) {
      sample.functions.set(law, sample.risingThrough(points));
    }
    return {
      cells: [...this.cellsIn(cause), ...this.cellsIn(effect)],
      isMet: () => {
        if (!sample.functions.has(law)) sample.functions.set(law, sample.risingThrough([pointAt()]));
        return isClose(sample.functions.get(law)!.at(pointAt()[0]), this.valueOf(effect));
      },
      solverFor: (cell) => {
        const f = sample.functions.get(law);
        if (!f) return undefined;
        if (this.cellsIn(effect).includes(cell)) {
          return () => this.invert(effect, f.at(sign * this.valueOf(cause)), cell);
        }
        return () => this.invert(cause, sign * f.inverse(this.valueOf(effect)), cell);
      },
    };
  }

  /** A weighted sum of the causes, with one offset for each set of them that is active together. */
  private proportional(group: readonly Law[]): Equation {
    const { sample } = this.setting;
    const [, effect] = group[0].node.operands;
    const key = group.map(({ span }) => span.start).join() + JSON.stringify(effect);
    const total = (tupleOf: (law: Law) => Tuple | undefined = () => undefined): number =>
      group.reduce(
        (sum, law) =>
          sum +
          (law.node.op === 'P+' ? 1 : -1) *
            sample.weightOf(law) *
            this.valueOf(law.node.operands[0], tupleOf(law)),
        0,
      );
    const firstTuple = ({ node }: Law): Tuple => tuplesOf(node)[0];
    const anchor = group.every(firstTuple)
      ? this.valueOf(effect, firstTuple(group[0])) - total(firstTuple)
      : NaN;
    if (Number.isFinite(anchor)) sample.offsets.set(key, anchor);
    return {
      cells: [...group.flatMap(({ node }) => this.cellsIn(node.operands[0])), ...this.cellsIn(effect)],
      isMet: () => {
        if (!sample.offsets.has(key)) sample.offsets.set(key, this.valueOf(effect) - total());
        return isClose(sample.offsets.get(key)! + total(), this.valueOf(effect));
      },
      solverFor: (cell) => {
        const offset = sample.offsets.get(key);
        return offset === undefined || !this.cellsIn(effect).includes(cell)
          ? undefined
          : () => this.invert(effect, offset + total(), cell);
      },
    };
  }

  private cellsIn(term: Term): Cell[] {
    if (term.kind === 'landmark') return [];
    if (term.kind === 'quantity') return this.setting.previous && !term.next ? [] : [valueCell(term.id)];
    if (term.kind === 'rate') {
      return term.operands[0].kind === 'quantity' ? [rateCell(term.operands[0].id)] : [];
    }
    return term.kind === 'either'
      ? this.cellsIn(this.branchOf(term))
      : term.operands.flatMap((operand) => this.cellsIn(operand));
  }

  private branchOf({ condition, operands }: Extract<Term, { kind: 'either' }>): Term {
    return operands[this.setting.holds(condition) ? 0 : 1];
  }

  /** The rate of anything but a quantity is not a number here, which no equation meets. */
  private valueOf(term: Term, at?: Tuple): number {
    const { cells, previous } = this.setting;
    switch (term.kind) {
      case 'quantity':
        return at
          ? this.landmark(at.get(term.id)!, term.id)
          : (previous && !term.next ? previous : cells)[valueCell(term.id)];
      case 'landmark':
        return this.landmark(term.name);
      case 'rate':
        return at ? 0 : term.operands[0].kind === 'quantity' ? cells[rateCell(term.operands[0].id)] : NaN;
      case 'negate':
        return -this.valueOf(term.operands[0], at);
      case 'either':
        return this.valueOf(this.branchOf(term), at);
      default: {
        const [a, b] = [this.valueOf(term.operands[0], at), this.valueOf(term.operands[1], at)];
        return term.kind === '+' ? a + b : term.kind === '-' ? a - b : a * b;
      }
    }
  }

  private landmark(name: string, id?: number): number {
    const { types, sample } = this.setting;
    if (!Number.isNaN(numberOf(name))) return numberOf(name);
    const owner = id ?? [...types.keys()].find((each) => types.get(each)!.landmarks.includes(name));
    return owner === undefined
      ? NaN
      : sample.landmarks.get(owner)![types.get(owner)!.landmarks.indexOf(name)];
  }

  /** Sets the cell, which is in the term once, so that the term has the value. */
  private invert(term: Term, value: number, cell: Cell): void {
    if (term.kind === 'negate') return this.invert(term.operands[0], -value, cell);
    if (term.kind === 'either') return this.invert(this.branchOf(term), value, cell);
    if (term.kind === 'quantity' || term.kind === 'rate' || term.kind === 'landmark') {
      return void (this.setting.cells[cell] = value);
    }
    const side = this.cellsIn(term.operands[0]).includes(cell) ? 0 : 1;
    const other = this.valueOf(term.operands[1 - side]);
    const rest =
      term.kind === '*'
        ? value / other
        : term.kind === '+'
          ? value - other
          : side === 0
            ? value + other
            : other - value;
    return this.invert(term.operands[side], rest, cell);
  }
}

/**
 * Orders the equations so that each gives one new cell. Where none can, `assume` settles the next unknown cell.
 * The steps have been taken once when they are returned.
 */
export function causalOrder(
  equations: readonly Equation[],
  unknown: Set<Cell>,
  assume: (cell: Cell) => void,
): (() => void)[] {
  const steps: (() => void)[] = [];
  const unused = new Set(equations);
  while (unknown.size > 0) {
    const before = unknown.size;
    for (const equation of unused) {
      const open = equation.cells.filter((cell) => unknown.has(cell));
      const solve = open.length === 1 ? equation.solverFor(open[0]) : undefined;
      if (!solve) continue;
      solve();
      steps.push(solve);
      unknown.delete(open[0]);
      unused.delete(equation);
    }
    if (unknown.size < before) continue;
    const [cell] = unknown;
    assume(cell);
    unknown.delete(cell);
  }
  return steps;
}
