import { LIMITS, pastLimit } from '../../../language/limits.ts';
import type { Span } from '../../../model/diagnostic.ts';
import type { Bounds } from '../../../model/types.ts';
import { MOST_LISTED_NUMBERS, type Value } from '../values.ts';

/** Numbers that mix with names are listed one by one. */
export function checkListable(span: Span, { min, max }: Bounds): void {
  if (max - min < MOST_LISTED_NUMBERS) return;
  throw pastLimit(span, MOST_LISTED_NUMBERS, 'numbers that are taken one by one');
}

/** The depth of a value that is made from these. */
export function depthAbove(span: Span, parts: readonly Value[]): number {
  const depth = 1 + parts.reduce((most, part) => Math.max(most, part.depth ?? 0), 0);
  if (depth <= LIMITS.nesting) return depth;
  throw pastLimit(span, LIMITS.nesting, 'sets or arrays that build on each other');
}
