import fc from 'fast-check';
import { expect, test } from 'vitest';
import { imported } from './testing/files.ts';
import { brokenClaims, withParts } from './testing/numeric.ts';
import { integrate, randomSystem } from './testing/random-system.ts';

const MODELS = Number(process.env.MODELS ?? 400);

test('every type, first value and constraint holds along a numeric run', () => {
  let checked = 0;
  for (const draws of fc.sample(fc.infiniteStream(fc.noBias(fc.nat())), { seed: 1, numRuns: MODELS })) {
    const system = randomSystem((bound) => draws.next().value % bound);
    const { text, model } = imported(system.file);
    const samples = withParts(text, system.parts, integrate(system, 150, 0.02));
    expect(brokenClaims(model, samples), `${system.file}\n${text}`).toEqual([]);
    checked += samples.length;
  }
  expect(checked).toBeGreaterThan(50 * MODELS);
});
