import type { Span } from '../../model/diagnostic.ts';
import type { Table } from './table.ts';

// A stock-and-flow model with its names resolved, its modules flattened and its delays written out.

/** `text` is how the file has it. */
export type Formula = { text: string } & (
  | { kind: 'number'; value: number }
  | { kind: 'variable'; variable: Variable }
  | { kind: 'operation'; name: string; operands: Formula[] }
  | { kind: 'table'; table: Table; operands: [Formula] }
  | { kind: 'unknown'; reason: string }
);

export type FormulaOf<Kind> = Extract<Formula, { kind: Kind }>;

export interface Variable {
  /** In the translation. */
  name: string;
  /** Of its equation. */
  span: Span;
  /** For a stock, its first value. */
  formula: Formula;
  /** Only a stock has one: its inflows less its outflows. */
  rate?: Formula;
  inflows: Variable[];
  outflows: Variable[];
  isOutput: boolean;
  isNonNegativeStock: boolean;
  /** Some tools give a variable a second equation, for its first value alone. */
  startsApart: boolean;
  position?: { x: number; y: number };
}

export interface System {
  variables: Variable[];
  startTime?: number;
}

/** `reason` completes "…, because". */
export function unknown(text: string, reason: string): Formula {
  return { kind: 'unknown', reason, text };
}

export function literal(value: number): Formula {
  return { kind: 'number', value, text: String(value) };
}

export function reference(variable: Variable): Formula {
  return { kind: 'variable', variable, text: variable.name };
}

export function operation(name: string, operands: Formula[], text: string): Formula {
  return { kind: 'operation', name, operands, text };
}

export function infix(left: Formula, name: string, right: Formula): Formula {
  const [first, second] = [left, right].map(({ kind, text }) => (kind === 'operation' ? `(${text})` : text));
  return operation(name, [left, right], `${first} ${name} ${second}`);
}

export function newVariable(name: string, span: Span, formula: Formula): Variable {
  const traits = { isOutput: false, isNonNegativeStock: false, startsApart: false };
  return { name, span, formula, inflows: [], outflows: [], ...traits };
}

/** What a formula reads. After the start, what is inside INIT no longer has a say. */
export function variablesIn(formula: Formula, when: 'start' | 'later'): Variable[] {
  if (formula.kind === 'variable') return [formula.variable];
  if (!('operands' in formula)) return [];
  if (when === 'later' && formula.kind === 'operation' && formula.name === 'init') return [];
  return formula.operands.flatMap((operand) => variablesIn(operand, when));
}

/** The roots and all that they need, each after what it needs, except where that goes round in a circle. */
export function inOrder(roots: readonly Variable[], needsOf: (variable: Variable) => Variable[]): Variable[] {
  const order: Variable[] = [];
  const seen = new Set<Variable>();
  const stack: { variable?: Variable; needs: Variable[] }[] = [{ needs: roots.toReversed() }];
  while (stack.length > 0) {
    const { variable, needs } = stack.at(-1)!;
    const next = needs.pop();
    if (!next) {
      stack.pop();
      if (variable) order.push(variable);
    } else if (!seen.has(next)) {
      seen.add(next);
      stack.push({ variable: next, needs: [...needsOf(next)] });
    }
  }
  return order;
}
