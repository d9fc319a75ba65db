import { type Condition, connected, literal, operator } from '../model/condition.ts';
import type { QualitativeExpr } from '../model/expr.ts';
import type { Model, State } from '../model/model.ts';
import { codesNamed, isLandmark } from '../model/quantity.ts';
import { type Bounds, boundsOf, type QuantityType } from '../model/types.ts';
import type { Refined } from './refined.ts';
import type { Range } from './suite.ts';

// Qualitative values as numbers.

/** Where in an open interval an input is set. */
export type Placement = 'middle' | 'low' | 'high';

/** How far from a landmark, as a part of the interval, a boundary value is. */
const JUST_INSIDE = 0.01;

const DEEP_TOLERANCES = 4;

/** Rounding errors would show in an exported test as long tails of digits. */
export function tidy(number: number): number {
  return Number(number.toPrecision(12));
}

function finite(min: number, max: number): Range {
  return {
    min: Number.isFinite(min) ? tidy(min) : undefined,
    max: Number.isFinite(max) ? tidy(max) : undefined,
  };
}

/** The numbers at the two ends of some codes. A code beyond the type means no end at all. */
function endsOf(refined: Refined, id: number, { min, max }: Bounds): Bounds {
  const top = boundsOf(refined.system.variables[id].type).max;
  return {
    min: min < 0 ? -Infinity : refined.number(id, isLandmark(min) ? min : min - 1),
    max: max > top ? Infinity : refined.number(id, isLandmark(max) ? max : max + 1),
  };
}

export function nominalValue(refined: Refined, id: number, code: number): number | Range {
  const { min, max } = endsOf(refined, id, { min: code, max: code });
  if (min !== max) return finite(min, max);
  return Number.isFinite(min) ? min : nominalValue(refined, id, min > 0 ? code - 1 : code + 1);
}

/** All that a correct system may read, with the tolerance added. */
export function allowedRange(refined: Refined, id: number, codes: Bounds): Range {
  const { min, max } = endsOf(refined, id, codes);
  return finite(min - refined.tolerance(id), max + refined.tolerance(id));
}

/** Near enough to a landmark, or well inside an interval. An end of the type that is not all that is wanted is no limit. */
export function awaitedRange(refined: Refined, id: number, codes: Bounds, actual: number): Range {
  const { min, max } = endsOf(refined, id, { min: actual, max: actual });
  const margin = (isLandmark(actual) ? 1 : -1) * refined.tolerance(id);
  return finite(codes.min < actual ? -Infinity : min - margin, codes.max > actual ? Infinity : max + margin);
}

/** So far inside an interval that a few samples in the other direction stay well inside it. */
export function deepRange(refined: Refined, id: number, code: number): Range {
  const { min, max } = endsOf(refined, id, { min: code, max: code });
  const tolerance = refined.tolerance(id);
  const margin = Math.max(tolerance, Math.min(DEEP_TOLERANCES * tolerance, (max - min) / 4));
  return finite(min + margin, max - margin);
}

/** On a landmark or past it, coming from the given code. */
export function reachedRange(refined: Refined, id: number, code: number, from: number): Range {
  const number = refined.number(id, code);
  return from < code ? finite(number, Infinity) : finite(-Infinity, number);
}

/** The number of an input at the end of each step. It moves as its direction says, and only so. */
export function inputCourse(
  refined: Refined,
  id: number,
  codes: readonly number[],
  directions: readonly number[],
  placement: Placement,
): number[] {
  const course: number[] = [];
  codes.forEach((code, i) => {
    const ends = endsOf(refined, id, { min: code, max: code });
    const width = refined.span(id) ?? 1;
    const min = Number.isFinite(ends.min) ? ends.min : Math.min(ends.max, 0) - 2 * width;
    const max = Number.isFinite(ends.max) ? ends.max : Math.max(ends.min, 0) + 2 * width;
    const usual = min + (max - min) * { middle: 0.5, low: JUST_INSIDE, high: 1 - JUST_INSIDE }[placement];
    const [here, direction] = [course.at(-1), directions[i]];
    if (here === undefined || isLandmark(code)) course.push(tidy(usual));
    else if (direction === 0) course.push(here);
    else if (isLandmark(codes[i + 1] ?? 1)) course.push(direction > 0 ? max : min);
    else course.push(tidy((usual - here) * direction > 0 ? usual : (here + (direction > 0 ? max : min)) / 2));
  });
  return course;
}

/** A comparison of one quantity with a landmark or an interval, as a test reads it or knows it. */
export function compareQuantity(
  model: Model,
  refined: Refined,
  state: State,
  { op, operands }: QualitativeExpr,
): Condition | undefined {
  const subject = operands.find((term) => term.kind === 'quantity');
  const mark = operands.find((term) => term.kind === 'landmark');
  if (subject?.kind !== 'quantity' || mark?.kind !== 'landmark') return undefined;
  const { id } = subject;
  const { name, role, type } = model.variables[id];
  const codes = codesNamed(type as QuantityType, mark.name);
  if (!codes || role === 'hidden') return undefined;
  const [lower, upper] = subject === operands[0] ? ['<', '>'] : ['>', '<'];
  const wants = {
    below: op.startsWith(lower) || op === '!=',
    on: op.endsWith('=') && op !== '!=',
    above: op.startsWith(upper) || op === '!=',
  };
  if (role === 'input') {
    return literal(state[id] < codes.min ? wants.below : state[id] > codes.max ? wants.above : wants.on);
  }

  const { min, max } = endsOf(refined, id, codes);
  const compared = (relation: string, number: number): Condition =>
    Number.isFinite(number)
      ? operator(relation, { kind: 'read', name }, literal(tidy(number)))
      : literal(relation.startsWith('<') === number > 0);
  const isMark = isLandmark(codes.min);
  // A landmark at an end of the type stands for all beyond it. Any other is met within the tolerance.
  const [isBottom, isTop] = [codes.min === 0, codes.max === boundsOf(type).max];
  const slack = isMark && !isBottom && !isTop && wants.below === wants.above ? refined.tolerance(id) : 0;
  const isBelow = (truth: boolean): Condition =>
    isBottom ? literal(!truth) : compared(truth ? (isMark ? '<' : '<=') : isMark ? '>=' : '>', min - slack);
  const isAbove = (truth: boolean): Condition =>
    isTop ? literal(!truth) : compared(truth ? (isMark ? '>' : '>=') : isMark ? '<=' : '<', max + slack);
  if (wants.on) {
    return connected('&&', [
      ...(wants.below ? [] : [isBelow(false)]),
      ...(wants.above ? [] : [isAbove(false)]),
    ]);
  }
  return connected('||', [...(wants.below ? [isBelow(true)] : []), ...(wants.above ? [isAbove(true)] : [])]);
}
