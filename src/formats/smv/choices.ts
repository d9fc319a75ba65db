import { problem } from '../../language/problem.ts';
import type { Span } from '../../model/diagnostic.ts';
import { constant, type Expr, share } from '../../model/expr.ts';
import { comparison, connection, constantIn, firstOf, inverse } from './build.ts';
import { anyFault, faultUnder, prefixesOf } from './faults.ts';
import {
  ABSENT,
  asSymbolic,
  type Choices,
  describeKind,
  firstSymbolic,
  MOST_LISTED_NUMBERS,
  type Row,
  type Scalar,
  type Symbolic,
  type Value,
  type Whole,
  whole,
  wholeConstant,
} from './values.ts';

// Values that depend on conditions, and sets of values.

export function mismatch(span: Span, what: string, ...values: Value[]): Error {
  return problem('type', span, `${what} cannot take ${values.map(describeKind).join(' and ')}.`);
}

function isEnumerable(value: Value): value is Whole | Symbolic {
  return value.kind === 'integer' || value.kind === 'symbolic';
}

function isAlike(a: Value, b: Value): boolean {
  if (a.kind === 'word') return b.kind === 'word' && a.width === b.width && a.isSigned === b.isSigned;
  return a.kind === b.kind || (isEnumerable(a) && isEnumerable(b));
}

function sampleOf(span: Span, values: readonly Value[]): Scalar {
  const samples = values.map((value) => (value.kind === 'set' ? value.sample : value));
  const odd = samples.find((sample) => sample.kind === 'array' || !isAlike(samples[0], sample));
  if (odd) throw problem('type', span, `This mixes ${describeKind(samples[0])} with ${describeKind(odd)}.`);
  return (samples.find(({ kind }) => kind === 'symbolic') ?? samples[0]) as Scalar;
}

/** The first result whose condition holds. The last one needs none. */
export function firstValue(span: Span, all: readonly Expr[], results: readonly Value[]): Value {
  const sure = all.findIndex((condition) => constantIn(condition) === 1);
  const last = sure < 0 ? results.length - 1 : sure;
  const live = [...results.keys()].filter((i) => i === last || (i < last && constantIn(all[i]) !== 0));
  const conditions = live.slice(0, -1).map((i) => all[i]);
  const values = live.map((i) => results[i]);
  if (results.every((result): result is Row => result.kind === 'array')) {
    return {
      ...results[0],
      at: (index) =>
        firstValue(
          span,
          conditions,
          (values as Row[]).map((row) => row.at(index)),
        ),
    };
  }
  const sample = sampleOf(span, results);
  if (values.length === 1 && values[0].kind === sample.kind) return values[0];

  const unmet = values.some(({ fault }) => fault) ? prefixesOf(conditions.map(inverse)) : [];
  const fault = anyFault(
    values.map(
      (value, i) =>
        value.fault && faultUnder(connection('and', [unmet[i], ...conditions.slice(i, i + 1)]), value.fault),
    ),
  );
  if (values.some(({ kind }) => kind === 'set')) {
    return { kind: 'set', sample, parts: values, conditions, fault };
  }
  if (sample.kind === 'symbolic') {
    return { ...firstSymbolic(conditions, (values as Symbolic[]).map(asSymbolic)), fault };
  }
  const expr = share(
    firstOf(
      conditions,
      (values as Whole[]).map((value) => value.expr),
    ),
  );
  if (sample.kind !== 'integer') return { ...sample, expr, fault };
  const bounds = (values as Whole[]).reduce((a, b) => ({
    ...a,
    min: Math.min(a.min, b.min),
    max: Math.max(a.max, b.max),
  }));
  return { ...whole(expr, bounds.min, bounds.max), fault };
}

export function unionOf(span: Span, parts: Value[]): Value {
  const fault = anyFault(parts.map((part) => part.fault));
  return parts.length === 1 ? parts[0] : { kind: 'set', sample: sampleOf(span, parts), parts, fault };
}

export function rangeOf(min: number, max: number): Choices {
  const range: Whole = { kind: 'integer', expr: constant(min), min, max };
  return { kind: 'set', sample: range, range, parts: [] };
}

