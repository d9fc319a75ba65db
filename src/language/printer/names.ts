import type { Slot } from '../../model/model.ts';
import { type ScalarType, valueOf } from '../../model/types.ts';
import type { Scope } from '../checker/scope.ts';
import { writeName } from '../syntax/lexer.ts';

// The names and values of a checked model as source text.

/** A member of a part has a dot in its name, but so may a name in backticks. */
export function writePath(scope: Scope, name: string): string {
  const part = name.includes('.') ? scope.find('value', name.split('.', 1)[0]) : undefined;
  if (part?.kind !== 'part') return writeName(name);
  return `${writeName(part.name.text)}.${writePath(part.members, name.slice(part.name.text.length + 1))}`;
}

export function writeSlot(scope: Scope, { base, indices }: Pick<Slot, 'base' | 'indices'>): string {
  return writePath(scope, base) + indices.map((index) => `[${index}]`).join('');
}

export function writeValue(type: ScalarType, code: number): string {
  const value = valueOf(type, code);
  return typeof value === 'string' ? writeName(value) : String(value);
}
