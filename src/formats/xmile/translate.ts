import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { listOf, quoted } from '../../model/wording.ts';
import { excerpt } from '../excerpt.ts';
import { Equations } from './equations.ts';
import { checkLimit } from './limits.ts';
import { type Names } from './names.ts';
import { boundsOf } from './operations.ts';
import { comparison, Quantity, when } from './quantity.ts';
import { isPoint, spanning } from './range.ts';
import type { Signs } from './signs.ts';
import { type Formula, type System, type Variable, variablesIn } from './system.ts';
import { rounded } from './table.ts';

/** The quantities that stand for a system, with a warning for each that is left unconstrained. */
export class Translation {
  readonly warnings: Diagnostic[] = [];
  /** Whether some quantity may jump in a way that the constraints do not tell. */
  hasJumps = false;
  private readonly signs: Signs;
  private readonly names: Names;
  private readonly own = new Map<Variable, Quantity>();
  private readonly written: Quantity[] = [];
  private readonly numbers = new Map<number, Quantity>();
  private readonly readers = new Map<Variable, number>();

  constructor({ variables }: System, signs: Signs, names: Names) {
    this.signs = signs;
    this.names = names;
    for (const variable of variables) {
      const { name, rate, formula, isOutput } = variable;
      const quantity = new Quantity(
        name,
        signs.always.values.get(variable)!,
        signs.start.values.get(variable)!,
      );
      quantity.isOutput = isOutput;
      this.own.set(variable, quantity);
      for (const read of variablesIn(rate ?? formula, 'later')) {
        this.readers.set(read, (this.readers.get(read) ?? 0) + 1);
      }
    }
    const rankOf = (variable: Variable): number =>
      variable.isOutput ? 0 : isPoint(signs.always.values.get(variable)!) ? 2 : 1;
    for (const variable of variables.toSorted((a, b) => rankOf(a) - rankOf(b))) this.translate(variable);
  }

  /** Stocks first, and constants last. */
  get quantities(): Quantity[] {
    return [...this.written, ...this.numbers.values()];
  }

  private translate(variable: Variable): void {
    const { formula, rate } = variable;
    const quantity = this.own.get(variable)!;
    this.written.push(quantity);
    const equations = new Equations({
      signs: this.signs,
      quantityOf: (other) => this.own.get(other)!,
      constantFor: (value) => this.constantFor(value),
      addPart: (part) => this.addPart(variable, part),
      report: (target, part, reason) => this.report(variable, target, part, reason),
    });
    if (rate) return this.translateStock(variable, rate, equations);

    if (formula.text.trim()) quantity.comments.push(this.describe(formula));
    const holders = this.signs.holders.get(variable)!;
    // What only its own stock reads is dealt with by that stock's saturating.
    if (holders.length === 0 || this.readers.get(variable) === 1) return equations.define(quantity, formula);

    const filled = holders.map((stock) => `${this.own.get(stock)!.name} > 0`);
    quantity.constraints.push(when(filled, `${quantity.name} == ${equations.term(formula)}`));
    const stocks = listOf(
      holders.map(({ name }) => quoted(excerpt(name))),
      'or',
    );
    quantity.comments.push(`Unconstrained while ${stocks} is empty.`);
    this.warn(
      variable,
      `${quoted(excerpt(variable.name))} has no clear sign while ${stocks} is empty, because a non-negative stock holds its flows back. It is left unconstrained there.`,
    );
  }

  private translateStock(stock: Variable, rate: Formula, equations: Equations): void {
    const quantity = this.own.get(stock)!;
    const { start, saturating } = this.signs;
    quantity.isSaturating = saturating.has(stock);
    if (stock.formula.text.trim()) quantity.comments.push(`Starts at ${excerpt(stock.formula.text)}`);
    const first = start.values.get(stock)!;
    if (!isPoint(first) && first.min <= 0 && first.max >= 0) {
      const why = stock.formula.kind === 'unknown' ? `, because ${stock.formula.reason}` : '';
      quantity.comments.push(`Its first value has no clear sign${why}.`);
      const message = `The first value of ${quoted(excerpt(stock.name))} has no clear sign${why}. It is left open.`;
      this.warnings.push(warning('no-clear-sign', stock.span, message));
    }
    const change = `rate(${quantity.name})`;
    quantity.constraints.push(when([], `${change} == ${equations.netFlow(rate)}`));
    quantity.initially.push(...comparison(change, '0', boundsOf(rate, start)));
  }

  /** The equation, with its value where that is constant and not plain to see. */
  private describe(formula: Formula): string {
    const bounds = boundsOf(formula, this.signs.always);
    const isWorkedOut = isPoint(bounds) && Number(formula.text) !== bounds.min;
    return `= ${excerpt(formula.text)}${isWorkedOut ? ` = ${rounded(bounds.min)}` : ''}`;
  }

  private addPart(owner: Variable, formula: Formula): Quantity {
    const { always, start } = this.signs;
    const name = this.names.claim(`${owner.name}_part`);
    const part = new Quantity(name, boundsOf(formula, always), boundsOf(formula, start));
    if (formula.text.trim()) part.comments.push(this.describe(formula));
    checkLimit('quantities', this.written.push(part) + this.numbers.size, owner.span);
    return part;
  }

  private constantFor(value: number): Quantity {
    if (!this.numbers.has(value)) {
      const constant = new Quantity(String(value), spanning(value), spanning(value));
      constant.constraints.push(when([], `constant(${constant.name})`));
      this.numbers.set(value, constant);
    }
    return this.numbers.get(value)!;
  }

  private report(owner: Variable, target: Quantity, formula: Formula, reason: string): void {
    const name = quoted(excerpt(owner.name));
    const text = excerpt(formula.text);
    const subject = target === this.own.get(owner) || !text ? name : `In ${name}, ${quoted(text)}`;
    target.comments.push(`No clear sign, because ${reason}.`);
    this.warn(owner, `${subject} has no clear sign, because ${reason}. It is left unconstrained.`);
  }

  private warn({ span }: Variable, message: string): void {
    this.hasJumps = true;
    this.warnings.push(warning('no-clear-sign', span, message));
  }
}
