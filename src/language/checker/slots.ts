import type { Slot, Turn } from '../../model/model.ts';
import { keyOf } from '../../model/queries.ts';
import { LIMITS, pastLimit } from '../limits.ts';
import type { Name } from '../syntax/tree.ts';
import { isScalarType, type Type, type Typed } from './typed.ts';

/** Remembered, because a type that is built from named types may be exponentially larger than its text. */
const extents = new WeakMap<Type, { slots: number; depth: number }>();

export function extentOf(type: Type): { slots: number; depth: number } {
  if (isScalarType(type)) return { slots: 1, depth: 0 };
  if (!extents.has(type)) {
    const parts = type.kind === 'array' ? [type.element] : type.fields.map((field) => field.type);
    const times = type.kind === 'array' ? type.length : 1;
    extents.set(type, {
      slots: parts.reduce((sum, part) => sum + times * extentOf(part).slots, 0),
      depth: 1 + parts.reduce((most, part) => Math.max(most, extentOf(part).depth), 0),
    });
  }
  return extents.get(type)!;
}

/** Splits a variable or parameter into one slot per element and field, and gives the whole as a value. */
export function intoSlots(
  { text, span }: Name,
  type: Type,
  slotsInUse: number,
  addSlot: (slot: Slot) => Typed,
): Typed {
  if (slotsInUse + extentOf(type).slots > LIMITS.variables) {
    throw pastLimit(span, LIMITS.variables, 'variables and array elements');
  }
  function split(part: Type, turns: Turn[]): Typed {
    if (part.kind === 'array') {
      const { element, length, over } = part;
      const elements = Array.from({ length }, (_, position) =>
        split(element, [...turns, { position, over }]),
      );
      return { kind: 'list', elements, over };
    }
    if (part.kind === 'record') {
      const elements = part.fields.map((field) => split(field.type, [...turns, { field: field.name }]));
      return { kind: 'list', elements, fields: part.fields.map(({ name }) => name) };
    }
    return addSlot({
      name: text + turns.map((turn) => ('field' in turn ? `.${turn.field}` : `[${keyOf(turn)}]`)).join(''),
      base: text + turns.map((turn) => ('field' in turn ? `.${turn.field}` : '')).join(''),
      indices: turns.flatMap((turn) => ('field' in turn ? [] : turn.position)),
      within: turns.length > 0 ? { whole: text, turns } : undefined,
      type: part,
      span,
    });
  }
  return split(type, []);
}
