import type { Expr, Term } from '../../model/expr.ts';
import { describeType, type EnumType, type QuantityType, type ScalarType } from '../../model/types.ts';

export type Type = ScalarType | { kind: 'array'; element: Type; length: number };

export interface Scalar {
  kind: 'scalar';
  type: ScalarType;
  expr: Expr;
}

export interface Quantity {
  kind: 'quantity';
  type: QuantityType;
  term: Term;
}

export interface List {
  kind: 'list';
  elements: Typed[];
}

/** A checked expression. */
export type Typed = Scalar | Quantity | List;

/** The type of a rate, a sum or a product: only these landmarks are common to all quantities. */
const ANY_QUANTITY: QuantityType = {
  kind: 'quantity',
  landmarks: ['-inf', '0', 'inf'],
  intervals: [null, null, null],
  saturating: false,
};

export function scalar(type: ScalarType, expr: Expr): Scalar {
  return { kind: 'scalar', type, expr };
}

export function quantity(term: Term, type = ANY_QUANTITY): Quantity {
  return { kind: 'quantity', type, term };
}

export function typeOf(value: Typed): Type {
  if (value.kind !== 'list') return value.type;
  return { kind: 'array', element: typeOf(value.elements[0]), length: value.elements.length };
}

export function leavesOf(value: Typed): (Scalar | Quantity)[] {
  return value.kind === 'list' ? value.elements.flatMap(leavesOf) : [value];
}

export function isNumeric(type: Type): boolean {
  return type.kind === 'int' || type.kind === 'range';
}

/** Enums with the same values in the same order are one type, named or not. */
export function areCompatible(a: Type, b: Type): boolean {
  if (a === b || (isNumeric(a) && isNumeric(b))) return true;
  if (a.kind === 'array' && b.kind === 'array') {
    return a.length === b.length && areCompatible(a.element, b.element);
  }
  if (a.kind === 'enum' && b.kind === 'enum') return haveSameValues(a, b);
  return a.kind === b.kind;
}

function haveSameValues(a: EnumType, b: EnumType): boolean {
  return a.values.length === b.values.length && a.values.every((value, i) => value === b.values[i]);
}

export function writeType(type: Type): string {
  let lengths = '';
  let element = type;
  for (; element.kind === 'array'; element = element.element) lengths += `[${element.length}]`;
  return describeType(element) + lengths;
}

/** The type as it fits into "… is ___". */
export function describeKind(type: Type): string {
  switch (type.kind) {
    case 'bool':
      return 'true or false';
    case 'int':
    case 'range':
      return 'a number';
    case 'enum':
      return `one of ${type.name ?? `{${type.values.slice(0, 8).join(', ')}${type.values.length > 8 ? ', …' : ''}}`}`;
    case 'quantity':
      return 'a quantity';
    case 'array':
      return `an array of ${type.length}, each ${describeKind(type.element)}`;
  }
}
