import { problem } from '../../../language/problem.ts';
import type { Span } from '../../../model/diagnostic.ts';
import { constant, type Expr, share } from '../../../model/expr.ts';
import { bitsOf, calculation, choice, comparison, connection, constantIn, shiftedUp } from '../build.ts';
import { faultAt, onlyInRuns } from '../faults.ts';
import type { Node } from '../syntax.ts';
import { truth, type Value, whole, wholeConstant, type Word, wrapped } from '../values.ts';
import { checkedWidth, wordOfNumber } from '../words.ts';
import { divided, divisionByZero } from './integers.ts';
import { isAlike, wholeNumber } from './typing.ts';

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

/** Undefined where the operator does not apply to these operands. */
export function onWords(node: Node, operands: Value[]): Value | undefined {
  const { op, span } = node;
  const [a, b] = operands;
  const argument = (index: number): number => wholeNumber(node.operands[index], operands[index]);
  if (op === 'word1' && a.kind === 'boolean') return wrapped(a.expr, 1, false);
  if (op === 'uwconst' || op === 'swconst') {
    return wordOfNumber(span, argument(0), argument(1), op === 'swconst');
  }
  if (a.kind !== 'word') return undefined;
  const { expr, width, isSigned } = a;
  switch (op) {
    case 'extend':
      if (argument(1) < 0) throw problem('type', span, '‘extend’ cannot take bits away. ‘resize’ can.');
      return { ...a, width: checkedWidth(span, width + argument(1)) };
    case 'resize':
      return resized(a, checkedWidth(span, argument(1)));
    case 'slice':
      return sliced(span, a, argument(1), argument(2));
    case '::':
      return b.kind === 'word' ? joined(span, a, b) : undefined;
    case '<<':
    case '>>':
      return shifted(node, a, b);
    case 'signed':
    case 'unsigned':
      return isSigned === (op === 'signed') ? undefined : wrapped(expr, width, !isSigned);
    case 'sizeof':
      return wholeConstant(width);
    case 'toint':
      if (width - Number(isSigned) > 31) throw problem('type', span, 'This word is too wide for an integer.');
      return whole(expr, isSigned ? -(2 ** (width - 1)) : 0, 2 ** (width - Number(isSigned)) - 1);
    case 'bool':
      return width === 1 && !isSigned ? truth(comparison('!=', expr, constant(0))) : undefined;
    default:
      return operands.every((each) => isAlike(a, each)) ? onEqualWords(node, operands as Word[]) : undefined;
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
    case 'xnor':
    case '<->':
      return word(inverted(calculation('^', a, b)));
    case '->':
      return word(calculation('|', inverted(a), b));
    case '/':
    case 'mod': {
      const fault = divisionByZero(node, b);
      // A division of constants is folded away, so no proof could avoid using its result.
      return { ...word(divided(node, a, b)), fault: constantIn(b) === 0 ? fault : onlyInRuns(fault) };
    }
    default:
      return undefined;
  }
}

function sliced(span: Span, { expr, width }: Word, high: number, low: number): Word {
  if (low < 0 || high < low || high >= width) {
    throw problem('type', span, `This word has the bits ${width - 1} down to 0.`);
  }
  const count = high - low + 1;
  return { kind: 'word', expr: bitsOf(expr, count, false, low), width: count, isSigned: false };
}

function joined(span: Span, high: Word, low: Word): Word {
  const width = checkedWidth(span, high.width + low.width);
  return wrapped(
    calculation('|', shiftedUp(high.expr, low.width), bitsOf(low.expr, low.width, false)),
    width,
    false,
  );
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

function shifted(
  { op, span, operands }: Node,
  { expr, width, isSigned }: Word,
  by: Value,
): Value | undefined {
  if (by.kind !== 'integer' && !(by.kind === 'word' && !by.isSigned)) return undefined;
  const amount = share(by.expr);
  const complaint = `This shifts by other than 0 to ${width} bits`;
  if (operands[1].op === 'number' && constantIn(amount)! > width) {
    throw problem('type', span, `${complaint}.`);
  }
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
    fault: faultAt(span, complaint, isOutside),
  };
}
