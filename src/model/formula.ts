import type { Span } from './diagnostic.ts';
import type { Expr } from './expr.ts';
import type { Bounds } from './types.ts';

export const CONNECTIVES = ['!', '&&', '||', '->', '==', '!='];

/**
 * `op` is `atom`, a connective, an operator of LTL (`X F G U R Y Z O H S T`) or of CTL (`AG`, `EU` …),
 * `MIN` or `MAX` for the length of paths from one set to another, or `compassion`.
 */
export interface Formula {
  op: string;
  operands: Formula[];
  /** Present wherever there is no temporal operator within. It, and not the operands, gives the meaning. */
  expr?: Expr;
  /** In steps, for a bounded operator. */
  bounds?: Bounds;
  span: Span;
}

/** The formula and all its parts down to those without temporal operators, in reading order. */
export function partsOf(formula: Formula): Formula[] {
  return formula.expr ? [formula] : [formula, ...formula.operands.flatMap(partsOf)];
}

export function exprsIn(formula: Formula): Expr[] {
  return partsOf(formula).flatMap(({ expr }) => expr ?? []);
}

/** Every part, those within conditions included. */
export function everyPartOf(formula: Formula): Formula[] {
  return [formula, ...formula.operands.flatMap(everyPartOf)];
}

export function withExprs(formula: Formula, change: (expr: Expr) => Expr): Formula {
  const operands = formula.operands.map((operand) => withExprs(operand, change));
  return { ...formula, operands, expr: formula.expr && change(formula.expr) };
}
