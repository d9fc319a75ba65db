import { groupBy } from '../../model/group-by.ts';
import type { Slot, Turn, Variable } from '../../model/model.ts';
import { isHandle, keyOf, wholeOf } from '../../model/queries.ts';
import type { ScalarType, Value } from '../../model/types.ts';

// How the scalar parts of a model become the values that cross the adapter.

/** Without a type, a scalar is any text. An array over a type is keyed by that type's values. */
export type Shape =
  { kind: 'scalar'; type?: ScalarType } | { kind: 'array'; element: Shape; over?: ScalarType } | RecordShape;

export interface RecordShape {
  kind: 'record';
  /** The words of a name for it. */
  title: string;
  fields: { name: string; shape: Shape; isOptional: boolean }[];
}

export type Literal = Value | Literal[] | { handle: string } | { entries: [Literal, Literal][] };

export type Index = Extract<Turn, { position: number }>;

export interface Part {
  turns: readonly Turn[];
  type: ScalarType;
  /** The outermost field that it is in may be missing. */
  isOptional?: boolean;
}

export function scalar(type?: ScalarType): Shape {
  return { kind: 'scalar', type };
}

export function indicesOf({ within, indices }: Slot): Index[] {
  return within?.turns.filter((turn) => 'position' in turn) ?? indices.map((position) => ({ position }));
}

/** The way from what a call returns to one of its results. */
export function turnsTo(variable: Variable): [{ field: string }, ...Turn[]] {
  const prefix = variable.name.length - variable.result!.name.length;
  return [{ field: wholeOf(variable).slice(prefix) }, ...(variable.within?.turns ?? [])];
}

export function shapeOf(parts: readonly Part[], title: string, depth = 0): Shape {
  const turn = parts[0].turns.at(depth);
  if (!turn) return scalar(parts[0].type);
  if ('position' in turn) {
    return { kind: 'array', element: shapeOf(parts, title, depth + 1), over: turn.over };
  }
  const nameOf = ({ turns }: Part): string => (turns[depth] as { field: string }).field;
  const fields = groupBy(parts, nameOf).map((group) => ({
    name: nameOf(group[0]),
    shape: shapeOf(group, `${title} ${nameOf(group[0])}`, depth + 1),
    isOptional: depth === 0 && group.every(({ isOptional }) => isOptional),
  }));
  return { kind: 'record', title, fields };
}

/** Every record in a shape, the inner ones first. */
export function recordsIn(shape: Shape): RecordShape[] {
  if (shape.kind === 'scalar') return [];
  if (shape.kind === 'array') return recordsIn(shape.element);
  return [...shape.fields.flatMap((field) => recordsIn(field.shape)), shape];
}

export function literalOf(type: ScalarType | undefined, value: Value): Literal {
  return type && isHandle(type) ? { handle: String(value) } : value;
}

export function keyLiteralOf(index: Index): Literal {
  return literalOf(index.over, keyOf(index));
}

/** The elements of one parameter as the array that they came from. One over handles has those that exist. */
export function nest(
  slots: readonly Slot[],
  values: Record<string, Value>,
  captured: readonly Value[],
  depth = 0,
): Literal {
  const indexOf = (slot: Slot): Index | undefined => indicesOf(slot).at(depth);
  const [first] = slots;
  if (!indexOf(first)) return literalOf(first.type, values[first.name]);
  const { over } = indexOf(first)!;
  const inner = (group: Slot[]): Literal => nest(group, values, captured, depth + 1);
  const groups = groupBy(slots, (slot) => indexOf(slot)!.position);
  if (!over) return groups.map(inner);
  const existing = groups.filter(([slot]) => !isHandle(over) || captured.includes(keyOf(indexOf(slot)!)));
  return { entries: existing.map((group) => [keyLiteralOf(indexOf(group[0])!), inner(group)]) };
}
