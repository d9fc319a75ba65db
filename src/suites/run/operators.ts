type Operator = (...operands: number[]) => unknown;

/** The operators of a condition, as the exported TypeScript has them. */
export const OPERATORS: Record<string, Operator> = {
  '!': (a) => !a,
  '&&': (...all) => all.every(Boolean),
  '||': (...all) => all.some(Boolean),
  '?:': (condition, a, b) => (condition ? a : b),
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '+': (...all) => all.reduce((a, b) => a + b),
  '-': (a, ...rest) => (rest.length === 0 ? -a : rest.reduce((b, c) => b - c, a)),
  '*': (...all) => all.reduce((a, b) => a * b),
  '/': (a, b) => Math.trunc(a / b),
  '%': (a, b) => a % b,
  min: Math.min,
  max: Math.max,
};
