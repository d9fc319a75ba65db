export interface EnumType {
  kind: 'enum';
  name?: string;
  values: string[];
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
  { kind: 'bool' } | { kind: 'range'; min: number; max: number } | { kind: 'int' } | EnumType | QuantityType;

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

/** Booleans are 0 and 1, and an enum's values are their positions. */
export function boundsOf(type: ScalarType): Bounds {
  switch (type.kind) {
    case 'bool':
      return { min: 0, max: 1 };
    case 'range':
      return type;
    case 'enum':
      return { min: 0, max: type.values.length - 1 };
    case 'int':
    case 'quantity':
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

export function fits(type: ScalarType, code: number): boolean {
  const { min, max } = boundsOf(type);
  return Number.isInteger(code) && min <= code && code <= max;
}

/** False, the first enum value, or the number nearest to zero. */
export function plainestCode(type: ScalarType): number {
  const { min, max } = boundsOf(type);
  return Math.min(Math.max(0, min), max);
}

export function valueOf(type: ScalarType, code: number): Value {
  if (type.kind === 'bool') return code === 1;
  return type.kind === 'enum' ? type.values[code] : code;
}

export function codeOf(type: ScalarType, value: Value): number {
  return type.kind === 'enum' ? type.values.indexOf(String(value)) : Number(value);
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
