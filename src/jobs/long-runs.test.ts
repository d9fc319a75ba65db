import { expect, test } from 'vitest';
import { modelOf } from '../language/testing/models.ts';
import { generate } from './generate.ts';
import { simulate } from './simulate.ts';

function answerToClimb(steps, mistakeAt?) {
  const calls = Array.from(
    { length: steps },
    (_, i) => `call Up expect n == ${i + 1 === mistakeAt ? 0 : i + 1}`,
  );
  const model = modelOf(`output n: 0..99
    init n == 0
    operation Up { requires n < 99  do n := n + 1 }
    test Climb {\nstart\n${calls.join('\n')}\n}`);
  return generate({ model, goals: 'all' }).suite.goals[0];
}

test.each([1, 2, 3, 32, 33, 64, 77, 99])('a long kept test is blamed at its first wrong step, %i', (step) => {
  expect(answerToClimb(110, step).reason).toBe(
    `The test parts from the model at step ${step}: the model does not allow ‘n == 0’.`,
  );
});

test('a long kept test fits up to the last call that is permitted', () => {
  expect(answerToClimb(99)).toMatchObject({ status: 'covered', certainty: 'certain' });
  expect(answerToClimb(100).reason).toContain('at step 100: ‘Up’ is not permitted there');
});

test('a graph that is cut off stops following wide arguments', () => {
  const model = modelOf('output n: 0..999  init n == 0  operation Set(to: 0..999) { do n := to }');
  const { graph } = simulate({ model, graph: true, limit: 100 });
  expect(graph.isTruncated).toBe(true);
  expect(graph.edges.length).toBeLessThanOrEqual(400);
  expect(graph.states.filter(({ ending }) => ending === 'truncated')).toHaveLength(100);
});

test('the tree of a clocked model tries a wide input on each side of its threshold, and the graph everywhere', () => {
  const model = modelOf('input level: 0..59  output high: bool  constraint high == (level > 30)');
  const levelsIn = (steps) => new Set(steps.map(({ state }) => state[0]));
  const { nodes, truncatedAt } = simulate({ model });
  expect(levelsIn(nodes.map(({ step }) => step))).toEqual(new Set([0, 31]));
  expect(truncatedAt).toBeUndefined();
  expect(levelsIn(simulate({ model, graph: true }).graph.states).size).toBe(60);
});
