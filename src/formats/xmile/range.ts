/** Bounds on a number, both included. They are what signs are derived from. */
export interface Range {
  min: number;
  max: number;
}

export const ANY: Range = { min: -Infinity, max: Infinity };
export const NON_NEGATIVE: Range = { min: 0, max: Infinity };
export const ZERO: Range = { min: 0, max: 0 };

/** Numbers that agree this closely, relative to their size, may differ by rounding alone. */
export const ROUNDING = 1e-10;

export function spanning(...values: number[]): Range {
  // Adding 0 turns -0 into 0.
  const [min, max] = [Math.min(...values) + 0, Math.max(...values) + 0];
  return min < Infinity && max > -Infinity ? { min, max } : ANY;
}

export function hull(a: Range, b: Range): Range {
  return spanning(a.min, a.max, b.min, b.max);
}

export function isPoint({ min, max }: Range): boolean {
  return min === max;
}

export function isZero({ min, max }: Range): boolean {
  return min === 0 && max === 0;
}

export function excludesZero({ min, max }: Range): boolean {
  return min > 0 || max < 0;
}

/** Whether it keeps to one side of 0, which it may touch. */
export function hasOneSign(range: Range): boolean {
  return (range.min >= 0 || range.max <= 0) && !isZero(range);
}

export function negated({ min, max }: Range): Range {
  return spanning(-min, -max);
}

export function sum(a: Range, b: Range): Range {
  const bound = (x: number, y: number, outward: number): number => {
    const noise = ROUNDING * Math.abs(x);
    const isLostInRounding = x + y !== 0 && Math.abs(x + y) < noise;
    return isLostInRounding ? outward * noise : x + y;
  };
  return spanning(bound(a.min, b.min, -1), bound(a.max, b.max, 1));
}

export function difference(a: Range, b: Range): Range {
  return sum(a, negated(b));
}

export function product(a: Range, b: Range): Range {
  const times = (x: number, y: number): number => (x === 0 || y === 0 ? 0 : x * y);
  return spanning(times(a.min, b.min), times(a.min, b.max), times(a.max, b.min), times(a.max, b.max));
}

/** Wherever it is defined. */
export function quotient(a: Range, b: Range): Range {
  if (!hasOneSign(b)) return ANY;
  if (isPoint(b)) return spanning(a.min / b.min, a.max / b.min);
  const side = b.max > 0 ? 1 : -1;
  return product(a, spanning(side / Math.abs(b.min), side / Math.abs(b.max)));
}

export function larger(a: Range, b: Range): Range {
  return spanning(Math.max(a.min, b.min), Math.max(a.max, b.max));
}

export function smaller(a: Range, b: Range): Range {
  return negated(larger(negated(a), negated(b)));
}

export function magnitude(range: Range): Range {
  return larger(ZERO, larger(range, negated(range)));
}
