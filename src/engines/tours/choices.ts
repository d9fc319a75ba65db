import { childrenOf, type Expr, nodesOf } from '../../model/expr.ts';
import type { Slot } from '../../model/model.ts';
import { combinations } from '../../model/reference.ts';
import { boundsOf, everyCode, fits, plainestCode, sizeOf } from '../../model/types.ts';

export interface Choices {
  /** The plainest first. */
  all: number[][];
  /** Whatever is left out behaves like one of these. */
  isWhole: boolean;
}

/** Where some slots are read. */
export interface Uses {
  conditions: () => Expr[];
  isSlot: (expr: Expr, position: number) => boolean;
}

const MOST_CHOICES = 256;
const MOST_VALUES_OF_ONE = 32;

/** Every valuation if they are few. Otherwise the ends of each type, and what is near the numbers in the conditions. */
export function choicesFor(slots: readonly (Slot & { default?: number })[], uses: Uses): Choices {
  const areFew = (sizes: number[]): boolean =>
    sizes.reduce((product, size) => product * size, 1) <= MOST_CHOICES;
  const usual = slots.map((slot) => slot.default ?? plainestCode(slot.type));
  const isSmall = areFew(slots.map(({ type }) => sizeOf(type)));
  const samples = slots.map((slot, i) =>
    isSmall || sizeOf(slot.type) <= MOST_VALUES_OF_ONE
      ? { codes: everyCode(slot.type), isWhole: true }
      : sampleOf(slot, i, uses),
  );
  const values = samples.map(({ codes }, i) => [...new Set([usual[i], ...codes])]);
  if (areFew(values.map(({ length }) => length))) {
    return { all: [...combinations(values)], isWhole: samples.every(({ isWhole }) => isWhole) };
  }
  const singleChanges = values.flatMap((codes, i) => codes.slice(1).map((code) => usual.with(i, code)));
  return { all: [usual, ...singleChanges], isWhole: false };
}

/** Where a slot is only ever compared with numbers, those and their neighbours stand for all its values. */
function sampleOf(
  { type }: Slot,
  position: number,
  { conditions, isSlot }: Uses,
): { codes: number[]; isWhole: boolean } {
  const nodes = nodesOf([{ kind: 'and', operands: conditions() }]);
  const users = nodes.filter((node) => childrenOf(node).some((child) => isSlot(child, position)));
  const numbersIn = (exprs: Expr[]): number[] =>
    exprs.flatMap((expr) => (expr.kind === 'constant' ? expr.value : []));
  const isOnlyCompared = users.every(
    (user) => user.kind === 'compare' && numbersIn(childrenOf(user)).length === 1,
  );
  const numbers = [
    ...numbersIn(users.flatMap(childrenOf)),
    ...(isOnlyCompared ? [] : [0, ...numbersIn(nodes)]),
  ];
  const { min, max } = boundsOf(type);
  const near = numbers.flatMap((number) => [number, number + 1, number - 1]);
  const codes = [...new Set([min, max, ...near])].filter((code) => fits(type, code));
  return {
    codes: codes.slice(0, MOST_VALUES_OF_ONE).sort((a, b) => Math.abs(a) - Math.abs(b)),
    isWhole: isOnlyCompared && codes.length <= MOST_VALUES_OF_ONE,
  };
}
