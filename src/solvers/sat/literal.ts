/** Twice the variable, plus one when negated. Variables count from 0. */
export type Lit = number;

export const NO_LITERAL = -1;
export const NO_VARIABLE = -1;

export function literal(variable: number, negated = false): Lit {
  return 2 * variable + (negated ? 1 : 0);
}

export function negate(lit: Lit): Lit {
  return lit ^ 1;
}

export function variableOf(lit: Lit): number {
  return lit >> 1;
}
