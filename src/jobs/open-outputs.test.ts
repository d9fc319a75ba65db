import { expect, test } from 'vitest';
import { modelOf } from '../language/testing/models.ts';
import { describeChanges } from '../suites/describe.ts';
import { generate } from './generate.ts';

test('the words for a test have no check that every value passes', () => {
  const model = modelOf(`output done, noise: bool\noutput level, part: 0..99
    init !done && level == 0 && part == 0
    operation Go { ensures done' && level' >= 0 && part' < 2 }
    goal Done: done`);
  const [{ steps }] = generate({ model }).suite.tests;
  expect(steps.map((step, i) => describeChanges(model, step, steps[i - 1]))).toEqual([
    ['expect done = false, level = 0, part = 0'],
    ['expect done = true, part = 0 or 1', 'stop checking level'],
  ]);
});
