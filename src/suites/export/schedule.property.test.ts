import fc from 'fast-check';
import { expect, test } from 'vitest';
import { play } from '../testing/play-script.ts';
import { generated } from '../testing/scripts.ts';
import { machines, systemOf, textOf } from '../testing/timed-machines.ts';

const MODELS = Number(process.env.MODELS ?? 40);

const GOALS = `goal A: at0 == 3 && at1 == 1\ngoal B: at0 == 1 && at1 == 2 via at0 == 2
  goal C: at0 == 0 via at1 == 3, at0 == 1\ngoal D: at1 == 0 via at1 == 1, at0 == 2, at1 == 2`;

test('no test with durations fails on a correct system that lags and oversleeps', { timeout: 0 }, () => {
  const counts = { passed: 0, inconclusive: 0 };
  const samples = fc.sample(fc.tuple(machines, fc.constantFrom(0, 5, 20, 45)), { seed: 7, numRuns: MODELS });
  for (const [arrows, within] of samples) {
    const text = textOf(arrows, within) + GOALS;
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
  expect(counts.passed).toBeGreaterThan(Math.max(MODELS, 3 * counts.inconclusive));
});
