import type { Slot, Turn } from '../../model/model.ts';
import { keyOf } from '../../model/queries.ts';
import { withCommas } from '../../model/wording.ts';
import { LIMITS } from '../limits.ts';
import { problem } from '../problem.ts';
import type { Name } from '../syntax/tree.ts';
import type { Type, Typed } from './typed.ts';

function countSlots(type: Type): number {
  if (type.kind === 'array') return type.length * countSlots(type.element);
  return type.kind === 'record' ? type.fields.reduce((sum, field) => sum + countSlots(field.type), 0) : 1;
}

/** Splits a variable or parameter into one slot per element and field, and gives the whole as a value. */
export function intoSlots(
  { text, span }: Name,
  type: Type,
  slotsInUse: number,
  addSlot: (slot: Slot) => Typed,
): Typed {
  if (slotsInUse + countSlots(type) > LIMITS.variables) {
    const limit = withCommas(LIMITS.variables);
    throw problem('limit', span, `This passes the limit of ${limit} variables and array elements.`);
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
