import type { Variable } from '../../model/model.ts';
import { isInfinite, isLandmark, numberOf } from '../../model/quantity.ts';
import { keyOf, wholeOf } from '../../model/queries.ts';
import { type QuantityType, type ScalarType, valueOf } from '../../model/types.ts';
import type { Scope } from '../checker/scope.ts';
import { writeName } from '../syntax/lexer.ts';

// The names and values of a checked model as source text.

type Written = Pick<Variable, 'base' | 'within' | 'result'>;

/** A member of a part has a dot in its name, but so may a name in backticks. */
export function pathOf(scope: Scope, name: string): string[] {
  const part = name.includes('.') ? scope.find('value', name.split('.', 1)[0]) : undefined;
  if (part?.kind !== 'part') return [name];
  return [part.name.text, ...pathOf(part.members, name.slice(part.name.text.length + 1))];
}

export function writePath(scope: Scope, name: string): string {
  return pathOf(scope, name).map(writeName).join('.');
}

/** A result is written as a member of its call. */
function writeWhole(scope: Scope, slot: Written): string {
  const whole = wholeOf(slot);
  if (!slot.result) return writePath(scope, whole);
  const dot = slot.base.length - slot.result.base.length - 1;
  return `${writePath(scope, whole.slice(0, dot))}.${writeName(whole.slice(dot + 1))}`;
}

export function writeSlot(scope: Scope, slot: Written): string {
  const turns = (slot.within?.turns ?? []).map((turn) => {
    if ('field' in turn) return `.${writeName(turn.field)}`;
    const key = keyOf(turn);
    return `[${typeof key === 'string' ? writeName(key) : key}]`;
  });
  return writeWhole(scope, slot) + turns.join('');
}

/** Without its indices, as `refine` names it. */
export function writeBase(scope: Scope, { within, ...slot }: Written): string {
  const turns = within?.turns.filter((turn) => 'field' in turn) ?? [];
  return writeSlot(scope, { ...slot, within: within && { ...within, turns } });
}

export function writeValue(type: ScalarType, code: number): string {
  const value = valueOf(type, code);
  const isNumeral = type.kind === 'quantity' && !Number.isNaN(numberOf(String(value)));
  return typeof value === 'string' && !isNumeral ? writeName(value) : String(value);
}

/** The comparisons that put a quantity at a landmark or in an interval. An infinite end goes without saying. */
export function writeMagnitude(subject: string, type: QuantityType, code: number): string[] {
  if (isLandmark(code) || type.intervals[code >> 1] !== null) {
    return [`${subject} == ${writeValue(type, code)}`];
  }
  return [code - 1, code + 1]
    .filter((end) => !isInfinite(type, end))
    .map((end) => `${subject} ${end < code ? '>' : '<'} ${writeValue(type, end)}`);
}
