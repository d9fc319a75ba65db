import type { Bounds } from '../model/types.ts';
import { widthFor } from './words.ts';

/** The circuit inputs that hold one value, highest bit first. Only a range with negatives has a sign bit. Z3 has one variable in their place. */
export interface Field extends Bounds {
  inputs: number[];
}

export function bitsNeeded({ min, max }: Bounds): number {
  return widthFor(BigInt(min), BigInt(max)) - (min < 0 ? 0 : 1);
}

function toBits({ inputs }: Field, code: number): boolean[] {
  return inputs.map((_, i) => Math.floor(code / 2 ** (inputs.length - 1 - i)) % 2 !== 0);
}

export function fromBits({ min }: Field, bits: readonly boolean[]): number {
  return bits.reduce((code, bit, i) => 2 * code + (bit ? (i === 0 && min < 0 ? -1 : 1) : 0), 0);
}

export function inputsOf(fields: readonly Field[]): number[] {
  return joined(fields.map((field) => field.inputs));
}

export function bitsOf(fields: readonly Field[], codes: readonly number[]): boolean[] {
  return joined(fields.map((field, i) => toBits(field, codes[i])));
}

/** `flat` takes ten times as long, and this is done for every step. */
function joined<T>(lists: T[][]): T[] {
  const all: T[] = [];
  for (const list of lists) for (const item of list) all.push(item);
  return all;
}

/** A non-empty set of assignments that can be narrowed: a BDD, or a SAT problem with its assumptions. */
export interface Narrowing {
  /** Keeps the assignments that come first by these bits, taken in order, and says which bits those have. */
  keepFirst(inputs: number[], preferred: boolean[]): boolean[];
  /** Keeps the assignments with exactly these bits, unless there are none. */
  keepOnly(inputs: number[], bits: boolean[]): boolean;
}

/**
 * Gives each field in turn the first of its favourites that is still possible, or else its smallest value
 * that is not negative, or else its largest. The result depends on the set alone, not on the solver.
 */
export function chooseCodes(
  set: Narrowing,
  fields: readonly Field[],
  favourites: readonly number[][] = [],
): number[] {
  return fields.map((field, i) => {
    const { inputs } = field;
    const favourite = favourites[i]?.find((code) => set.keepOnly(inputs, toBits(field, code)));
    if (favourite !== undefined) return favourite;
    const isNegative = field.min < 0 && !set.keepOnly([inputs[0]], [false]);
    const preferred = inputs.map(() => isNegative);
    return fromBits(field, set.keepFirst(inputs, preferred));
  });
}