export function equal(span: Span, a: Value, b: Value, what: string): Expr {
  const isNameBesideNumber =
    [a, b].some((value) => value.kind === 'symbolic' && !value.hasNumbers) &&
    [a, b].some(({ kind }) => kind === 'integer');
  if (a.kind === 'set' || a.kind === 'array' || !isAlike(a, b) || (isNameBesideNumber && what !== '‘in’')) {
    throw mismatch(span, what, a, b);
  }
  if (a.kind !== 'symbolic' && b.kind !== 'symbolic') return comparison('==', a.expr, (b as Whole).expr);

  const [one, other] = ([a, b] as (Whole | Symbolic)[]).sort(
    (x, y) => Number(y.kind === 'symbolic') - Number(x.kind === 'symbolic'),
  );
  const { members, codeIn } = one as Symbolic;
  const [mine, theirs] = [codeIn(members), asSymbolic(other).codeIn(members)];
  return constantIn(theirs) === constantIn(ABSENT) ? constant(0) : comparison('==', mine, theirs);
}

/** Whether `test` holds of some or of every value that it can have. */
export function quantified(
  kind: 'or' | 'and',
  value: Value,
  test: (element: Value) => Expr,
  ofRange?: (range: Whole) => Expr,
): Expr {
  const known = new Map<Value, Expr>();
  function visit(set: Value): Expr {
    if (set.kind !== 'set') return test(set);
    if (set.range && ofRange) return ofRange(set.range);
    if (!known.has(set)) {
      const results = (set.range ? numbersIn(set.range) : set.parts).map(visit);
      known.set(set, share(set.conditions ? firstOf(set.conditions, results) : connection(kind, results)));
    }
    return known.get(set)!;
  }
  return visit(value);
}

function numbersIn({ min, max }: Whole): Whole[] {
  return Array.from({ length: Math.min(max - min + 1, MOST_LISTED_NUMBERS) }, (_, i) =>
    wholeConstant(min + i),
  );
}

export function isBetween({ expr, min, max }: Whole, low: number, high: number): Expr {
  return connection('and', [
    ...(min < low ? [comparison('>=', expr, constant(low))] : []),
    ...(max > high ? [comparison('<=', expr, constant(high))] : []),
  ]);
}

export function isAmong(span: Span, elements: Value, set: Value): Expr {
  const contains = (element: Value): Expr =>
    quantified(
      'or',
      set,
      (member) => equal(span, element, member, '‘in’'),
      element.kind === 'integer' ? ({ min, max }) => isBetween(element, min, max) : undefined,
    );
  return quantified('and', elements, contains);
}

/** One value of a set, as fresh variables decide. `oracle` makes one with the given bounds. */
export function pickFrom(span: Span, value: Value, oracle: (min: number, max: number) => Expr): Value {
  // Only one branch of a case is taken, so its branches can share their variables.
  const made = new Map<string, Expr>();
  const known = new Map<Value, Value>();
  function oracleAt(depth: number, min: number, max: number): Expr {
    const key = `${depth} ${min} ${max}`;
    if (!made.has(key)) made.set(key, oracle(min, max));
    return made.get(key)!;
  }
  function pick(set: Value, depth: number): Value {
    if (set.kind !== 'set') return { ...set, fault: undefined };
    if (set.range) return whole(oracleAt(depth, set.range.min, set.range.max), set.range.min, set.range.max);
    if (depth === 0 && known.has(set)) return known.get(set)!;
    const { parts } = set;
    const conditions =
      set.conditions ??
      parts
        .slice(1)
        .map((_, i) =>
          comparison('==', oracleAt(depth, 0, 2 ** Math.ceil(Math.log2(parts.length)) - 1), constant(i)),
        );
    const picked = firstValue(
      span,
      conditions,
      parts.map((part) => pick(part, set.conditions ? depth : depth + 1)),
    );
    if (depth === 0) known.set(set, picked);
    return picked;
  }
  return pick(value, 0);
}
