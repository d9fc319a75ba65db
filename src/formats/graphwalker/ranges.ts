import { groupBy } from '../../model/group-by.ts';
import { ceilingsOf } from './ceilings.ts';
import type { Data } from './data.ts';
import type { Place } from './graph.ts';
import { type Move, termsAssigned, withSources } from './moves.ts';
import { apply, type Assignments, literal, partsOf, substitute, valueIn, type Variable } from './terms.ts';

export interface Range {
  low: number;
  high: number;
  /** The counter would go higher, but to no effect. */
  saturates?: boolean;
}

/** Moves tried in one search, and in all of them together. */
const SEARCH_BUDGET = 20_000;
const TOTAL_BUDGET = 200_000;
/** A move that copies more values than this counts as several. */
const VARIABLES_PER_MOVE = 50;

/** A finite range for each number that is proved to need no more. */
export function rangesOf(
  { moves: written, firstValues, constants }: Data,
  start: Place,
): Map<Variable, Range> {
  const counters = new Map(
    [...firstValues].filter((entry): entry is [Variable, number] => typeof entry[1] === 'number'),
  );
  if (counters.size === 0) return new Map();
  const moves = written.map((move) => withConstants(move, constants));
  const ceilings = ceilingsOf(moves, counters);
  const assigned = termsAssigned(moves);
  const movesFrom = new Map(groupBy(moves, ({ from }) => from).map((group) => [group[0].from, group]));
  let spent = 0;

  /** Visits every state of these variables. A guard that they do not settle may hold, so no run is missed. */
  function search(followed: readonly Variable[]): Map<Variable, Range> | undefined {
    const limit = Math.min(spent + SEARCH_BUDGET, TOTAL_BUDGET);
    const seen = new Map<Place, Set<string>>();
    const states = [
      { place: start, values: new Map(followed.map((each) => [each, literal(firstValues.get(each)!)])) },
    ];
    for (const { place, values } of states) {
      for (const { guard, assignments, to } of movesFrom.get(place) ?? []) {
        spent += Math.ceil(followed.length / VARIABLES_PER_MOVE);
        if (spent > limit) return undefined;
        if (valueIn(substitute(guard, values)) === false) continue;
        const next = valuesAfter(values, assignments, ceilings);
        const key = JSON.stringify(Array.from(next.values(), valueIn));
        if (seen.get(to)?.has(key)) continue;
        seen.set(to, (seen.get(to) ?? new Set<string>()).add(key));
        states.push({ place: to, values: next });
      }
    }
    const rangeOf = (counter: Variable): Range =>
      spanning(states.map(({ values }) => Number(valueIn(values.get(counter)))));
    return new Map(
      followed.filter((each) => counters.has(each)).map((counter) => [counter, rangeOf(counter)]),
    );
  }

  /** Without a search: a counter that only rises is never below the least number that it is given. */
  function upToCeiling(counter: Variable): Range | undefined {
    if (!ceilings.has(counter)) return undefined;
    const resets = assigned
      .get(counter)!
      .flatMap(partsOf)
      .map(valueIn)
      .filter((value) => typeof value === 'number');
    return spanning([counters.get(counter)!, ...resets, ceilings.get(counter)! + 1]);
  }

  // Flags may bound a counter, but may also make too many states.
  const together = search([...firstValues.keys()]);
  const ranges = new Map<Variable, Range>();
  for (const counter of counters.keys()) {
    const range =
      (together ?? (spent < TOTAL_BUDGET ? search([...withSources([counter], assigned)]) : undefined))?.get(
        counter,
      ) ?? upToCeiling(counter);
    if (!range || !Number.isSafeInteger(range.high - range.low)) continue;
    const ceiling = ceilings.get(counter) ?? Infinity;
    ranges.set(counter, range.high > ceiling ? { low: range.low, high: ceiling, saturates: true } : range);
  }
  return ranges;
}

function withConstants(move: Move, constants: Assignments): Move {
  const assignments = new Map(
    [...move.assignments].map(([variable, term]) => [variable, substitute(term, constants)]),
  );
  return { ...move, guard: substitute(move.guard, constants), assignments };
}

/** A counter stops one above its ceiling, which shows whether it needs that ceiling. */
function valuesAfter(
  values: Assignments,
  assignments: Assignments,
  ceilings: ReadonlyMap<Variable, number>,
): Assignments {
  if (assignments.size === 0) return values;
  const next = new Map(values);
  for (const [variable, term] of assignments) {
    if (!values.has(variable)) continue;
    const [value, ceiling] = [substitute(term, values), ceilings.get(variable)];
    next.set(variable, ceiling === undefined ? value : apply('min', value, literal(ceiling + 1)));
  }
  return next;
}

function spanning(numbers: readonly number[]): Range {
  return { low: numbers.reduce((a, b) => Math.min(a, b)), high: numbers.reduce((a, b) => Math.max(a, b)) };
}
