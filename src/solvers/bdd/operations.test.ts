import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BddManager, FALSE, TRUE, not } from './index.ts';
import {
  INDICES,
  ROWS,
  anyIndex,
  anyIndices,
  anyManager,
  anyTable,
  anyValues,
  bit,
  build,
  tableOf,
  withBit,
} from './testing/truth-table.ts';

fc.configureGlobal({ seed: 1, numRuns: 200 });

/** Comparing edges checks canonicity along with the function. */
const fromRows = (bdds, holds) => build(bdds, ROWS.map(holds));

test('connectives agree with truth tables', () => {
  fc.assert(
    fc.property(anyManager, anyTable, anyTable, anyTable, (create, a, b, c) => {
      const bdds = create();
      const [f, g, h] = [a, b, c].map((table) => build(bdds, table));
      expect(tableOf(bdds, f)).toEqual(a);
      expect(bdds.intersects(f, g)).toBe(ROWS.some((row) => a[row] && b[row]));
      expect(bdds.implies(f, g)).toBe(ROWS.every((row) => !a[row] || b[row]));
      expect(not(f)).toBe(fromRows(bdds, (row) => !a[row]));
      expect(bdds.and(f, g)).toBe(fromRows(bdds, (row) => a[row] && b[row]));
      expect(bdds.or(f, g)).toBe(fromRows(bdds, (row) => a[row] || b[row]));
      expect(bdds.xor(f, g)).toBe(fromRows(bdds, (row) => a[row] !== b[row]));
      expect(bdds.ite(f, g, h)).toBe(fromRows(bdds, (row) => (a[row] ? b[row] : c[row])));
      expect(bdds.implies(bdds.and(f, h), bdds.or(f, g))).toBe(true);
    }),
  );
});

test('a restriction agrees where it matters, is no larger, and needs no variable that the care set fixes', () => {
  fc.assert(
    fc.property(anyManager, anyTable, anyTable, anyIndex, (create, a, b, index) => {
      const bdds = create();
      const [f, care] = [a, b].map((table) => build(bdds, table));
      expect(bdds.and(bdds.restrict(f, care), care)).toBe(bdds.and(f, care));
      expect(bdds.size(bdds.restrict(f, care))).toBeLessThanOrEqual(bdds.size(f));
      expect(bdds.support(bdds.restrict(f, bdds.variable(index)))).not.toContain(index);
    }),
  );
});

test('quantifiers agree with truth tables', () => {
  fc.assert(
    fc.property(anyManager, anyTable, anyTable, anyIndices, anyIndices, (create, a, b, ...choices) => {
      const bdds = create();
      const [f, g] = [a, b].map((table) => build(bdds, table));
      for (const indices of choices) {
        const set = bdds.variableSet(indices);
        const project = (table) =>
          indices.reduce((rest, index) => ROWS.map((row) => rest[row] || rest[row ^ (1 << index)]), table);
        expect(bdds.exists(f, set)).toBe(build(bdds, project(a)));
        expect(bdds.forall(f, set)).toBe(not(build(bdds, project(a.map((value) => !value)))));
        expect(bdds.andExists(f, g, set)).toBe(build(bdds, project(ROWS.map((row) => a[row] && b[row]))));
      }
    }),
  );
});

test('renaming is simultaneous, for any map', () => {
  const anyPairs = fc.uniqueArray(fc.tuple(anyIndex, anyIndex), { selector: ([from]) => from });
  fc.assert(
    fc.property(anyManager, anyTable, anyPairs, (create, table, pairs) => {
      const bdds = create();
      const source = (row) => pairs.reduce((moved, [from, to]) => withBit(moved, from, bit(row, to)), row);
      const renamed = bdds.rename(build(bdds, table), bdds.renaming(pairs));
      expect(renamed).toBe(fromRows(bdds, (row) => table[source(row)]));
    }),
  );
});

test('cubes and cofactors agree with truth tables', () => {
  fc.assert(
    fc.property(
      anyManager,
      anyTable,
      fc.array(anyIndex, { maxLength: 7 }),
      anyValues,
      (create, table, indices, values) => {
        const bdds = create();
        const cube = bdds.cube(indices, values);
        expect(cube).toBe(
          fromRows(bdds, (row) => indices.every((index, i) => bit(row, index) === values[i])),
        );
        if (cube === FALSE) return;
        const fixed = (row) => indices.reduce((moved, index, i) => withBit(moved, index, values[i]), row);
        expect(bdds.cofactor(build(bdds, table), cube)).toBe(fromRows(bdds, (row) => table[fixed(row)]));
      },
    ),
  );
});

