import { expect, test, vi } from 'vitest';
import { modelOf } from '../language/testing/models.ts';
import { checkAlone } from './check.ts';
import { clock } from './control.ts';
import { simulate } from './simulate.ts';

// Filling the real room takes seconds.
vi.mock('../engines/room.ts', async (original) => ({ ...(await original()), mostStatesOf: () => 10 }));

const COUNTER = 'output n: 0..50\ninit n == 0\noperation Up { do n := (n + 1) % 51 }';

test('neither a limit nor an expansion makes a tree larger than the room', () => {
  const model = modelOf(COUNTER);
  const roomy = simulate({ model, limit: 8 });
  expect(roomy).toMatchObject({ truncatedAt: 8 });
  expect(roomy.fullness).toBeUndefined();
  for (const options of [{ limit: 100 }, { limit: 8, expansions: [7] }]) {
    expect(simulate({ model, ...options })).toMatchObject({
      truncatedAt: 10,
      fullness: expect.stringContaining('limit of 10,000,000 values'),
    });
  }
});

test('a graph is cut off at the room', () => {
  const { graph } = simulate({ model: modelOf(COUNTER), graph: true });
  expect([graph.states.length, graph.isTruncated]).toEqual([10, true]);
});

test('a state with more steps than there is room for is not shown as complete', () => {
  const stays = Array.from({ length: 12 }, (_, i) => `operation Stay${i} { do on := false }`);
  const model = modelOf(['output on: bool\ninit !on', ...stays, 'operation Go { do on := true }'].join('\n'));
  const { graph } = simulate({ model, graph: true });
  expect([graph.states[0].ending, graph.isTruncated]).toEqual(['truncated', true]);
});

test('the traces of one check share the room', () => {
  const model = modelOf(`${COUNTER}\ninvariant A: n != 5\ninvariant B: n != 6\ninvariant C: n != 2`);
  const { verdicts } = checkAlone({ model }, clock());
  expect(verdicts.map(({ verdict, evidence }) => [verdict, evidence?.steps.length])).toEqual([
    ['fails', 6],
    ['fails', undefined],
    ['fails', 3],
  ]);
});
