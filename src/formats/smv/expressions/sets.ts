import { problem } from '../../../language/problem.ts';
import type { Span } from '../../../model/diagnostic.ts';
import { constant, type Expr, NEVER, share } from '../../../model/expr.ts';
import type { Bounds } from '../../../model/types.ts';
import { comparison, connection, constantIn, firstOf } from '../build.ts';
import { anyFault } from '../faults.ts';
import {
  ABSENT,
  asSymbolic,
  type Choices,
  type Scalar,
  type Symbolic,
  type Value,
  type Whole,
  whole,
  wholeConstant,
} from '../values.ts';
import { firstValue } from './choices.ts';
import { isBetween } from './integers.ts';
import { checkListable, depthAbove } from './limits.ts';
import { checkRange, sampleOf } from './typing.ts';

export function unionOf(span: Span, parts: Value[]): Value {
  if (parts.length === 1) return parts[0];
  const sample = sampleOf(span, parts);
  if (sample.kind === 'word') throw problem('type', span, 'A set cannot have words in it.');
  const fault = anyFault(parts.map((part) => part.fault));
  return { kind: 'set', sample, parts, fault, depth: depthAbove(span, parts) };
}

export function rangeOf(span: Span, min: number, max: number): Choices {
  checkRange(span, min, max);
  return { kind: 'set', sample: wholeConstant(min), range: { min, max, span }, parts: [] };
}

/** Whether `test` holds of some or of every value that it can have. */
export function quantified(
  kind: 'or' | 'and',
  value: Value,
  test: (element: Value) => Expr,
  ofRange?: (range: Bounds) => Expr,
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

function numbersIn(range: Bounds & { span: Span }): Whole[] {
  checkListable(range.span, range);
  return Array.from({ length: range.max - range.min + 1 }, (_, i) => wholeConstant(range.min + i));
}

/** For values that can be compared. */
export function equal(a: Scalar, b: Scalar): Expr {
  if (a.kind !== 'symbolic') return b.kind === 'symbolic' ? equal(b, a) : comparison('==', a.expr, b.expr);
  const [mine, theirs] = [a.codeIn(a.members), asSymbolic(b as Whole | Symbolic).codeIn(a.members)];
  return constantIn(theirs) === constantIn(ABSENT) ? NEVER : comparison('==', mine, theirs);
}

export function isAmong(elements: Value, set: Value): Expr {
  const contains = (element: Value): Expr =>
    quantified(
      'or',
      set,
      (member) => equal(element as Scalar, member as Scalar),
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
    const selector = (): Expr => oracleAt(depth, 0, 2 ** Math.ceil(Math.log2(parts.length)) - 1);
    const conditions =
      set.conditions ?? parts.slice(1).map((_, i) => comparison('==', selector(), constant(i)));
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
