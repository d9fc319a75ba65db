import { seededRandom } from '../../solvers/random.ts';

export function seeded(seed) {
  const below = seededRandom(seed);
  return {
    below,
    chance: (probability) => below(1000) < 1000 * probability,
    pick: (items) => items[below(items.length)],
  };
}
