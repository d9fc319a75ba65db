import type { Span } from '../../model/diagnostic.ts';
import type { Model } from './models.ts';

// The part of JavaScript's expressions that a model can hold.

export type Value = boolean | number | string;

export interface Variable {
  name: string;
  /** Absent for a global one. */
  model?: Model;
  /** Where it is first mentioned. */
  span: Span;
}

export const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='] as const;
export const ARITHMETIC = ['+', '-', '*', '%', 'min', 'max', 'abs', 'negate'] as const;
export type Operator = (typeof COMPARISONS | typeof ARITHMETIC)[number] | '!' | '&&' | '||' | '?';

export type Term =
  | { operator: 'value'; value: Value }
  | { operator: 'variable'; variable: Variable }
  | { operator: Operator; operands: Term[] };

/** They are made at once, so each term reads the values before any of them. */
export type Assignments = Map<Variable, Term>;

const MEANINGS: Record<Operator, (...operands: Value[]) => Value> = {
  '==': (a, b) => (typeof a === typeof b ? a === b : Number(a) === Number(b)),
  '!=': (a, b) => !MEANINGS['=='](a, b),
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '+': (a, b) => (typeof a === 'string' || typeof b === 'string' ? `${a}${b}` : Number(a) + Number(b)),
  '-': (a, b) => Number(a) - Number(b),
  '*': (a, b) => Number(a) * Number(b),
  '%': (a, b) => Number(a) % Number(b),
  min: (a, b) => Math.min(Number(a), Number(b)),
  max: (a, b) => Math.max(Number(a), Number(b)),
  abs: (a) => Math.abs(Number(a)),
  negate: (a) => -Number(a),
  '!': (a) => !a,
  '&&': (a, b) => a && b,
  '||': (a, b) => a || b,
  '?': (test, a, b) => (test ? a : b),
};

export function isAmong<T extends string>(operators: readonly T[], operator: string): operator is T {
  return (operators as readonly string[]).includes(operator);
}

export function literal(value: Value): Term {
  return { operator: 'value', value };
}

export function reading(variable: Variable): Term {
  return { operator: 'variable', variable };
}

export function valueIn(term: Term | undefined): Value | undefined {
  return term?.operator === 'value' ? term.value : undefined;
}

/** Works out at once whatever does not depend on a variable. */
export function apply(operator: Operator, ...operands: Term[]): Term {
  const values = operands.map(valueIn);
  if (values.every((value) => value !== undefined)) return literal(MEANINGS[operator](...values));
  const [first] = values;
  if (first !== undefined && operator === '?') return operands[first ? 1 : 2];
  if (first !== undefined && operator === '&&') return operands[first ? 1 : 0];
  if (first !== undefined && operator === '||') return operands[first ? 0 : 1];
  return { operator, operands };
}

export function substitute(term: Term, known: ReadonlyMap<Variable, Term>): Term {
  if (term.operator === 'value') return term;
  if (term.operator === 'variable') return known.get(term.variable) ?? term;
  return apply(term.operator, ...term.operands.map((operand) => substitute(operand, known)));
}

export function partsOf(term: Term): Term[] {
  return 'operands' in term ? [term, ...term.operands.flatMap(partsOf)] : [term];
}

export function variablesIn(term: Term): Variable[] {
  return partsOf(term).flatMap((part) => (part.operator === 'variable' ? [part.variable] : []));
}
