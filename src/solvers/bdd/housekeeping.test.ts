import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LimitReached } from '../limit.ts';
import { BddManager, FALSE, TRUE, not } from './index.ts';
import { ROWS, anyManager, anyTable, build, tableOf } from './testing/truth-table.ts';

fc.configureGlobal({ seed: 1, numRuns: 100 });

const range = (length) => Array.from({ length }, (_, index) => index);

/** Two words, one above the other: the worst order for comparing them. */
function twoWords(width, options?) {
  const bdds = new BddManager(options);
  const all = bdds.variableSet(range(2 * width).map(() => bdds.addVariables(1)));
  const equality = () =>
    range(width).reduce((equal, i) => {
      bdds.tidy([equal]);
      return bdds.and(equal, not(bdds.xor(bdds.variable(i), bdds.variable(width + i))));
    }, TRUE);
  return { bdds, all, equality };
}

test('kept functions survive any mix of operations, collections and sifts', () => {
  const anyStep = fc.tuple(anyTable, fc.nat(), fc.constantFrom('collect', 'sift', 'tidy'), fc.boolean());
  fc.assert(
    fc.property(anyManager, fc.array(anyStep, { minLength: 4 }), (create, steps) => {
      const bdds = create();
      const kept = [{ f: TRUE, table: ROWS.map(() => true) }];
      for (const [operand, choice, safePoint, dropsOne] of steps) {
        const other = kept[choice % kept.length];
        const f = bdds.and(not(other.f), build(bdds, operand));
        bdds[safePoint]([f]);
        kept.push({ f: bdds.keep(f), table: ROWS.map((row) => !other.table[row] && operand[row]) });
        if (dropsOne) bdds.release(kept.shift()!.f);
      }
      for (const { f, table } of kept) {
        expect(tableOf(bdds, f)).toEqual(table);
        expect(build(bdds, table)).toBe(f);
      }
    }),
  );
});

test('a function lives until its last release', () => {
  const { bdds, equality } = twoWords(5);
  const equal = bdds.keep(bdds.keep(equality()));
  bdds.release(equal);
  bdds.collect();
  expect(bdds.nodeCount).toBeGreaterThanOrEqual(bdds.size(equal));
  bdds.release(equal);
  bdds.collect();
  expect(bdds.nodeCount).toBe(10);
});

test('sifting finds the interleaved order, and sets and renamings stay valid', () => {
  const { bdds, all, equality } = twoWords(8);
  const exchange = bdds.renaming(range(16).map((index) => [index, (index + 8) % 16]));
  const upper = bdds.variableSet(range(8));
  const equal = equality();
  bdds.sift([equal]);
  expect(bdds.size(equal)).toBeLessThanOrEqual(24);
  expect(bdds.count(equal, all)).toBe(256n);
  expect(bdds.rename(equal, exchange)).toBe(equal);
  expect(bdds.exists(equal, upper)).toBe(TRUE);
});

test('sifting keeps each block adjacent and in order', () => {
  const bdds = new BddManager();
  const firsts = range(8).map(() => bdds.addVariables(2));
  const crossed = range(8).reduce(
    (rest, i) => bdds.or(rest, bdds.and(bdds.variable(i), bdds.variable(15 - i))),
    FALSE,
  );
  bdds.sift([crossed]);
  const order: number[] = [];
  bdds.evaluate(
    bdds.cube(
      range(16),
      range(16).map(() => true),
    ),
    (index) => order.push(index) > 0,
  );
  expect(order).not.toEqual(range(16));
  for (const first of firsts) expect(order[order.indexOf(first) + 1]).toBe(first + 1);
});

test('automatic sifting rescues a hopeless order, the same way every time', () => {
  const [first, second] = range(2).map(() => {
    const { bdds, all, equality } = twoWords(48, { maxNodes: 500_000 });
    const equal = equality();
    expect(bdds.count(equal, all)).toBe(1n << 48n);
    return [equal, bdds.work, bdds.nodeCount];
  });
  expect(first).toEqual(second);
});

test('sifting that does not pay stays a fraction of the work', () => {
  const [withSifting, without] = [true, false].map((autoReorder) => {
    const bdds = new BddManager({ autoReorder });
    const indices = range(30).map(() => bdds.addVariables(1));
    for (let layer = 0; layer < 20_000; layer++) {
      const scrambled = Math.imul(layer, 0x9e3779b1);
      bdds.keep(
        bdds.cube(
          indices,
          indices.map((index) => ((scrambled >> index) & 1) === 1),
        ),
      );
      bdds.tidy();
    }
    return bdds.work;
  });
  expect(withSifting).toBeLessThan(2 * without);
});

test('the node limit stops an operation and leaves the manager usable', () => {
  const { bdds, all, equality } = twoWords(12, { maxNodes: 1000, autoReorder: false });
  expect(equality).toThrow(expect.objectContaining({ limit: 'memory' }));
  expect(bdds.nodeCount).toBeLessThanOrEqual(1000);
  bdds.maxNodes = Infinity;
  expect(bdds.count(equality(), all)).toBe(4096n);
});

test.each([1, 2, 3, 5, 8])('a poll that throws on call %i leaves the manager usable', (fatalCall) => {
  const { bdds, all, equality } = twoWords(14, { autoReorder: false });
  const interrupt = (action) => {
    let calls = 0;
    bdds.poll = () => {
      if (++calls === fatalCall) throw new LimitReached('time', 'Out of time.');
    };
    expect(action).toThrow('Out of time.');
  };
  interrupt(() => range(4).map(() => bdds.size(equality())));
  const equal = bdds.keep(equality());
  interrupt(() => bdds.sift());
  expect(bdds.count(equal, all)).toBe(1n << 14n);
  expect(equality()).toBe(equal);
});
