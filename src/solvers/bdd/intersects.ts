import { AND_TAG } from './cache.ts';
import { type Bdd, FALSE, TRUE, UNKNOWN, not } from './edge.ts';
import type { Kernel } from './kernel.ts';

// A frame is a pair of operands whose high branch is still to be tried, or UNKNOWN once it has been.
const F = 0;
const G = 1;
const F_HIGH = 2;
const G_HIGH = 3;
const FRAME = 4;

/** Searches for one common path and builds no node. Dead ends are cached as conjunctions that are FALSE. */
export function intersects(kernel: Kernel, left: Bdd, right: Bdd): boolean {
  const { table, cache, stack } = kernel;
  let frame = -FRAME;
  for (;;) {
    const f = Math.min(left, right);
    const g = Math.max(left, right);
    if (f !== FALSE && f !== not(g)) {
      if (f === TRUE || f === g) return true;
      const known = cache.find(f, g, AND_TAG);
      if (known === UNKNOWN) {
        kernel.countMiss();
        const fSplits = table.level(f) <= table.level(g);
        const gSplits = table.level(g) <= table.level(f);
        frame += FRAME;
        stack[frame + F] = f;
        stack[frame + G] = g;
        stack[frame + F_HIGH] = fSplits ? table.high(f) : f;
        stack[frame + G_HIGH] = gSplits ? table.high(g) : g;
        left = fSplits ? table.low(f) : f;
        right = gSplits ? table.low(g) : g;
        continue;
      }
      if (known !== FALSE) return true;
    }

    for (; frame >= 0 && stack[frame + F_HIGH] === UNKNOWN; frame -= FRAME) {
      cache.store(stack[frame + F], stack[frame + G], AND_TAG, FALSE);
    }
    if (frame < 0) return false;
    left = stack[frame + F_HIGH];
    right = stack[frame + G_HIGH];
    stack[frame + F_HIGH] = UNKNOWN;
  }
}
