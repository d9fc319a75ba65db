import { seededRandom } from '../../solvers/sat/testing/formulas.ts';

export function seeded(seed) {
  const below = seededRandom(seed);
  return {
    below,
    chance: (probability) => below(1000) < 1000 * probability,
    pick: (items) => items[below(items.length)],
  };
}
