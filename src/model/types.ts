export interface EnumType {
  kind: 'enum';
  name?: string;
  values: string[];
  /** The system makes these values, and a test knows them only by the order in which it got them. */
  isHandle?: true;
  /** What `refine` makes of each value in a concrete test. */
  refined?: Value[];
}

export interface QuantityType {
  kind: 'quantity';
  /** Quantities of one named type share their landmarks. */
  name?: string;
  landmarks: string[];
  /** The name, if any, of the open interval above each landmark. */
  intervals: (string | null)[];
  saturating: boolean;
}

export type ScalarType =
  | { kind: 'bool'; refined?: Value[] }
  | { kind: 'range'; min: number; max: number }
  | { kind: 'int' }
  | EnumType
  | QuantityType;

/** A value as people and exported tests see it. Inside the model every value is a number. */
export type Value = boolean | number | string;

export interface Bounds {
  min: number;
  max: number;
}

/** Some values of a type: listed, or all those between two bounds. */
export type Codes = number[] | Bounds;

export const BOOL: ScalarType = { kind: 'bool' };
export const INT: ScalarType = { kind: 'int' };

export function isFiniteType(type: ScalarType): boolean {
  return type.kind !== 'int' && type.kind !== 'quantity';
}

/** Booleans are 0 and 1, and an enum's values are their positions. A quantity's landmarks are even, and its intervals odd. */
export function boundsOf(type: ScalarType): Bounds {
  switch (type.kind) {
    case 'bool':
      return { min: 0, max: 1 };
    case 'range':
      return type;
    case 'enum':
      return { min: 0, max: type.values.length - 1 };
    case 'quantity':
      return { min: 0, max: 2 * type.landmarks.length - 2 };
    case 'int':
      return { min: -Infinity, max: Infinity };
  }
}

export function sizeOf(type: ScalarType): number {
  const { min, max } = boundsOf(type);
  return max - min + 1;
}

export function countCodes(codes: Codes): number {
  return Array.isArray(codes) ? codes.length : codes.max - codes.min + 1;
}

export function includes(codes: Codes, code: number): boolean {
  return Array.isArray(codes) ? codes.includes(code) : codes.min <= code && code <= codes.max;
}

export function hullOf(codes: Codes): Bounds {
  return Array.isArray(codes) ? { min: codes[0], max: codes.at(-1)! } : codes;
}

/** For some codes and others that include them. Counting would not tell two endless ranges apart. */
export function areFewer(part: Codes, whole: Codes): boolean {
  if (Array.isArray(part) || Array.isArray(whole)) return countCodes(part) < countCodes(whole);
  return part.min > whole.min || part.max < whole.max;
}

export function fits(type: ScalarType, code: number): boolean {
  const { min, max } = boundsOf(type);
  return Number.isSafeInteger(code) && min <= code && code <= max;
}

/** False, the first enum value, or the number nearest to zero. */
export function plainestCode(type: ScalarType): number {
  const { min, max } = boundsOf(type);
  return Math.min(Math.max(0, min), max);
}

export function valueOf(type: ScalarType, code: number): Value {
  if ('refined' in type && type.refined) return type.refined[code];
  if (type.kind === 'bool') return code === 1;
  if (type.kind === 'quantity') return magnitudeName(type, code);
  return type.kind === 'enum' ? type.values[code] : code;
}

function magnitudeName({ landmarks, intervals }: QuantityType, code: number): string {
  const below = code >> 1;
  if (code % 2 === 0) return landmarks[below];
  // An interval that a new landmark has split keeps its name only as a whole.
  const name = intervals[below];
  const isWhole = name !== null && intervals.indexOf(name) === intervals.lastIndexOf(name);
  return isWhole ? name : `${landmarks[below]}..${landmarks[below + 1]}`;
}

export function everyCode(type: ScalarType): number[] {
  return Array.from({ length: sizeOf(type) }, (_, offset) => boundsOf(type).min + offset);
}

export function codeOf(type: ScalarType, value: Value): number {
  if (type.kind === 'quantity') return everyCode(type).findIndex((code) => valueOf(type, code) === value);
  return type.kind === 'enum' ? type.values.indexOf(String(value)) : Number(value);
}

/** The value of a finite or whole-number type that is written so, if there is one. */
export function valueFrom(type: ScalarType, text: string): Value | undefined {
  if (type.kind === 'bool' || type.kind === 'enum') {
    return everyCode(type)
      .map((code) => valueOf(type, code))
      .find((value) => String(value) === text);
  }
  return text.trim() !== '' && fits(type, Number(text)) ? Number(text) : undefined;
}

export function describeType(type: ScalarType): string {
  switch (type.kind) {
    case 'bool':
    case 'int':
      return type.kind;
    case 'range':
      return `${type.min}..${type.max}`;
    case 'enum':
      return type.name ?? `{${type.values.join(', ')}}`;
    case 'quantity':
      return type.name ?? `quantity(${type.landmarks.join(', ')})`;
  }
}
