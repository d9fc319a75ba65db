import { curveOfPower, CURVES } from './curves.ts';
import { constraintOfCurve, constraintsOfTable } from './monotone.ts';
import { boundsOf, OPERATIONS } from './operations.ts';
import { comparison, type Quantity, when } from './quantity.ts';
import { difference, excludesZero, hasOneSign, isPoint, isZero, type Range } from './range.ts';
import type { Signs } from './signs.ts';
import { type Formula, type FormulaOf, literal, operation, type Variable } from './system.ts';
import { stretchesOf } from './table.ts';

/** What the translation of one variable needs from that of the whole model. */
export interface Workspace {
  signs: Signs;
  quantityOf: (variable: Variable) => Quantity;
  /** The constant that stands for a number, as the language has arithmetic only on quantities. */
  constantFor: (value: number) => Quantity;
  /** A new quantity, yet to be defined, for a part of an equation. */
  addPart: (formula: Formula) => Quantity;
  report: (quantity: Quantity, formula: Formula, reason: string) => void;
}

const BINDING = { sum: 0, product: 1 } as const;

/** Turns formulas into constraints that hold wherever the formulas do. */
export class Equations {
  private readonly space: Workspace;

  constructor(space: Workspace) {
    this.space = space;
  }

  define(target: Quantity, written: Formula): void {
    const formula = this.simplified(written);
    const state = (constraint: string): void => void target.constraints.push(when([], constraint));
    if (this.isConstant(formula)) return state(`constant(${target.name})`);
    if (formula.kind === 'unknown') return this.space.report(target, formula, formula.reason);
    if (formula.kind === 'number') return this.space.report(target, formula, 'it is too large a number');
    if (formula.kind === 'table') return this.defineByTable(target, formula);
    if (formula.kind === 'variable') return state(`${target.name} == ${this.term(formula)}`);

    const { name, operands } = formula;
    if (name === '*' || this.isDivision(formula)) {
      const { above, below } = this.factorsOf(formula);
      const write = (factor: Formula): string => this.term(factor, BINDING.product);
      const dividend = above.length === 1 ? this.term(above[0]) : above.map(write).join(' * ');
      return state(`${[target.name, ...below.map(write)].join(' * ')} == ${dividend}`);
    }
    if (['+', '-', 'negate'].includes(name)) return state(`${target.name} == ${this.term(formula)}`);
    if (['min', 'max', 'abs'].includes(name)) {
      return state(`${target.name} == ${this.choice(target, formula)}`);
    }

    const power = name === '^' ? curveOfPower(this.always(operands[0]), this.always(operands[1])) : undefined;
    const curve = power?.curve ?? CURVES.get(name);
    if (curve) {
      target.constraints.push(constraintOfCurve(this.quantity(operands[power?.operand ?? 0]), target, curve));
    } else if (name === '^' && this.always(operands[1]).min === 2 && isPoint(this.always(operands[1]))) {
      const base = this.quantity(operands[0]).name;
      state(`${target.name} == ${base} * ${base}`);
    } else this.space.report(target, formula, OPERATIONS.get(name)!.doubt!);
  }

  /** Qualitative arithmetic, in which any other part is a quantity of its own. */
  term(written: Formula, binding: number = BINDING.sum): string {
    const formula = this.simplified(written);
    if (formula.kind !== 'variable' && isZero(this.always(formula))) return '0';
    // The sign of a sum of constants is known here, and would not be there.
    if (formula.kind !== 'operation' || this.isConstant(formula)) return this.quantity(formula).name;
    const { name, operands } = formula;
    const [left, right] = operands;
    if (name === '*') return operands.map((operand) => this.term(operand, BINDING.product)).join(' * ');
    if (!['+', '-', 'negate'].includes(name)) return this.quantity(formula).name;
    const text =
      name === 'negate'
        ? `-${this.term(left, BINDING.product)}`
        : `${this.term(left)} ${name} ${this.term(right, BINDING.product)}`;
    return binding > BINDING.sum ? `(${text})` : text;
  }

