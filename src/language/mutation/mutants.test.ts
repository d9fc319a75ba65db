import { expect, test } from 'vitest';
import { analysisOf, examples } from '../testing/models.ts';
import { mutantsOf } from './mutants.ts';

function listed(text, ...options) {
  const { model, context } = analysisOf(text);
  return mutantsOf(model, context, ...options);
}

test.each(['keypad.tell', 'washer.tell'])('mutants of %s that are made on demand are the same', (name) => {
  let polls = 0;
  const onDemand = listed(examples[name], () => polls++, -1);
  expect(polls).toBe(onDemand.length);
  expect(onDemand.map((mutant) => ({ ...mutant }))).toEqual(listed(examples[name]));
});

test('there are none past the limit', () => {
  const states = Array.from({ length: 150 }, (_, i) => `S${i}`);
  const arrows = Array.from({ length: 640 }, (_, i) => `S0 -> S${i % 150} on Go when n == ${i}`);
  const text = `input n: 0..999\nevent Go\nordered machine M {\ninitial state Start\nstate ${states.join()}\n${arrows.join('\n')}\n}`;
  expect(listed(text)).toBeUndefined();
});
