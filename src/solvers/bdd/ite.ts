import { type Bdd, FALSE, TRUE, UNKNOWN, not, regular, sign } from './edge.ts';
import type { Kernel } from './kernel.ts';

// A frame is a triple of operands that waits for the results of its two branches.
const F = 0;
const G = 1;
const H = 2;
const LEVEL = 3;
const COMPLEMENT = 4;
const F_HIGH = 5;
const G_HIGH = 6;
const H_HIGH = 7;
const LOW_RESULT = 8;
const FRAME = 9;

/** If `f` then `g` else `h`. Uses the stack from `base` on. */
export function ite(kernel: Kernel, f: Bdd, g: Bdd, h: Bdd, base: number): Bdd {
  const { table, cache, stack } = kernel;
  let frame = base - FRAME;
  for (;;) {
    // Equivalent triples are brought to one form, so that they share a cache entry.
    if (g === not(h) && regular(g) < regular(f)) {
      h = not(f);
      f = g;
      g = not(h);
    }
    if (sign(f) === 1) {
      const otherwise = g;
      f = not(f);
      g = h;
      h = otherwise;
    }

    let result = h;
    if (f !== FALSE) {
      if (regular(g) === f) g = g === f ? TRUE : FALSE;
      if (regular(h) === f) h = h === f ? FALSE : TRUE;
      result = trivialResult(f, g, h);
    }
    if (result === UNKNOWN) {
      const complement = sign(h);
      g ^= complement;
      h ^= complement;
      result = cache.find(f, g, h);
      if (result === UNKNOWN) {
        kernel.countMiss();
        const fLevel = table.level(f);
        const gLevel = table.level(g);
        const hLevel = table.level(h);
        const level = Math.min(fLevel, gLevel, hLevel);
        frame += FRAME;
        stack[frame + F] = f;
        stack[frame + G] = g;
        stack[frame + H] = h;
        stack[frame + LEVEL] = level;
        stack[frame + COMPLEMENT] = complement;
        stack[frame + F_HIGH] = fLevel === level ? table.high(f) : f;
        stack[frame + G_HIGH] = gLevel === level ? table.high(g) : g;
        stack[frame + H_HIGH] = hLevel === level ? table.high(h) : h;
        stack[frame + LOW_RESULT] = UNKNOWN;
        if (fLevel === level) f = table.low(f);
        if (gLevel === level) g = table.low(g);
        if (hLevel === level) h = table.low(h);
        continue;
      }
      result ^= complement;
    }

    // Hand the result up until a frame still needs its high branch.
    for (; frame >= base && stack[frame + LOW_RESULT] !== UNKNOWN; frame -= FRAME) {
      result = table.make(stack[frame + LEVEL], stack[frame + LOW_RESULT], result);
      cache.store(stack[frame + F], stack[frame + G], stack[frame + H], result);
      result ^= stack[frame + COMPLEMENT];
    }
    if (frame < base) return result;
    stack[frame + LOW_RESULT] = result;
    f = stack[frame + F_HIGH];
    g = stack[frame + G_HIGH];
    h = stack[frame + H_HIGH];
  }
}

function trivialResult(f: Bdd, g: Bdd, h: Bdd): Bdd {
  if (g === h) return g;
  if (g === TRUE && h === FALSE) return f;
  if (g === FALSE && h === TRUE) return not(f);
  return UNKNOWN;
}
