import { listOf } from '../../model/wording.ts';
import { PART_WIDTH, type SignalType } from '../smv/signals.ts';
import { type Column, readingOf, type Row } from './columns.ts';

// Values as NuSMV spells them.

type WordType = SignalType & { kind: 'word' };

const WORD = /^(-?)0([us]?)([bodh])(\d*)_([\da-f][\da-f_]*)$/i;
const DIGITS: Record<string, { pattern: RegExp; prefix: string }> = {
  b: { pattern: /^[01]+$/, prefix: '0b' },
  o: { pattern: /^[0-7]+$/, prefix: '0o' },
  d: { pattern: /^\d+$/, prefix: '' },
  h: { pattern: /^[\da-f]+$/, prefix: '0x' },
};

export function spell(column: Column, row: Row): string {
  const [{ type }, value] = [column, readingOf(column, row)];
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (type.kind !== 'word') return String(value);
  return String(value).replace(/\d/, `0${type.isSigned ? 's' : 'u'}d${type.width}_$&`);
}

function wordIn(text: string, { width, isSigned }: WordType): bigint | undefined {
  const [, minus, sign, base, size, written] = WORD.exec(text.toLowerCase()) ?? [];
  if (!written || (sign === 's') !== isSigned || Number(size || width) !== width) return undefined;
  const digits = written.replaceAll('_', '');
  if (!DIGITS[base].pattern.test(digits)) return undefined;
  const bits = BigInt(DIGITS[base].prefix + digits);
  // Only a decimal has a sign of its own. In the other bases the digits are the bits.
  const value = minus
    ? -bits
    : isSigned && base !== 'd' && bits >> BigInt(width) === 0n
      ? BigInt.asIntN(width, bits)
      : bits;
  return value === (isSigned ? BigInt.asIntN(width, value) : BigInt.asUintN(width, value))
    ? value
    : undefined;
}

/** A code for each of the column's ids, or undefined if the value is not of its type. */
export function codesIn(text: string, { type, ids }: Column): number[] | undefined {
  if (type.kind === 'word') {
    const value = wordIn(text, type);
    if (value === undefined) return undefined;
    const from = (i: number): bigint => value >> BigInt(i * PART_WIDTH);
    return ids.map((_, i) => Number(i === ids.length - 1 ? from(i) : BigInt.asUintN(PART_WIDTH, from(i))));
  }
  if (type.kind === 'range') {
    return /^-?\d+$/.test(text) && type.min <= Number(text) && Number(text) <= type.max
      ? [Number(text) + 0]
      : undefined;
  }
  // Before version 2.5, NuSMV wrote booleans as 0 and 1.
  const code =
    type.kind === 'enum'
      ? type.members.map(String).indexOf(text)
      : ['FALSE', 'TRUE', '0', '1'].indexOf(text.toUpperCase()) % 2;
  return code < 0 ? undefined : [code];
}

export function describeValues(type: SignalType): string {
  switch (type.kind) {
    case 'boolean':
      return 'TRUE or FALSE';
    case 'range':
      return `a number in ${type.min}..${type.max}`;
    case 'enum':
      return listOf(type.members.map(String), 'or');
    case 'word':
      return `${type.isSigned ? 'a signed' : 'an unsigned'} word[${type.width}]`;
  }
}
