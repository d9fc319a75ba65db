import { problem } from '../../../language/problem.ts';
import type { Bounds } from '../../../model/types.ts';
import type { Cursor } from './cursor.ts';

const GREATEST = 2 ** 31 - 1;

/** Takes the number token at the cursor. */
export function parseDigits(cursor: Cursor): number {
  if (cursor.peek().kind !== 'number') throw cursor.missing('a whole number');
  const token = cursor.take();
  if (Number(token.text) > GREATEST) {
    throw problem('type', token, `No whole number is greater than ${GREATEST}.`);
  }
  return Number(token.text);
}

export function parseInteger(cursor: Cursor): number {
  if (cursor.accept('-')) return 0 - parseDigits(cursor);
  cursor.accept('+');
  return parseDigits(cursor);
}

/** The bounds of an operator of CTL: `1..3`. */
export function parseSubrange(cursor: Cursor): Bounds {
  const min = parseInteger(cursor);
  cursor.expect('..');
  return { min, max: parseInteger(cursor) };
}

/** The bounds of an operator of LTL, if they are there: `[1, 3]` or `[1, +oo)`. */
export function parseInterval(cursor: Cursor): Bounds | undefined {
  if (!cursor.accept('[')) return undefined;
  const min = parseInteger(cursor);
  cursor.expect(',');
  const max = cursor.accept('+oo') ? Infinity : parseInteger(cursor);
  cursor.expect(max === Infinity ? ')' : ']');
  return { min, max };
}
