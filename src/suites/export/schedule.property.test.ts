import fc from 'fast-check';
import { expect, test } from 'vitest';
import { play } from '../testing/play-script.ts';
import { generated } from '../testing/scripts.ts';
import { machines, systemOf, textOf, walk } from '../testing/timed-machines.ts';

const MODELS = Number(process.env.MODELS ?? 40);

const setting = fc.tuple(machines, fc.constantFrom(0, 5, 20, 45), fc.array(walk, { minLength: 3, maxLength: 3 }));

test('no test with durations fails on a correct system that lags and oversleeps', { timeout: 0 }, () => {
  const counts = { passed: 0, inconclusive: 0 };
  for (const [arrows, within, walks] of fc.sample(setting, { seed: 7, numRuns: MODELS })) {
    const tests = walks.map((steps, i) => `test T${i} {\nstart set key := 0\n${steps.join('\n')}\n}\n`);
    const text = textOf(arrows, within) + tests.join('');
    if (arrows.flat().every(({ kind }) => kind === 'when')) continue;
    for (const script of generated(text).scripts) {
      for (const lags of [[0, 0], [within, 0], [within, within]]) {
        for (const oversleep of [0, 2]) {
          const verdict = play(script, systemOf(arrows, { lags, oversleep }));
          expect(verdict, `${script.name}, lags ${lags}, oversleep ${oversleep}\n${text}`).not.toBe('failed');
          counts[verdict] += 1;
        }
      }
    }
  }
  console.log(counts);
  expect(counts.passed).toBeGreaterThan(Math.max(MODELS, 3 * counts.inconclusive));
});