  /** The rate of a stock names each of its flows, also where all are constant. */
  netFlow(formula: Formula): string {
    if (formula.kind !== 'operation' || !['+', '-'].includes(formula.name)) return this.term(formula);
    const [earlier, last] = [
      this.netFlow(formula.operands[0]),
      this.term(formula.operands[1], BINDING.product),
    ];
    return earlier === '0' && formula.name === '-' ? `-${last}` : `${earlier} ${formula.name} ${last}`;
  }

  quantity(written: Formula): Quantity {
    const formula = this.simplified(written);
    if (formula.kind === 'variable') return this.space.quantityOf(formula.variable);
    if (formula.kind === 'number' && Number.isFinite(formula.value)) {
      return this.space.constantFor(formula.value);
    }
    const part = this.space.addPart(formula);
    this.define(part, formula);
    return part;
  }

  private always(formula: Formula): Range {
    return boundsOf(formula, this.space.signs.always);
  }

  private atStart(formula: Formula): Range {
    return boundsOf(formula, this.space.signs.start);
  }

  private isConstant(formula: Formula): boolean {
    return isPoint(this.always(formula)) || (formula.kind === 'operation' && formula.name === 'init');
  }

  /** Takes the branch of a choice that always goes the same way. */
  private simplified(formula: Formula): Formula {
    if (formula.kind !== 'operation') return formula;
    const { name, operands, text } = formula;
    const [a, b, c] = operands;
    if (name === 'negate' && a.kind === 'number') return literal(-a.value);
    if (!['if', 'safediv', 'abs', 'min', 'max'].includes(name)) return formula;
    const [first, second] = operands.slice(0, name === 'if' ? 1 : 2).map((operand) => this.always(operand));
    if (name === 'if') {
      return excludesZero(first) || isZero(first) ? this.simplified(isZero(first) ? c : b) : formula;
    }
    if (name === 'safediv') return excludesZero(second) ? operation('/', [a, b], text) : formula;
    if (name === 'abs') {
      if (!hasOneSign(first)) return formula;
      return this.simplified(first.min >= 0 ? a : operation('negate', [a], text));
    }
    if (first.min >= second.max) return this.simplified(name === 'max' ? a : b);
    return first.max <= second.min ? this.simplified(name === 'max' ? b : a) : formula;
  }

  /** A divisor that keeps its sign may yet reach 0, but the model is undefined from there on. */
  private isDivision({ name, operands: [, divisor] }: FormulaOf<'operation'>): boolean {
    return name === '/' && hasOneSign(this.always(divisor)) && !isZero(this.atStart(divisor));
  }

  private factorsOf(formula: Formula): { above: Formula[]; below: Formula[] } {
    const isSplit = formula.kind === 'operation' && (formula.name === '*' || this.isDivision(formula));
    if (!isSplit) return { above: [formula], below: [] };
    const [left, right] = formula.operands.map((operand) => this.factorsOf(operand));
    const [above, below] = formula.name === '*' ? [right.above, right.below] : [right.below, right.above];
    return { above: [...left.above, ...above], below: [...left.below, ...below] };
  }

  /** MIN, MAX and ABS are continuous, so a condition on their operands says all. */
  private choice(target: Quantity, { name, operands }: FormulaOf<'operation'>): string {
    const [left, right = literal(0)] = operands;
    const [a, b] = [left, right].map((side) => (isZero(this.always(side)) ? '0' : this.quantity(side).name));
    if (a !== '0' && b !== '0') {
      target.initially.push(...comparison(a, b, difference(this.atStart(left), this.atStart(right))));
    }
    return `(${a} ${name === 'min' ? '<' : '>'} ${b} ? ${a} : ${name === 'abs' ? `-${a}` : b})`;
  }

  private defineByTable(target: Quantity, formula: FormulaOf<'table'>): void {
    const { table, operands } = formula;
    if (table.type === 'discrete') {
      return this.space.report(target, formula, 'its graphical function has steps');
    }
    const { min, max } = this.always(operands[0]);
    const stretches = stretchesOf(table, { min: min >= 0 ? 0 : -Infinity, max: max <= 0 ? 0 : Infinity });
    if ([1, -1].every((slope) => stretches.some((stretch) => stretch.slope === slope))) {
      return this.space.report(target, formula, 'its graphical function both rises and falls');
    }
    const constraints = constraintsOfTable(this.quantity(operands[0]), target, table, stretches);
    constraints.forEach((constraint) => target.constraints.push(constraint));
  }
}
