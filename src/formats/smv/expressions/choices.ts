import { LIMITS } from '../../../language/limits.ts';
import { problem } from '../../../language/problem.ts';
import type { Span } from '../../../model/diagnostic.ts';
import { ALWAYS, constant, type Expr, share } from '../../../model/expr.ts';
import { comparison, connection, constantIn, firstOf, inverse } from '../build.ts';
import { anyFault, type Fault, faultAt, faultUnder, prefixesOf } from '../faults.ts';
import {
  asSymbolic,
  enumerated,
  firstSymbolic,
  type Row,
  type Scalar,
  type Symbolic,
  type Truth,
  type Value,
  type Whole,
  whole,
  type Word,
} from '../values.ts';
import { isBetween } from './integers.ts';
import { checkListable, depthAbove } from './limits.ts';
import { asTruth, hasBounds, mismatch, sampleOf } from './typing.ts';

// Values that depend on conditions: `case`, `?:`, and an array's element under a computed index.

/** `operands` has conditions and results in turn, and `spans` says where each stands. */
export function caseOf(span: Span, spans: readonly Span[], operands: readonly Value[]): Value {
  const tests = operands.flatMap((operand, i) => (i % 2 === 0 ? asTruth(spans[i], operand) : []));
  const results = operands.filter((_, i) => i % 2 === 1);
  const conditions = tests.map(({ expr }) => share(expr));
  const value = firstValue(span, conditions, results);
  const isReached = tests.some(({ fault }) => fault) ? prefixesOf(conditions.map(inverse)) : [];
  const fault = anyFault([
    ...tests.map((test, i) => faultUnder(isReached[i], test.fault)),
    faultAt(span, 'No branch of this case applies', inverse(connection('or', conditions))),
    value.fault,
  ]);
  return { ...value, fault };
}

export function arrayOf(span: Span, elements: readonly Value[]): Row {
  checkSameShape(span, elements);
  return { kind: 'array', low: 0, high: elements.length - 1, at: (index) => elements[index] };
}

/** An unsigned word counts as its number. */
export function asIndex(value: Value): Value {
  if (value.kind !== 'word' || value.isSigned) return value;
  return { ...whole(value.expr, 0, 2 ** value.width - 1), fault: value.fault };
}

export function elementOf(span: Span, row: Value, subscript: Value): Value {
  const index = asIndex(subscript);
  if (row.kind !== 'array' || index.kind !== 'integer') throw mismatch(span, '‘[…]’', row, subscript);
  const { low, high } = row;
  const [first, last] = [index.min, index.max].map((end) => Math.min(Math.max(low, end), high));
  const positions = Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const expr = share(index.expr);
  const conditions = positions.map((at) => comparison('==', expr, constant(at)));
  const value = firstValue(span, conditions, positions.map(row.at));
  const outside = faultAt(
    span,
    `This index is outside ${low}..${high}`,
    inverse(isBetween(index, low, high)),
  );
  return { ...value, fault: anyFault([row.fault, index.fault, outside, value.fault]) };
}

/** The first result whose condition holds. The last one needs none. */
export function firstValue(span: Span, all: readonly Expr[], results: readonly Value[]): Value {
  const sure = all.findIndex((condition) => constantIn(condition) === 1);
  const last = sure < 0 ? results.length - 1 : sure;
  const live = [...results.keys()].filter((i) => i === last || (i < last && constantIn(all[i]) !== 0));
  const conditions = live.slice(0, -1).map((i) => all[i]);
  const values = live.map((i) => results[i]);
  const fault = faultOfFirst(conditions, values);

  if (results[0].kind === 'array') {
    checkSameShape(span, results);
    const column = (index: number): Value[] => (values as Row[]).map((row) => row.at(index));
    const at = (index: number): Value => firstValue(span, conditions, column(index));
    return { ...results[0], at, fault, depth: depthAbove(span, values) };
  }
  const sample = sampleOf(span, results);
  if (values.some(({ kind }) => kind === 'set')) {
    return { kind: 'set', sample, parts: values, conditions, fault, depth: depthAbove(span, values) };
  }
  if (sample.kind !== 'symbolic') return { ...firstNumeric(sample, conditions, values as Whole[]), fault };
  return { ...firstNamed(span, sample, conditions, values as (Whole | Symbolic)[]), fault };
}

function faultOfFirst(conditions: readonly Expr[], values: readonly Value[]): Fault | undefined {
  if (values.length === 1 || !values.some(({ fault }) => fault)) return values[0].fault;
  const isReached = prefixesOf(conditions.map(inverse));
  const isTaken = (i: number): Expr => connection('and', [isReached[i], conditions[i] ?? ALWAYS]);
  return anyFault(values.map(({ fault }, i) => fault && faultUnder(isTaken(i), fault)));
}

function firstNumeric(
  sample: Truth | Whole | Word,
  conditions: readonly Expr[],
  values: readonly Whole[],
): Scalar {
  const exprs = values.map((value) => value.expr);
  const expr = share(firstOf(conditions, exprs));
  if (sample.kind !== 'integer') return { ...sample, expr };
  const min = values.reduce((least, value) => Math.min(least, value.min), Infinity);
  const max = values.reduce((most, value) => Math.max(most, value.max), -Infinity);
  return whole(expr, min, max);
}

function firstNamed(
  span: Span,
  { hasNumbers }: Symbolic,
  conditions: readonly Expr[],
  values: readonly (Whole | Symbolic)[],
): Value {
  for (const value of values) if (value.kind === 'integer') checkListable(span, value);
  const first = firstSymbolic(conditions, values.map(asSymbolic));
  const depth = depthAbove(span, values);
  if (depth < LIMITS.nesting / 2) return { ...first, hasNumbers, depth };
  // A code of its own cuts a long chain of cases short.
  return { ...enumerated(first.codeIn(first.members), first.members), hasNumbers };
}

function checkSameShape(span: Span, values: readonly Value[]): void {
  const [first] = values;
  if (first.kind !== 'array') sampleOf(span, values);
  else if (!values.every((value) => hasBounds(value, first))) {
    throw problem('type', span, `These are not all arrays with the indices ${first.low}..${first.high}.`);
  }
}
