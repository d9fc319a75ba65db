import { type Predicate, FALSE } from '../../solvers/logic.ts';
import { seededRandom } from '../../solvers/random.ts';
import type { Link, Order, Paths } from './paths.ts';

/** How far beyond the shortest path, in states, others are looked for. */
const EXTRA_STEPS = { breadthFirst: 200, random: 12 };
const MOST_DRAWS = 2000;
const MOST_OPTIONS_TO_DRAW_FROM = 16;

/** All paths, those with fewer states first. */
export function* breadthFirst(paths: Paths, start: Predicate, shortest: number): Generator<Link[]> {
  for (
    let steps = 0;
    steps <= shortest + EXTRA_STEPS.breadthFirst && paths.from(Infinity, steps) !== FALSE;
    steps++
  ) {
    yield* paths.ofLength(start, Infinity, steps);
  }
}

/** Paths of random lengths that take random turns. Some may come more than once. */
export function* atRandom(paths: Paths, start: Predicate, shortest: number, seed: number): Generator<Link[]> {
  const below = seededRandom(seed);
  const pickOne: Order = (options) => {
    const some = [];
    for (const option of options) if (some.push(option) === MOST_OPTIONS_TO_DRAW_FROM) break;
    return some.length > 0 ? [some[below(some.length)]] : [];
  };
  for (let draw = 0; draw < MOST_DRAWS; draw++) {
    yield* paths.ofLength(start, Infinity, below(shortest + EXTRA_STEPS.random + 1), pickOne);
  }
}
