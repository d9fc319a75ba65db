import { pastLimit } from '../../language/limits.ts';
import { problem } from '../../language/problem.ts';
import type { Span } from '../../model/diagnostic.ts';
import { constant } from '../../model/expr.ts';
import { countOf } from '../../model/wording.ts';
import { bigConstant } from './build.ts';
import type { Node } from './syntax.ts';
import { type Word, wrapped } from './values.ts';

const WIDEST = 4096;
const BASES = {
  b: { prefix: '0b', bits: 1 },
  o: { prefix: '0o', bits: 3 },
  h: { prefix: '0x', bits: 4 },
  d: { prefix: '', bits: 0 },
};

export function checkedWidth(span: Span, width: number): number {
  if (width < 1) throw problem('type', span, 'A word needs at least one bit.');
  if (width > WIDEST) throw pastLimit(span, WIDEST, 'bits in a word');
  return width;
}

/** As in `0ub4_1010`. Undefined if the text is no such constant. */
export function readWord(
  text: string,
): { value: bigint; width: number; isSigned: boolean; isDecimal: boolean } | undefined {
  const [, sign, base, size, written] = /^0([us]?)([bodh])(\d*)_([\da-f_]+)$/i.exec(text) ?? [];
  if (!written) return undefined;
  const { prefix, bits } = BASES[base.toLowerCase() as 'b'];
  const digits = written.replaceAll('_', '');
  const radix = bits === 0 ? 10 : 2 ** bits;
  if (digits === '' || Array.from(digits).some((digit) => Number.parseInt(digit, 16) >= radix)) {
    return undefined;
  }
  return {
    value: BigInt(prefix + digits),
    width: size ? Number(size) : bits * digits.length,
    isSigned: sign === 's',
    isDecimal: bits === 0,
  };
}

export function wordConstant({ text, span }: Node): Word {
  const word = readWord(text!);
  if (!word) throw problem('syntax', span, 'This word has a digit that its base lacks.');
  const { value, width, isSigned, isDecimal } = word;
  if (isDecimal && /d_/i.test(text!)) {
    throw problem('syntax', span, 'A decimal word needs its width, as in 0ud8_5.');
  }
  const limit = 1n << BigInt(checkedWidth(span, width));
  if (isSigned && isDecimal ? 2n * value > limit : value >= limit) {
    throw tooWide(span, width);
  }
  return wrapped(bigConstant(value), width, isSigned);
}

/** For `uwconst` and `swconst`. Either takes a negative number as its two's complement. */
export function wordOfNumber(span: Span, value: number, width: number, isSigned: boolean): Word {
  const half = 2 ** (checkedWidth(span, width) - 1);
  if (value < -half || value >= (isSigned ? half : 2 * half)) throw tooWide(span, width);
  return wrapped(constant(value), width, isSigned);
}

function tooWide(span: Span, width: number): Error {
  return problem('type', span, `This does not fit in ${countOf(width, 'bit')}.`);
}
