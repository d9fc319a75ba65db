import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { BddManager, FALSE, TRUE, not, type Bdd } from '../../src/solvers/bdd/index.ts';
import { compare, type Contender, type Row } from './measure.ts';

// buddy.c makes the same calls in the same order. Neither side reorders.

const range = (length: number) => Array.from({ length }, (_, index) => index);

function queens(size: number): string {
  const bdds = new BddManager({ autoReorder: false });
  const squares = range(size * size).map(() => bdds.addVariables(1));
  const queen = (row: number, column: number) => bdds.variable(row * size + column);
  let board = TRUE;
  for (const row of range(size)) {
    board = bdds.and(
      board,
      range(size).reduce((any, column) => bdds.or(any, queen(row, column)), FALSE),
    );
  }
  for (const square of squares) {
    const [row, column] = [Math.floor(square / size), square % size];
    let safe = TRUE;
    for (const other of squares.toReversed()) {
      const [down, across] = [Math.floor(other / size) - row, (other % size) - column];
      const attacks = down === 0 || across === 0 || Math.abs(down) === Math.abs(across);
      if (attacks && other !== square) safe = bdds.and(safe, not(bdds.variable(other)));
    }
    board = bdds.and(board, bdds.or(not(queen(row, column)), safe));
    bdds.tidy([board]);
  }
  return String(bdds.count(board, bdds.variableSet(squares)));
}

/** Counts the states that are reachable from all zeros, breadth first. */
function reachable(bits: number, relate: (bdds: BddManager, now: Bdd[], next: Bdd[]) => Bdd): string {
  const bdds = new BddManager({ autoReorder: false });
  const indices = range(bits).map(() => bdds.addVariables(2));
  const current = bdds.variableSet(indices);
  const nextToCurrent = bdds.renaming(indices.map((index) => [index + 1, index]));
  const now = indices.map((index) => bdds.variable(index));
  const next = indices.map((index) => bdds.variable(index + 1));
  const relation = relate(bdds, now, next);
  let reached = bdds.cube(
    indices,
    indices.map(() => false),
  );
  for (let frontier = reached; frontier !== FALSE;) {
    const image = bdds.rename(bdds.andExists(frontier, relation, current), nextToCurrent);
    frontier = bdds.and(image, not(reached));
    reached = bdds.or(reached, frontier);
    bdds.tidy([relation, reached, frontier]);
  }
  return String(bdds.count(reached, current));
}

/** Many small images. */
function counter(width: number): string {
  return reachable(width, (bdds, now, next) => {
    let relation = TRUE;
    let carry = TRUE;
    for (const bit of range(width)) {
      relation = bdds.and(relation, not(bdds.xor(next[bit], bdds.xor(now[bit], carry))));
      carry = bdds.and(carry, now[bit]);
    }
    return relation;
  });
}

/** Few large images: of two interleaved words, a step adds the one to the other, or else counts the one up. */
function accumulator(width: number): string {
  return reachable(2 * width, (bdds, now, next) => {
    let [adds, counts, sumCarry, countCarry] = [TRUE, TRUE, FALSE, TRUE];
    const becomes = (index: number, value: Bdd) => not(bdds.xor(next[index], value));
    for (const bit of range(width)) {
      const [step, sum] = [2 * bit, 2 * bit + 1];
      const half = bdds.xor(now[step], now[sum]);
      adds = bdds.and(adds, bdds.and(becomes(step, now[step]), becomes(sum, bdds.xor(half, sumCarry))));
      counts = bdds.and(
        counts,
        bdds.and(becomes(step, bdds.xor(now[step], countCarry)), becomes(sum, now[sum])),
      );
      sumCarry = bdds.ite(half, sumCarry, now[sum]);
      countCarry = bdds.and(countCarry, now[step]);
    }
    return bdds.or(adds, counts);
  });
}

export function benchmarkBdds(folder: string): Row[] {
  const driver = join(folder, 'buddy');
  const hasBuddy = spawnSync('cc', ['-O2', '-o', driver, 'e2e/bench/buddy.c', '-lbdd']).status === 0;

  /** The table and cache sizes are the fastest that were found for each problem. */
  function buddy(problem: string, size: number, nodes: number, cacheEntries: number): Contender[] {
    const run = () => {
      const output = execFileSync(driver, [problem, size, nodes, cacheEntries].map(String), {
        encoding: 'utf8',
      });
      const [answer, seconds] = output.split(' ');
      return { answer, seconds: Number(seconds) };
    };
    return hasBuddy ? [{ name: 'BuDDy', run }] : [];
  }

  return [
    ...compare('BDD: 11 queens', '2680', () => queens(11), buddy('queens', 11, 4_000_000, 250_000)),
    ...compare(
      'BDD: images of an 18-bit counter',
      String(2 ** 18),
      () => counter(18),
      buddy('counter', 18, 30_000, 10_000),
    ),
    ...compare(
      'BDD: images of a 9-bit accumulator',
      String(2 ** 18),
      () => accumulator(9),
      buddy('accumulator', 9, 300_000, 100_000),
    ),
  ];
}
