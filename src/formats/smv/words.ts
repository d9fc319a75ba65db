import { problem } from '../../language/problem.ts';
import type { Span } from '../../model/diagnostic.ts';
import { constant, type Expr, share } from '../../model/expr.ts';
import {
  bigConstant,
  bitsOf,
  calculation,
  choice,
  comparison,
  connection,
  constantIn,
  shiftedUp,
} from './build.ts';
import { faultAt, onlyInRuns } from './faults.ts';
import { absolute, divided, wholeNumber } from './operators.ts';
import type { Node } from './syntax.ts';
import { truth, type Value, whole, wholeConstant, type Word, wrapped } from './values.ts';

const WIDEST = 4096;
const BASES = {
  b: { prefix: '0b', bits: 1 },
  o: { prefix: '0o', bits: 3 },
  h: { prefix: '0x', bits: 4 },
  d: { prefix: '', bits: 0 },
};
const MODULAR = {
  '+': '+',
  '-': '-',
  '*': '*',
  '&': '&',
  '|': '|',
  xor: '^',
  min: 'min',
  max: 'max',
} as const;

export function checkedWidth(span: Span, width: number): number {
  if (width < 1 || width > WIDEST) throw problem('type', span, `A word has from 1 to ${WIDEST} bits.`);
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
  const limit = 1n << BigInt(checkedWidth(span, width));
  if (isSigned && isDecimal ? 2n * value > limit : value >= limit) {
    throw problem('type', span, `This does not fit in ${width} bits.`);
  }
  return wrapped(bigConstant(value), width, isSigned);
}

/** Undefined where the operator does not apply to these operands. */
export function onWords(node: Node, operands: Value[]): Value | undefined {
  const { op, span } = node;
  const [a, b] = operands;
  const argument = (index: number): number => wholeNumber(node.operands[index], operands[index]);
  if (op === 'word1' && a.kind === 'boolean') return wrapped(a.expr, 1, false);
  if (op === 'uwconst' || op === 'swconst') {
    return wrapped(constant(argument(0)), checkedWidth(span, argument(1)), op === 'swconst');
  }
  if (a.kind !== 'word') return undefined;
  const { expr, width, isSigned } = a;
  switch (op) {
    case 'extend':
      return { ...a, width: checkedWidth(span, width + checkedWidth(span, argument(1) + 1) - 1) };
    case 'resize':
      return resized(a, checkedWidth(span, argument(1)));
    case 'slice': {
      const [high, low] = [argument(1), argument(2)];
      if (low < 0 || high < low || high >= width) {
        throw problem('type', span, `This word has the bits ${width - 1} down to 0.`);
      }
      return {
        kind: 'word',
        expr: bitsOf(expr, high - low + 1, false, low),
        width: high - low + 1,
        isSigned: false,
      };
    }
    case '::':
      if (b.kind !== 'word') return undefined;
      return wrapped(
        calculation('|', shiftedUp(expr, b.width), bitsOf(b.expr, b.width, false)),
        checkedWidth(span, width + b.width),
        false,
      );
    case '<<':
    case '>>':
      return shifted(node, a, b);
    case 'signed':
    case 'unsigned':
      return wrapped(expr, width, op === 'signed');
    case 'sizeof':
      return wholeConstant(width);
    case 'toint':
      return whole(expr, isSigned ? -(2 ** (width - 1)) : 0, 2 ** (width - Number(isSigned)) - 1);
    case 'bool':
      return width === 1 ? truth(comparison('!=', expr, constant(0))) : undefined;
    default: {
      const isAlike = operands.every(
        (each) => each.kind === 'word' && each.width === width && each.isSigned === isSigned,
      );
      return isAlike ? onEqualWords(node, operands as Word[]) : undefined;
    }
  }
}

function onEqualWords(node: Node, operands: Word[]): Value | undefined {
  const { op } = node;
  const [{ width, isSigned }] = operands;
  const [a, b] = operands.map(({ expr }) => expr);
  const word = (expr: Expr): Word => wrapped(expr, width, isSigned);
  const inverted = (expr: Expr): Expr => calculation('^', expr, constant(-1));
  if (op in MODULAR) {
    return word(
      operands
        .map(({ expr }) => expr)
        .reduce((left, right) => share(calculation(MODULAR[op as '+'], left, right))),
    );
  }
  switch (op) {
    case '!':
      return word(inverted(a));
    case 'negate':
      return word(calculation('-', constant(0), a));
    case 'abs':
      return word(absolute(a));
    case 'xnor':
    case '<->':
      return word(inverted(calculation('^', a, b)));
    case '->':
      return word(calculation('|', inverted(a), b));
    case '/':
    case 'mod': {
      const { expr, fault } = divided(node, a, b, true);
      return { ...word(expr), fault: constantIn(b) === 0 ? fault : onlyInRuns(fault) };
    }
    default:
      return undefined;
  }
}

/** A signed word keeps its sign bit. */
function resized(word: Word, width: number): Word {
  if (width >= word.width) return { ...word, width };
  if (!word.isSigned) return wrapped(word.expr, width, false);
  const sign = shiftedUp(bitsOf(word.expr, 1, true, word.width - 1), width - 1);
  return wrapped(
    width === 1 ? sign : calculation('|', sign, bitsOf(word.expr, width - 1, false)),
    width,
    true,
  );
}

function shifted({ op, span }: Node, { expr, width, isSigned }: Word, by: Value): Value | undefined {
  if (by.kind !== 'integer' && !(by.kind === 'word' && !by.isSigned)) return undefined;
  const amount = share(by.expr);
  const move = (word: Expr, places: number): Expr =>
    op === '<<' ? bitsOf(shiftedUp(word, places), width, isSigned) : bitsOf(word, width, isSigned, places);
  let result = expr;
  for (let bit = 0; 2 ** bit <= width; bit++) {
    const isSet = bitsOf(amount, 1, false, bit);
    if (constantIn(isSet) !== 0) result = share(choice(isSet, move(result, 2 ** bit), result));
  }
  const isOutside = connection('or', [
    comparison('<', amount, constant(0)),
    comparison('>', amount, constant(width)),
  ]);
  return {
    kind: 'word',
    expr: result,
    width,
    isSigned,
    fault: faultAt(span, `This shifts by other than 0 to ${width} bits`, isOutside),
  };
}
