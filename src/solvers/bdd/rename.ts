import { type Bdd, FALSE, TRUE, UNKNOWN, isConstant, regular, sign } from './edge.ts';
import { ite } from './ite.ts';
import type { Kernel } from './kernel.ts';

/** A simultaneous substitution of variables for variables. */
export interface Renaming {
  /** Tells the results of this renaming apart in the cache. */
  readonly tag: number;
  /** By variable index. Variables past its end stay as they are. */
  readonly targets: Int32Array;
}

// A frame is an edge that waits for the results of its node's two branches.
const F = 0;
const LOW_RESULT = 1;
const FRAME = 2;

export function createRenaming(
  kernel: Kernel,
  pairs: readonly (readonly [from: number, to: number])[],
): Renaming {
  const { order } = kernel;
  const targets = new Int32Array(order.size).map((_, index) => index);
  for (const [from, to] of pairs) {
    order.checkedLevel(from);
    order.checkedLevel(to);
    targets[from] = to;
  }
  return { tag: kernel.cache.newTag(), targets };
}

/** Results are cached across calls, since successive images share most of their nodes. */
export function rename(kernel: Kernel, f: Bdd, { tag, targets }: Renaming): Bdd {
  const { table, cache, order, stack } = kernel;
  let frame = -FRAME;
  for (;;) {
    let result = isConstant(f) ? FALSE : cache.find(regular(f), TRUE, tag);
    if (result === UNKNOWN) {
      kernel.countMiss();
      frame += FRAME;
      stack[frame + F] = f;
      stack[frame + LOW_RESULT] = UNKNOWN;
      f = table.low(regular(f));
      continue;
    }
    result ^= sign(f);

    // Hand the result up until a frame still needs its high branch.
    for (; frame >= 0 && stack[frame + LOW_RESULT] !== UNKNOWN; frame -= FRAME) {
      f = stack[frame + F];
      const low = stack[frame + LOW_RESULT];
      const variable = order.variableAt[table.level(f)];
      const level = order.levelOf[variable < targets.length ? targets[variable] : variable];
      const staysOnTop = level < table.level(low) && level < table.level(result);
      result = staysOnTop
        ? table.make(level, low, result)
        : ite(kernel, table.make(level, FALSE, TRUE), result, low, frame + FRAME);
      cache.store(regular(f), TRUE, tag, result);
      result ^= sign(f);
    }
    if (frame < 0) return result;
    stack[frame + LOW_RESULT] = result;
    f = table.high(regular(stack[frame + F]));
  }
}
