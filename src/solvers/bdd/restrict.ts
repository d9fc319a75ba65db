import { RESTRICT_TAG } from './cache.ts';
import { and } from './conjoin.ts';
import { type Bdd, FALSE, isConstant, not, TRUE, UNKNOWN } from './edge.ts';
import type { Kernel } from './kernel.ts';

/** A pair of operands that waits for the results of its two branches. */
interface Frame {
  f: Bdd;
  care: Bdd;
  low: Bdd;
}

/** A function that equals `f` within `care`, and is usually smaller (Coudert and Madre, 1990). */
export function restrict(kernel: Kernel, f: Bdd, care: Bdd): Bdd {
  const { table, cache } = kernel;
  const frames: Frame[] = [];
  const branch = (g: Bdd, level: number, side: 'low' | 'high'): Bdd =>
    table.level(g) === level ? table[side](g) : g;
  for (;;) {
    let result =
      isConstant(care) || isConstant(f)
        ? f
        : f === care
          ? TRUE
          : f === not(care)
            ? FALSE
            : cache.find(f, care, RESTRICT_TAG);
    if (result === UNKNOWN) {
      kernel.countMiss();
      const level = table.level(f);
      if (table.level(care) < level) care = not(and(kernel, not(table.low(care)), not(table.high(care))));
      else if (branch(care, level, 'low') === FALSE) [f, care] = [table.high(f), table.high(care)];
      else if (branch(care, level, 'high') === FALSE) [f, care] = [table.low(f), table.low(care)];
      else {
        frames.push({ f, care, low: UNKNOWN });
        [f, care] = [table.low(f), branch(care, level, 'low')];
      }
      continue;
    }
    let frame = frames.at(-1);
    for (; frame && frame.low !== UNKNOWN; frame = frames.at(-1)) {
      result = table.make(table.level(frame.f), frame.low, result);
      cache.store(frame.f, frame.care, RESTRICT_TAG, result);
      frames.pop();
    }
    if (!frame) return result;
    frame.low = result;
    [f, care] = [table.high(frame.f), branch(frame.care, table.level(frame.f), 'high')];
  }
}
