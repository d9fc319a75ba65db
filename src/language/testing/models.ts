import { readdirSync, readFileSync } from 'node:fs';
import { analyse } from '../analyse.ts';

const EXAMPLES = new URL('../../examples/', import.meta.url);

export const examples = Object.fromEntries(
  readdirSync(EXAMPLES)
    .filter((name) => name.endsWith('.tell'))
    .map((name) => [name, readFileSync(new URL(name, EXAMPLES), 'utf8')]),
);

export function analysisOf(text, files = examples) {
  return analyse({ path: 'model.tell', text }, (path) =>
    path in files ? { path, text: files[path] } : undefined,
  );
}

export function modelOf(text) {
  const { model, diagnostics } = analysisOf(text);
  if (!model) throw new Error(`${diagnostics[0].span.line}: ${diagnostics[0].message}\n${text}`);
  return model;
}

/** A seeded generator (mulberry32), with the few ways of drawing that the tests need. */
export function seeded(seed) {
  function next() {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }
  const below = (limit) => Math.floor(next() * limit);
  return {
    below,
    chance: (probability) => next() < probability,
    pick: (items) => items[below(items.length)],
  };
}
