import { parseDuration } from '../syntax/durations.ts';
import { parseFragment } from '../syntax/parse.ts';
import type { Duration, ParsedFile, Transition } from '../syntax/tree.ts';
import { clausePlace, type ListPlace } from './clauses.ts';
import { replace, sourceOf, type TextEdit, tokenAfter } from './text.ts';

/** Both are source text. */
export interface DurationText {
  amount: string;
  unit: string;
}

export function afterPlace(file: ParsedFile, { event, target }: Transition): ListPlace {
  return clausePlace(file, 'after', (event?.at(-1) ?? target).span.end);
}

/** Only a guard can hold for a time. */
export function heldPlace(file: ParsedFile, { guard }: Transition): ListPlace | undefined {
  return guard && clausePlace(file, 'for', guard.span.end);
}

export function textOfDuration(file: ParsedFile, { amount }: Duration): DurationText {
  return { amount: sourceOf(file, amount), unit: tokenAfter(file, amount).text };
}

/** Throws a `Problem` if it is no duration. */
export function changeDuration(file: ParsedFile, old: Duration, { amount, unit }: DurationText): TextEdit[] {
  parseFragment(`${amount} ${unit}`, parseDuration);
  return [replace(old.amount, amount), replace(tokenAfter(file, old.amount), unit)];
}
