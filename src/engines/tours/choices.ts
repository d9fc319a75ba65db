import { type Expr, nodesOf } from '../../model/expr.ts';
import type { Slot } from '../../model/model.ts';
import { combinations } from '../../model/reference.ts';
import { boundsOf, everyCode, fits, plainestCode, sizeOf } from '../../model/types.ts';

export interface Choices {
  /** The plainest first. */
  all: number[][];
  /** No valuation is left out. */
  isWhole: boolean;
}

const MOST_CHOICES = 256;
const MOST_VALUES_OF_ONE = 32;

/** Every valuation if they are few. Otherwise the ends of each type, and what is near the numbers in the conditions. */
export function choicesFor(
  slots: readonly (Slot & { default?: number })[],
  conditions: () => Expr[],
): Choices {
  const usual = slots.map((slot) => slot.default ?? plainestCode(slot.type));
  const countOf = (sizes: number[]): number => sizes.reduce((product, size) => product * size, 1);
  const isWhole = countOf(slots.map(({ type }) => sizeOf(type))) <= MOST_CHOICES;
  const numbers = isWhole
    ? []
    : nodesOf(conditions()).flatMap((node) => (node.kind === 'constant' ? node.value : []));
  const values = slots.map((slot, i) => [
    ...new Set([usual[i], ...(isWhole ? everyCode(slot.type) : notableValues(slot, numbers))]),
  ]);
  if (countOf(values.map(({ length }) => length)) <= MOST_CHOICES)
    return { all: [...combinations(values)], isWhole };
  const singleChanges = values.flatMap((codes, i) => codes.slice(1).map((code) => usual.with(i, code)));
  return { all: [usual, ...singleChanges], isWhole };
}

function notableValues({ type }: Slot, numbers: readonly number[]): number[] {
  if (sizeOf(type) <= MOST_VALUES_OF_ONE) return everyCode(type);
  const { min, max } = boundsOf(type);
  const near = [0, ...numbers].flatMap((number) => [number, number + 1, number - 1]);
  return [...new Set([min, max, ...near])]
    .filter((code) => fits(type, code))
    .slice(0, MOST_VALUES_OF_ONE)
    .sort((a, b) => Math.abs(a) - Math.abs(b));
}
