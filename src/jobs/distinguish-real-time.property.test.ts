import { expect, test } from 'vitest';
import { tellInRealTime } from '../engines/faults/timed/tell.ts';
import { tryInRealTime } from '../engines/faults/timed/trial.ts';
import { fewestJumpsToTell } from '../engines/testing/explicit-real-time.ts';
import { randomPlants, systemOf, textOf } from '../engines/testing/random-plant.ts';
import { seeded } from '../engines/testing/seeded.ts';
import { modelOf } from '../language/testing/models.ts';
import { faultyModel, stuckAtFaults } from '../model/faults.ts';
import { contractOf } from '../suites/export/contract.ts';
import { scriptsOf } from '../suites/export/script.ts';
import { play } from '../suites/testing/play-script.ts';
import { distinguish } from './distinguish.ts';

const MODELS = Number(process.env.MODELS ?? 30);
const MOST_JUMPS = 2;
const SLOW = { timeout: 2000 * MODELS };
const monitor = { poll() {}, reachDepth() {} };

const cases = Array.from({ length: MODELS }, (_, seed) => {
  const plants = randomPlants(seed);
  const [model, other] = plants.map((plant) => modelOf(textOf(plant)));
  return { seed, plants, model, other, label: `seed ${seed}: ${JSON.stringify(plants)}` };
});

const isSure = (discrimination) => discrimination === 'definite' || discrimination === 'strategy';
const jumpsIn = ({ trace }) => trace.filter(({ moment }) => ['call', 'inputs'].includes(moment.cause)).length;

test('the kind and the jumps of each answer are those of brute force', SLOW, () => {
  const kinds = new Set();
  for (const { seed, plants, model, other, label } of cases) {
    if (plants[0].valve !== 'input') continue;
    const fault = seeded(seed).pick(stuckAtFaults(model));
    for (const rival of [other, faultyModel(model, fault)]) {
      const { discrimination, branches, reason } = tellInRealTime(model, rival, monitor);
      const fewest = fewestJumpsToTell(model, rival, MOST_JUMPS);
      const jumps = Math.max(...branches.map(jumpsIn));
      const about = `${label} ${rival.name} ${discrimination} ${jumps} ${JSON.stringify(fewest)}`;
      const isTooSubtle = discrimination === 'possible' && reason !== undefined;
      kinds.add(discrimination);

      if (!discrimination || discrimination === 'none') expect(fewest.possible, about).toBe(Infinity);
      else if (jumps <= MOST_JUMPS) expect(fewest[discrimination], about).toBe(jumps);
      if (!isSure(discrimination) && !isTooSubtle) expect(fewest.strategy, about).toBe(Infinity);
      if (discrimination === 'strategy') expect(fewest.definite, about).toBe(Infinity);
      if (isSure(discrimination)) {
        const verdicts = [model, rival].map((each) => tryInRealTime(model, branches, each, monitor).verdict);
        expect(verdicts, about).toEqual(['passes', 'fails']);
      }
    }
  }
  expect([...kinds]).toEqual(expect.arrayContaining(['definite', 'strategy', 'possible', 'none']));
});

test(
  'exported tests never fail a system that fits the model, and sure ones never pass the rival',
  SLOW,
  () => {
    for (const { plants, model, other, label } of cases) {
      const { suite } = distinguish({ model, other });
      const [{ discrimination }] = suite.goals;
      const scripts = scriptsOf(model, contractOf(model), suite);
      expect(scripts, label).toHaveLength(suite.tests.length);
      for (let choices = 0; choices < 8; choices++) {
        const [own, theirs] = plants.map((plant) =>
          scripts.map((script) => play(script, systemOf(plant, choices))),
        );
        expect(own, `${label} ${choices}`).not.toContain('failed');
        if (!isSure(discrimination)) continue;
        expect(theirs, `${label} ${choices}`).not.toContain('passed');
        expect(own, `${label} ${choices}`).toContain('passed');
      }
    }
  },
);
