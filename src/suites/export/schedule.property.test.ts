import fc from 'fast-check';
import { expect, test } from 'vitest';
import { modelOf } from '../../language/testing/models.ts';
import { withOverruns } from '../overruns.ts';
import { play } from '../testing/play-script.ts';
import { machines, stepsOf, systemOf, walk } from '../testing/timed-machines.ts';
import { contractOf } from './contract.ts';
import { scriptsOf } from './script.ts';

const WALKS = 10 * Number(process.env.MODELS ?? 200);

const model = modelOf('input key: 0..2\noutput at0, at1: 0..3');
const contract = contractOf(model);

test('no test with durations fails on a correct system that lags and oversleeps', { timeout: 0 }, () => {
  const counts = { passed: 0, inconclusive: 0 };
  const isValid = (arrows, moves, within, isForFault) => {
    const steps = stepsOf(arrows, moves);
    const walked = {
      name: 'T',
      covers: ['T'],
      latency: { within: within / 1000 },
      steps: isForFault ? withOverruns(steps) : steps,
    };
    const [script] = scriptsOf(model, contract, { goals: [{ name: 'T' }], tests: [walked] });
    for (const lags of [
      [0, 0],
      [within, 0],
      [within, within],
    ]) {
      for (const oversleep of [0, 2]) {
        const verdict = play(script, systemOf(arrows, { lags, oversleep }));
        expect(verdict, `lags ${lags.join()}, oversleep ${oversleep}`).not.toBe('failed');
        counts[verdict] += 1;
      }
    }
  };
  fc.assert(fc.property(machines, walk, fc.constantFrom(0, 5, 20, 45), fc.boolean(), isValid), {
    seed: 7,
    numRuns: WALKS,
  });
  expect(counts.passed).toBeGreaterThan(3 * counts.inconclusive);
});
