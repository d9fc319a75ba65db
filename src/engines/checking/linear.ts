import type { Formula } from '../../model/formula.ts';

/** The single step that each bounded operator is made of. */
const STEPS: Record<string, string> = { F: 'X', G: 'X', U: 'X', O: 'Y', H: 'Z', S: 'Y' };

/** An LTL formula with each bounded operator written out in single steps. The new parts keep its span. */
export function withoutBounds(formula: Formula): Formula {
  if (formula.expr) return formula;
  const { op, bounds, span } = formula;
  const operands = formula.operands.map(withoutBounds);
  const node = (operator: string, ...parts: Formula[]): Formula => ({ op: operator, operands: parts, span });
  if (!bounds) return node(op, ...operands);

  const goal = operands.at(-1)!;
  const later = (rest: Formula): Formula =>
    operands.length === 2 ? node('&&', operands[0], node(STEPS[op], rest)) : node(STEPS[op], rest);
  const isOpen = bounds.max === Infinity;
  let result = isOpen ? node(op, ...operands) : goal;
  for (let step = isOpen ? bounds.min : bounds.max; step > bounds.min; step--) {
    result = node(op === 'G' || op === 'H' ? '&&' : '||', goal, later(result));
  }
  for (let step = 0; step < bounds.min; step++) result = later(result);
  return result;
}

export function isPast(op: string): boolean {
  return 'YZOHST'.includes(op);
}

/** Each part once, though written-out bounds share theirs. */
export function temporalPartsOf(formula: Formula): Formula[] {
  const parts = new Set([formula]);
  for (const part of parts) if (!part.expr) part.operands.forEach((operand) => parts.add(operand));
  return [...parts].filter(({ op }) => /^[A-Z]$/.test(op));
}
