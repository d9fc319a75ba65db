import { AND_TAG } from './cache.ts';
import { type Bdd, FALSE, TRUE, UNKNOWN, not } from './edge.ts';
import type { Kernel } from './kernel.ts';
import type { VariableSet } from './variable-set.ts';

// A frame is a pair of operands that waits for the results of its two branches.
const F = 0;
const G = 1;
const LEVEL = 2;
const F_HIGH = 3;
const G_HIGH = 4;
const LOW_RESULT = 5;
const FRAME = 6;

export function and(kernel: Kernel, f: Bdd, g: Bdd): Bdd {
  return conjoin(kernel, f, g, undefined, 0);
}

/** The relational product: quantifies while it conjoins, so the whole conjunction is never built. */
export function andExists(kernel: Kernel, f: Bdd, g: Bdd, set: VariableSet): Bdd {
  return conjoin(kernel, f, g, set, 0);
}

/**
 * Conjoins and quantifies the set, if there is one. Uses the stack from `base` on.
 * Conjunction, disjunction and quantification share this loop, so a short run has only one to warm up.
 */
function conjoin(kernel: Kernel, f: Bdd, g: Bdd, set: VariableSet | undefined, base: number): Bdd {
  const { table, cache, stack } = kernel;
  const setTag = set === undefined ? AND_TAG : set.tag;
  const deepest = set === undefined ? -1 : set.deepestLevel();
  let frame = base - FRAME;
  for (;;) {
    if (f === g) f = TRUE;
    if (f > g) {
      const larger = f;
      f = g;
      g = larger;
    }

    let result: Bdd;
    if (f === FALSE || f === not(g)) {
      result = FALSE;
    } else if (f === TRUE && (deepest < 0 || table.level(g) > deepest)) {
      result = g;
    } else {
      const fLevel = table.level(f);
      const gLevel = table.level(g);
      const level = Math.min(fLevel, gLevel);
      result = cache.find(f, g, level > deepest ? AND_TAG : setTag);
      if (result === UNKNOWN) {
        kernel.countMiss();
        frame += FRAME;
        stack[frame + F] = f;
        stack[frame + G] = g;
        stack[frame + LEVEL] = level;
        stack[frame + F_HIGH] = fLevel === level ? table.high(f) : f;
        stack[frame + G_HIGH] = gLevel === level ? table.high(g) : g;
        stack[frame + LOW_RESULT] = UNKNOWN;
        if (fLevel === level) f = table.low(f);
        if (gLevel === level) g = table.low(g);
        continue;
      }
    }

    // Hand the result up until a frame still needs its high branch.
    for (; ; frame -= FRAME) {
      if (frame < base) return result;
      const level = stack[frame + LEVEL];
      const low = stack[frame + LOW_RESULT];
      const quantified = level <= deepest && set!.hasLevel(level);
      if (low === UNKNOWN && !(quantified && result === TRUE)) break;

      f = stack[frame + F];
      g = stack[frame + G];
      if (quantified) {
        if (result === FALSE) result = low;
        else if (result !== TRUE && low !== FALSE) {
          result = not(conjoin(kernel, not(low), not(result), undefined, frame + FRAME));
        }
      } else if (result === stack[frame + G_HIGH] && table.level(g) === level && low === table.low(g)) {
        // An operand often comes through unchanged; seeing that spares a search of the node table.
        result = g;
      } else if (result === stack[frame + F_HIGH] && table.level(f) === level && low === table.low(f)) {
        result = f;
      } else {
        result = table.make(level, low, result);
      }
      cache.store(f, g, level > deepest ? AND_TAG : setTag, result);
    }
    stack[frame + LOW_RESULT] = result;
    f = stack[frame + F_HIGH];
    g = stack[frame + G_HIGH];
  }
}