test('pick gives the lexicographically first solution', () => {
  fc.assert(
    fc.property(
      anyManager,
      anyTable,
      anyIndices,
      fc.option(anyValues, { nil: undefined }),
      (create, table, indices, preferred) => {
        const bdds = create();
        for (const wanted of [true, false]) {
          let rows = ROWS.filter((row) => table[row] === wanted);
          if (rows.length === 0) continue;
          indices.forEach((index, i) => {
            const better = rows.filter((row) => bit(row, index) === (preferred?.[i] ?? false));
            if (better.length > 0) rows = better;
          });
          const f = wanted ? build(bdds, table) : not(build(bdds, table));
          expect(bdds.pick(f, indices, preferred)).toEqual(indices.map((index) => bit(rows[0], index)));
        }
      },
    ),
    { numRuns: 600 },
  );
});

test('forced values, support and counts agree with truth tables', () => {
  fc.assert(
    fc.property(anyManager, anyTable, anyRowFilter(), (create, unfiltered, passes) => {
      const bdds = create();
      const table = ROWS.map((row) => unfiltered[row] && passes(row));
      const f = build(bdds, table);
      const rows = ROWS.filter((row) => table[row]);
      const forced = INDICES.filter((index) => new Set(rows.map((row) => bit(row, index))).size === 1);
      const support = INDICES.filter((index) => ROWS.some((row) => table[row] !== table[row ^ (1 << index)]));
      expect(bdds.forcedValues(f)).toEqual(new Map(forced.map((index) => [index, bit(rows[0], index)])));
      expect(bdds.support(f)).toEqual(support);
      expect(bdds.count(f, bdds.variableSet(INDICES))).toBe(BigInt(rows.length));
      const unused = INDICES.length - support.length;
      expect(bdds.count(f, bdds.variableSet(support))).toBe(BigInt(rows.length >> unused));
    }),
  );
});

function anyRowFilter() {
  return fc
    .array(fc.tuple(anyIndex, fc.boolean()), { maxLength: 2 })
    .map((literals) => (row) => literals.every(([index, value]) => bit(row, index) === value));
}

test('every operation works on 20,000 variables', () => {
  const bdds = new BddManager();
  const indices = Array.from({ length: 20_000 }, () => bdds.addVariables(1));
  const all = bdds.variableSet(indices);
  const odd = indices.filter((index) => index % 2 === 1);
  const trues = indices.map(() => true);
  const parity = indices.reduceRight((rest, index) => bdds.xor(bdds.variable(index), rest), FALSE);
  const ones = bdds.cube(indices, trues);
  const oddOnes = bdds.cube(odd, trues);

  expect(bdds.size(parity)).toBe(20_000);
  expect(bdds.and(parity, ones)).toBe(FALSE);
  expect(bdds.intersects(not(parity), oddOnes)).toBe(true);
  expect(bdds.xor(parity, ones)).toBe(bdds.or(parity, ones));
  expect(bdds.andExists(parity, oddOnes, bdds.variableSet(odd))).toBe(bdds.cofactor(parity, oddOnes));
  expect(bdds.count(parity, all)).toBe(1n << 19_999n);
  expect(bdds.pick(parity, indices.toReversed()).indexOf(true)).toBe(19_999);
  expect(bdds.forcedValues(bdds.and(parity, oddOnes)).size).toBe(10_000);
  const shifted = bdds.rename(oddOnes, bdds.renaming(odd.map((index) => [index, index - 1])));
  expect(bdds.and(shifted, oddOnes)).toBe(ones);
  bdds.tidy([parity]);
  expect(bdds.support(parity)).toEqual(indices);
});

test('misuse is refused', () => {
  const bdds = new BddManager();
  bdds.addVariables(2);
  const either = bdds.or(bdds.variable(0), bdds.variable(1));
  expect(() => bdds.variable(2)).toThrow('no BDD variable 2');
  expect(() => bdds.pick(FALSE, [0])).toThrow('no satisfying assignment');
  expect(() => bdds.cofactor(TRUE, either)).toThrow('cube');
  expect(() => bdds.count(either, bdds.variableSet([0]))).toThrow('outside the set');
  expect(() => bdds.release(either)).toThrow('released more often');
});
