import { ANY, NON_NEGATIVE, type Range, spanning } from './range.ts';

/** A strictly monotonic function of one argument. */
export interface Curve {
  at: (x: number) => number;
  slope: number;
  domain: Range;
  /** The arguments at which its value is worth a landmark. */
  marks: number[];
}

const UNIT = spanning(-1, 1);

function rising(at: Curve['at'], domain: Range, marks: number[]): Curve {
  return { at, slope: 1, domain, marks };
}

/** A power too small for a float is still above 0. */
function exponential(base: number): Curve {
  const at = (x: number): number => (Number.isFinite(x) ? Math.max(base ** x, Number.MIN_VALUE) : base ** x);
  return { at, slope: Math.sign(base - 1), domain: ANY, marks: [-Infinity, 0, Infinity] };
}

export const CURVES = new Map<string, Curve>([
  ['exp', exponential(Math.E)],
  ['ln', rising(Math.log, NON_NEGATIVE, [0, 1, Infinity])],
  ['log10', rising(Math.log10, NON_NEGATIVE, [0, 1, Infinity])],
  ['sqrt', rising(Math.sqrt, NON_NEGATIVE, [0, Infinity])],
  ['sinh', rising(Math.sinh, ANY, [-Infinity, 0, Infinity])],
  ['tanh', rising(Math.tanh, ANY, [0])],
  ['arctan', rising(Math.atan, ANY, [0])],
  ['arcsin', rising(Math.asin, UNIT, [0])],
  ['arccos', { at: Math.acos, slope: -1, domain: UNIT, marks: [1] }],
]);

/** A power as a curve of the one operand that varies, if it is monotonic for the values which that takes. */
export function curveOfPower(base: Range, exponent: Range): { curve: Curve; operand: 0 | 1 } | undefined {
  if (base.min === base.max) {
    return base.min > 0 && base.min !== 1 ? { curve: exponential(base.min), operand: 1 } : undefined;
  }
  const power = exponent.min;
  if (power !== exponent.max || power === 0) return undefined;
  const at = (x: number): number => x ** power;
  if (power % 2 === 1) return { curve: rising(at, ANY, [-Infinity, 0, Infinity]), operand: 0 };
  // A fractional power of a negative number is undefined.
  if (base.min < 0 && Number.isInteger(power)) return undefined;
  return { curve: { at, slope: Math.sign(power), domain: NON_NEGATIVE, marks: [0, Infinity] }, operand: 0 };
}

export function rangeOfCurve({ at, domain }: Curve, argument: Range): Range {
  const [min, max] = [Math.max(argument.min, domain.min), Math.min(argument.max, domain.max)];
  return min <= max ? spanning(at(min), at(max)) : ANY;
}
