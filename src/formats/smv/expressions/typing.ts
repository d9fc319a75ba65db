import { problem } from '../../../language/problem.ts';
import type { Span } from '../../../model/diagnostic.ts';
import { constantIn } from '../build.ts';
import type { Fault } from '../faults.ts';
import type { Node } from '../syntax.ts';
import {
  describeKind,
  type Row,
  type Scalar,
  type Symbolic,
  type Truth,
  type Value,
  type Whole,
} from '../values.ts';

export const ADVICE_ON_TRUTH = ' Write TRUE and FALSE for 1 and 0.';

export function mismatch(span: Span, what: string, ...values: Value[]): Error {
  return problem('type', span, `${what} cannot take ${values.map(describeKind).join(' and ')}.`);
}

/** For a set, a value of the type of its elements. */
export function elementOfSet(value: Value): Scalar | Row {
  return value.kind === 'set' ? value.sample : value;
}

function isEnumerable(value: Value): value is Whole | Symbolic {
  return value.kind === 'integer' || value.kind === 'symbolic';
}

export function isAlike(a: Value, b: Value): boolean {
  if (a.kind === 'word') return b.kind === 'word' && a.width === b.width && a.isSigned === b.isSigned;
  return a.kind === b.kind || (isEnumerable(a) && isEnumerable(b));
}

/** A value of the type that they have in common. */
export function sampleOf(span: Span, values: readonly Value[]): Scalar {
  const samples = values.map(elementOfSet);
  const odd = samples.find((sample) => sample.kind === 'array' || !isAlike(samples[0], sample));
  if (odd) throw problem('type', span, `This mixes ${describeKind(samples[0])} with ${describeKind(odd)}.`);
  const symbolic = samples.find((sample) => sample.kind === 'symbolic');
  if (!symbolic) return samples[0] as Scalar;
  return {
    ...symbolic,
    hasNumbers: samples.some((sample) => sample.kind !== 'symbolic' || sample.hasNumbers),
  };
}

export function hasBounds(value: Value, { low, high }: { low: number; high: number }): value is Value & Row {
  return value.kind === 'array' && value.low === low && value.high === high;
}

export function asTruth(span: Span, value: Value): Truth & { fault?: Fault } {
  if (value.kind === 'boolean') return value;
  const advice = value.kind === 'integer' ? ADVICE_ON_TRUTH : '';
  throw problem('type', span, `This must be a boolean, but it is ${describeKind(value)}.${advice}`);
}

/** Undefined unless it is a constant whole number. */
export function numberIn(value: Value): number | undefined {
  return value.kind === 'integer' && !value.fault ? constantIn(value.expr) : undefined;
}

export function wholeNumber({ span }: Node, value: Value): number {
  const number = numberIn(value);
  if (number === undefined) throw problem('type', span, 'This must be a constant whole number.');
  return number;
}

/** Throws unless they, or their elements if they are sets, can be compared. */
export function checkComparable(span: Span, what: string, a: Value, b: Value): void {
  const [one, other] = [a, b].map(elementOfSet);
  const isNameBesideNumber =
    [one, other].some((value) => value.kind === 'symbolic' && !value.hasNumbers) &&
    [one, other].some(({ kind }) => kind === 'integer');
  if (one.kind === 'array' || !isAlike(one, other) || isNameBesideNumber) {
    throw mismatch(span, what, one, other);
  }
}

export function checkRange(span: Span, min: number, max: number): void {
  if (min > max) throw problem('type', span, `The range ${min}..${max} is empty.`);
}
