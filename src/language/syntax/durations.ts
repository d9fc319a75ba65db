import { listOf } from '../../model/wording.ts';
import { Cursor } from './cursor.ts';
import { parsePostfix } from './expressions.ts';
import { SECONDS_PER_UNIT } from './keywords.ts';
import type { Duration } from './tree.ts';

/** A number or a constant, and a unit. */
export function parseDuration(cursor: Cursor): Duration {
  if (cursor.peek().kind === 'symbol' && !cursor.at('(')) throw cursor.missing('a duration such as 10 s');
  const amount = cursor.nested(() => parsePostfix(cursor));
  return { amount, secondsPerUnit: parseUnit(cursor), span: cursor.since(amount) };
}

export function parseSeconds(cursor: Cursor): number {
  if (cursor.at('-')) throw cursor.missing('a duration that is not negative');
  return cursor.number('a duration such as 10 s') * parseUnit(cursor);
}

function parseUnit(cursor: Cursor): number {
  const seconds = SECONDS_PER_UNIT.get(cursor.peek().text);
  if (seconds === undefined) throw cursor.missing(`a unit (${listOf([...SECONDS_PER_UNIT.keys()], 'or')})`);
  cursor.take('keyword');
  return seconds;
}
