import { curveOfPower, CURVES, rangeOfCurve } from './curves.ts';
import {
  ANY,
  difference,
  excludesZero,
  hull,
  isPoint,
  isZero,
  larger,
  magnitude,
  negated,
  NON_NEGATIVE,
  product,
  quotient,
  type Range,
  smaller,
  spanning,
  sum,
  ZERO,
} from './range.ts';
import { rangeOfTable } from './table.ts';
import type { Formula, Variable } from './system.ts';

/** What is known at the start of a run, or all through it. */
export interface Knowledge {
  values: ReadonlyMap<Variable, Range>;
  time: Range;
  /** Absent at the start itself. */
  start?: Knowledge;
}

interface Operation {
  arities: number[];
  bounds: (operands: Range[], time: Range) => Range;
  /** Why it has no clear sign, unless it is constant. It completes "…, because". */
  doubt?: string;
}

const TRUE = spanning(1);
const EITHER = spanning(0, 1);
const JUMPS = 'it jumps from one value to another';
const TIMED = 'it depends on the time';
const TURNS = 'it both rises and falls';

function choice(condition: Range, ifTrue: Range, ifFalse: Range): Range {
  if (excludesZero(condition)) return ifTrue;
  return isZero(condition) ? ifFalse : hull(ifTrue, ifFalse);
}

const not = (condition: Range): Range => choice(condition, ZERO, TRUE);
const truth = (condition: Range): Range => choice(condition, TRUE, ZERO);

function isBelow(a: Range, b: Range): Range {
  if (a.max < b.min) return TRUE;
  return a.min >= b.max ? ZERO : EITHER;
}

function power(base: Range, exponent: Range): Range {
  if (isPoint(base) && isPoint(exponent)) return spanning(base.min ** exponent.min);
  const isEven = isPoint(exponent) && exponent.min % 2 === 0;
  const operands = [isEven ? magnitude(base) : base, exponent];
  const monotonic = curveOfPower(operands[0], exponent);
  if (monotonic) return rangeOfCurve(monotonic.curve, operands[monotonic.operand]);
  return operands[0].min >= 0 ? NON_NEGATIVE : ANY;
}

function modulo(a: Range, b: Range): Range {
  // Tools disagree about the remainder of a negative number.
  if (a.min < 0 || b.min <= 0) return ANY;
  return isPoint(a) && isPoint(b) ? spanning(a.min % b.min) : hull(ZERO, b);
}

function unary(bounds: (a: Range) => Range, doubt?: string): Operation {
  return { arities: [1], bounds: ([a]) => bounds(a), doubt };
}

function binary(bounds: (a: Range, b: Range) => Range, doubt?: string): Operation {
  return { arities: [2], bounds: ([a, b]) => bounds(a, b), doubt };
}

function wave(at: (x: number) => number, range: Range): Operation {
  return unary((a) => (isPoint(a) ? spanning(at(a.min)) : range), TURNS);
}

export const OPERATIONS = new Map<string, Operation>([
  ['+', binary(sum)],
  ['-', binary(difference)],
  ['*', binary(product)],
  ['/', binary(quotient, 'its divisor can be 0 or change sign')],
  ['^', binary(power, 'it is not a monotonic function of one variable')],
  ['negate', unary(negated)],
  ['abs', unary(magnitude)],
  ['min', binary(smaller)],
  ['max', binary(larger)],
  ['init', unary((a) => a)],
  ...[...CURVES].map(([name, curve]) => [name, unary((a) => rangeOfCurve(curve, a))] as const),
  ['sin', wave(Math.sin, spanning(-1, 1))],
  ['cos', wave(Math.cos, spanning(-1, 1))],
  ['tan', wave(Math.tan, ANY)],
  ['mod', binary(modulo, JUMPS)],
  ['int', unary(({ min, max }) => spanning(Math.floor(min), Math.trunc(max)), JUMPS)],
  ['<', binary(isBelow, JUMPS)],
  ['>', binary((a, b) => isBelow(b, a), JUMPS)],
  ['<=', binary((a, b) => not(isBelow(b, a)), JUMPS)],
  ['>=', binary((a, b) => not(isBelow(a, b)), JUMPS)],
  ['=', binary((a, b) => not(difference(a, b)), JUMPS)],
  ['<>', binary((a, b) => truth(difference(a, b)), JUMPS)],
  ['not', unary(not, JUMPS)],
  ['and', binary((a, b) => choice(a, truth(b), ZERO), JUMPS)],
  ['or', binary((a, b) => choice(a, TRUE, truth(b)), JUMPS)],
  [
    'if',
    { arities: [3], bounds: ([a, b, c]) => choice(a, b, c), doubt: 'it switches between two equations' },
  ],
  [
    'safediv',
    {
      arities: [2, 3],
      bounds: ([a, b, otherwise = ZERO]) => choice(b, quotient(a, b), otherwise),
      doubt: 'it jumps where its divisor is 0',
    },
  ],
  ['time', { arities: [0], bounds: (_, time) => time, doubt: TIMED }],
  [
    'step',
    { arities: [2], bounds: ([height, at], time) => choice(isBelow(time, at), ZERO, height), doubt: TIMED },
  ],
  [
    'ramp',
    {
      arities: [2],
      bounds: ([slope, at], time) => product(slope, larger(ZERO, difference(time, at))),
      doubt: TIMED,
    },
  ],
  [
    'pulse',
    {
      arities: [2, 3],
      bounds: ([size, at], time) => choice(isBelow(time, at), ZERO, product(size, NON_NEGATIVE)),
      doubt: TIMED,
    },
  ],
]);

export function boundsOf(formula: Formula, known: Knowledge): Range {
  switch (formula.kind) {
    case 'number':
      return spanning(formula.value);
    case 'variable':
      return known.values.get(formula.variable) ?? ANY;
    case 'unknown':
      return ANY;
    case 'table':
      return rangeOfTable(formula.table, boundsOf(formula.operands[0], known));
    case 'operation': {
      const moment = formula.name === 'init' ? (known.start ?? known) : known;
      const operands = formula.operands.map((operand) => boundsOf(operand, moment));
      return OPERATIONS.get(formula.name)!.bounds(operands, known.time);
    }
  }
}
