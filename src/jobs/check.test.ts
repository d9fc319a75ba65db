import { expect, test } from 'vitest';
import { modelOf } from '../language/testing/models.ts';
import { check } from './check.ts';

const CLIMB = modelOf(`output height: 0..10000\ninit height == 0
  operation Up { requires height < 10000  do height := height + 1 }
  invariant Below: height < 10000`);

/** The other engines never answer. */
async function checkedWith(canCollect) {
  let workers = 0;
  function startRunner() {
    workers++;
    return { ask: () => {}, stop: () => {} };
  }
  const { verdicts } = await check({ model: CLIMB }, { startRunner, cores: 2, canCollect });
  return { verdicts, workers };
}

test('where a race would start over, a question of middling effort is answered alike without one', async () => {
  const [racing, alone] = [await checkedWith(true), await checkedWith(false)];
  expect(racing.workers).toBeGreaterThan(0);
  expect(alone.workers).toBe(0);
  expect(alone.verdicts[0].verdict).toBe('fails');
  expect(alone.verdicts).toEqual(racing.verdicts);
});
