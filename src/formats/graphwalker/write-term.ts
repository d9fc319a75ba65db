import type { Operator, Term, Value, Variable } from './terms.ts';

export interface Spelling {
  variable: (variable: Variable) => string;
  value: (value: Value) => string;
}

/** From the loosest to the tightest. Whatever is not here needs no brackets. */
const LEVELS: Operator[][] = [
  ['?'],
  ['||'],
  ['&&'],
  ['==', '!=', '<', '<=', '>', '>='],
  ['+', '-'],
  ['*', '%'],
  ['!', 'negate'],
];

function levelOf({ operator }: Term): number {
  const level = LEVELS.findIndex((operators) => operators.includes(operator as Operator));
  return level < 0 ? LEVELS.length : level;
}

export function writeTerm(term: Term, spelling: Spelling): string {
  if (term.operator === 'value') return spelling.value(term.value);
  if (term.operator === 'variable') return spelling.variable(term.variable);
  const { operator, operands } = term;
  if (levelOf(term) === LEVELS.length) {
    return `${operator}(${operands.map((operand) => writeTerm(operand, spelling)).join(', ')})`;
  }
  const chains = ['||', '&&', '+', '-', '*'].includes(operator);
  const [a, b, c] = operands.map((operand, i) => {
    const margin = levelOf(operand) - levelOf(term);
    const text = writeTerm(operand, spelling);
    return margin > 0 || (margin === 0 && i === 0 && chains) ? text : `(${text})`;
  });
  if (operator === '?') return `${a} ? ${b} : ${c}`;
  if (operator === '!' || operator === 'negate') return `${operator === '!' ? '!' : '-'}${a}`;
  return `${a} ${operator} ${b}`;
}
