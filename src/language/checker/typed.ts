import type { Expr, Term } from '../../model/expr.ts';
import { describeType, type EnumType, type QuantityType, type ScalarType } from '../../model/types.ts';

export type Type =
  | ScalarType
  | { kind: 'array'; element: Type; length: number; over?: ScalarType }
  | { kind: 'record'; fields: { name: string; type: Type }[] };

export interface Scalar {
  kind: 'scalar';
  type: ScalarType;
  expr: Expr;
  /** For a state that holds others: their codes. It can only be compared. */
  inner?: number[];
}

export interface Quantity {
  kind: 'quantity';
  type: QuantityType;
  term: Term;
}

/** An array, or with `fields` a record. */
export interface List {
  kind: 'list';
  elements: Typed[];
  fields?: string[];
  /** The type whose values index it, if not the numbers from 0. */
  over?: ScalarType;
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
  const { elements, fields, over } = value;
  if (fields) {
    return { kind: 'record', fields: fields.map((name, i) => ({ name, type: typeOf(elements[i]) })) };
  }
  return { kind: 'array', element: typeOf(elements[0]), length: elements.length, over };
}

export function withLeaves(value: Typed, change: (leaf: Scalar | Quantity) => Typed): Typed {
  if (value.kind !== 'list') return change(value);
  return { ...value, elements: value.elements.map((element) => withLeaves(element, change)) };
}

export function isScalarType(type: Type): type is ScalarType {
  return type.kind !== 'array' && type.kind !== 'record';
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
  if (a.kind === 'record' && b.kind === 'record') {
    return (
      a.fields.length === b.fields.length &&
      a.fields.every(
        ({ name, type }, i) => name === b.fields[i].name && areCompatible(type, b.fields[i].type),
      )
    );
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
  for (; element.kind === 'array'; element = element.element) {
    lengths += `[${element.over ? describeType(element.over) : element.length}]`;
  }
  if (element.kind !== 'record') return describeType(element) + lengths;
  const fields = element.fields.map((field) => `${field.name}: ${writeType(field.type)}`);
  return `record { ${fields.join(', ')} }${lengths}`;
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
    case 'record':
      return `a record of ${type.fields.map(({ name }) => name).join(', ')}`;
    case 'array':
      return `an array of ${type.length}, each ${describeKind(type.element)}`;
  }
}
