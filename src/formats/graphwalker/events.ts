import { groupBy } from '../../model/group-by.ts';
import type { Data } from './data.ts';
import type { Move } from './moves.ts';
import { Names } from './names.ts';
import type { Range } from './ranges.ts';
import {
  apply,
  literal,
  substitute,
  type Term,
  type Value,
  valueIn,
  type Variable,
  variablesIn,
} from './terms.ts';

/** Values tried to show that two guards exclude each other, and for all pairs together. */
const MOST_TRIES = 1_000;
const TOTAL_TRIES = { least: 300_000, perEdge: 20 };

export interface Event {
  name: string;
  /** The name of its edges. */
  original: string;
}

/**
 * The event of each move. The tester chooses between edges, but the system would choose between transitions on one
 * event. So edges with one name from one place share an event only where their guards exclude each other.
 */
export function eventsOf(data: Data, ranges: ReadonlyMap<Variable, Range>): Map<Move, Event> {
  const wantedBy = ({ edge, from }: Move): string =>
    edge.name || (from.vertices.length === 0 ? 'start' : 'unnamed');
  const names = new Names(['tick'], data.moves.map(wantedBy));
  const events = new Map<Move, Event>();
  const budget = { tries: TOTAL_TRIES.least + TOTAL_TRIES.perEdge * data.moves.length };
  for (const namesakes of groupBy(data.moves, wantedBy)) {
    const variants: Event[] = [];
    for (const rivals of groupBy(namesakes, ({ from }) => from)) {
      const sharing: Move[][] = [];
      for (const move of rivals) {
        const isApart = (other: Move): boolean =>
          neverHolds(apply('&&', move.guard, other.guard), data, ranges, budget);
        const found =
          move.edge.guard && budget.tries > 0 ? sharing.findIndex((others) => others.every(isApart)) : -1;
        const variant = found < 0 ? sharing.length : found;
        (sharing[variant] ??= []).push(move);
        variants[variant] ??= { name: names.fresh(wantedBy(move)), original: move.edge.name };
        events.set(move, variants[variant]);
      }
    }
  }
  return events;
}

/** False also where there are too many values to try. */
function neverHolds(
  condition: Term,
  { firstValues, constants }: Data,
  ranges: ReadonlyMap<Variable, Range>,
  budget: { tries: number },
): boolean {
  if (--budget.tries < 0) return false;
  const floor = Math.max(0, budget.tries - MOST_TRIES);

  function valuesOf(variable: Variable): Value[] | undefined {
    if (typeof firstValues.get(variable) === 'boolean') return [false, true];
    const range = ranges.get(variable);
    if (!range || range.high - range.low > MOST_TRIES) return undefined;
    return Array.from({ length: range.high - range.low + 1 }, (_, i) => range.low + i);
  }

  function isRefuted(term: Term): boolean {
    if (term.operator === 'value') return !valueIn(term);
    const [variable] = variablesIn(term);
    const isRefutedAt = (value: Value): boolean =>
      --budget.tries >= floor && isRefuted(substitute(term, new Map([[variable, literal(value)]])));
    return valuesOf(variable)?.every(isRefutedAt) ?? false;
  }

  return isRefuted(substitute(condition, constants));
}
