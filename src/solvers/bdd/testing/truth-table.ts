import fc from 'fast-check';
import { BddManager, FALSE, TRUE, type Bdd } from '../index.ts';

export const VARIABLES = 7;
export const INDICES = Array.from({ length: VARIABLES }, (_, index) => index);
/** Bit i of a row is the value of variable i. */
export const ROWS = Array.from({ length: 1 << VARIABLES }, (_, row) => row);

export type Table = boolean[];

export const bit = (row: number, index: number) => ((row >> index) & 1) === 1;
export const withBit = (row: number, index: number, value: boolean) =>
  value ? row | (1 << index) : row & ~(1 << index);

export const anyIndex = fc.integer({ min: 0, max: VARIABLES - 1 });
export const anyIndices = fc.shuffledSubarray(INDICES);
export const anyValues = fc.array(fc.boolean(), { minLength: VARIABLES, maxLength: VARIABLES });
const anyRow = fc.integer({ min: 0, max: ROWS.length - 1 });

/** Dense functions of some of the variables, and sparse ones: unions of a few cubes. */
export const anyTable: fc.Arbitrary<Table> = fc.oneof(
  fc
    .tuple(fc.array(fc.boolean(), { minLength: ROWS.length, maxLength: ROWS.length }), anyRow, anyRow)
    .map(([table, some, more]) => ROWS.map((row) => table[row & (some | more)])),
  fc
    .tuple(fc.array(fc.tuple(anyRow, anyRow), { maxLength: 4 }), fc.boolean())
    .map(([cubes, negated]) =>
      ROWS.map((row) => cubes.some(([values, care]) => ((row ^ values) & care) === 0) !== negated),
    ),
);

export function build(bdds: BddManager, table: Table, index = 0, row = 0): Bdd {
  if (index === VARIABLES) return table[row] ? TRUE : FALSE;
  const high = build(bdds, table, index + 1, withBit(row, index, true));
  return bdds.ite(bdds.variable(index), high, build(bdds, table, index + 1, row));
}

export function tableOf(bdds: BddManager, f: Bdd): Table {
  return ROWS.map((row) => bdds.evaluate(f, (index) => bit(row, index)));
}

/** A manager whose order has been shuffled, by sifting for an arbitrary function. */
export const anyManager = anyTable.map((table) => () => {
  const bdds = new BddManager();
  for (const size of [1, 2, 1, 1, 2]) bdds.addVariables(size);
  bdds.sift([build(bdds, table)]);
  return bdds;
});
