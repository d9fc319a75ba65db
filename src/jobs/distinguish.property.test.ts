import { expect, test } from 'vitest';
import { Teller } from '../engines/faults/teller.ts';
import { clockedSteps } from '../suites/concrete.ts';
import { Explicit } from '../engines/testing/brute-force.ts';
import { ExplicitRival, ExplicitTelling } from '../engines/testing/explicit-telling.ts';
import { randomContract } from '../engines/testing/random-contract.ts';
import { randomModel } from '../engines/testing/random-model.ts';
import { randomNetwork } from '../engines/testing/random-network.ts';
import { seeded } from '../engines/testing/seeded.ts';
import { modelOf } from '../language/testing/models.ts';
import { faultyModel } from '../model/faults.ts';
import { verdictsOf } from '../suites/testing/verdicts.ts';
import { distinguish, faultsOf } from './distinguish.ts';
import { unbounded } from './testing/contracts.ts';
import { prepared } from './testing/z3.ts';

const MODELS = Number(process.env.MODELS ?? 40);
const MOST_CALLS = 2;

/** One operation is that of another seed. */
function contractWithFault(seed) {
  const text = randomContract(seed);
  const [head] = /^operation P.*?\{/m.exec(text);
  const others = [1, 2, 3, 4, 5, 6, 7, 8].flatMap((offset) => randomContract(seed + offset).split('\n'));
  return `${text}\nfault F { ${others.find((line) => line.startsWith(head)) ?? `${head} }`} }`;
}

function casesOf(random) {
  return Array.from({ length: MODELS }, (_, seed) => {
    const text = random(seed).replace(/^goal .*$/m, '');
    const model = modelOf(text);
    const fault = seeded(seed).pick(faultsOf({ model }));
    const telling = new ExplicitTelling(new Explicit(model), new ExplicitRival(faultyModel(model, fault)));
    return { seed, text, model, fault, telling, label: `${random.name} ${seed}, ${fault.name}:\n${text}\n` };
  }).filter(({ telling }) => !telling.hasSilence());
}

function expectBest({ telling, label }, { goals: [{ discrimination, share, betterNotExcluded }], tests }) {
  expect(discrimination, label).toBeDefined();
  const calls = Math.max(...tests.map(({ steps }) => steps.length - 1));
  const firstWith = (isSo) => [...Array(MOST_CALLS + 1).keys()].find(isSo);
  const lengthAs = (kind) => (discrimination === kind && calls <= MOST_CALLS ? calls : undefined);
  expect(
    firstWith((most) => telling.isDefinite(most)),
    label,
  ).toBe(lengthAs('definite'));
  if (discrimination !== 'definite') {
    expect(
      firstWith((most) => telling.hasStrategy(most)),
      label,
    ).toBe(lengthAs('strategy'));
  }
  expect(discrimination === 'none', label).toBe(telling.fewestCalls() === undefined);
  if (discrimination === 'possible') expect(calls, label).toBe(telling.fewestCalls());
  if (share !== undefined && calls <= MOST_CALLS && !betterNotExcluded) {
    expect(share, label).toBeCloseTo(telling.bestShare(calls));
  }

  const [own, theirs] = [telling.own, telling.theirs].map((side) =>
    tests.flatMap((each) => [...verdictsOf(side, each)]),
  );
  expect(own, label).not.toContain('fail');
  if (discrimination === 'none') return;
  expect(own, label).toContain('pass');
  if (discrimination === 'possible') {
    expect(theirs.includes('fail') || !theirs.includes('pass'), label).toBe(true);
  } else expect([theirs.includes('pass'), theirs.includes('fail')], label).toEqual([false, true]);
}

test.each([randomNetwork, randomModel, contractWithFault])(
  'each kind of answer is that of the definitions, and its test does what it says (%#)',
  async (random) => {
    const kinds = new Set();
    for (const each of casesOf(random)) {
      const { seed, text, model, fault } = each;
      const { suite } = distinguish({ model, faults: [fault.name] });
      expectBest(each, suite);
      kinds.add(suite.goals[0].discrimination);
      if (random !== contractWithFault || seed % 20 > 0) continue;
      const [overIntegers] = distinguish({ model: await prepared(modelOf(unbounded(text))) }).suite.goals;
      expect([undefined, suite.goals[0].discrimination], each.label).toContain(overIntegers.discrimination);
    }
    expect(kinds.size).toBeGreaterThanOrEqual(random === randomNetwork ? 4 : 3);
  },
  600_000,
);

test('the quantified problems of a network give the same kinds of answer', () => {
  for (const { model, fault, telling, label } of casesOf(randomNetwork)) {
    const { discrimination, branches } = new Teller(model, { poll: () => {}, reachDepth: () => {} }).quantify(
      faultyModel(model, fault),
      'quick',
    );
    const kinds = {
      definite: telling.isDefinite(0),
      strategy: telling.hasStrategy(0),
      possible: telling.fewestCalls() === 0,
      none: true,
    };
    expect(discrimination, label).toBe(Object.keys(kinds).find((kind) => kinds[kind]));
    const verdictsOn = (side) =>
      branches.flatMap(({ steps }) => [
        ...verdictsOf(side, { steps: clockedSteps(model, steps, steps, true) }),
      ]);
    expect(verdictsOn(telling.own), label).not.toContain('fail');
    if (!kinds.strategy) continue;
    expect(new Set(branches.map(({ steps }) => telling.own.environmentKey(steps[0].state)))).toEqual(
      new Set(telling.own.states.map(telling.own.environmentKey)),
    );
    expect(verdictsOn(telling.theirs), label).not.toContain('pass');
  }
}, 600_000);

test('the matrix is what each fault does, and the diagnosis leaves no fault out of where it may end', () => {
  for (const { model, label, telling } of [randomNetwork, randomModel].flatMap((random) =>
    casesOf(random).slice(0, 8),
  )) {
    const { suite } = distinguish({ model, stuckAt: true, diagnose: true });
    const { nodes, tests: further } = suite.diagnosis;
    for (const [i, fault] of faultsOf({ model, stuckAt: true }).entries()) {
      const rival = new ExplicitRival(faultyModel(model, fault));
      if (new ExplicitTelling(telling.own, rival).hasSilence()) continue;
      const verdictsUnder = (name) =>
        [...suite.tests, ...further]
          .filter(({ covers }) => covers[0] === name)
          .flatMap((each) => [...verdictsOf(rival, each)]);
      for (const { test: name, verdicts } of suite.matrix) {
        expect(verdicts[i] === 'x', `${label}${fault.name} under ${name}`).toBe(
          !verdictsUnder(name).includes('pass'),
        );
      }
      const reached = [0];
      for (const node of reached.values()) {
        const { test: name, ifPasses, otherwise, faults } = nodes[node];
        if (faults) expect(faults, label).toContain(fault.name);
        else {
          const verdicts = verdictsUnder(name);
          reached.push(
            ...(verdicts.includes('pass') ? [ifPasses] : []),
            ...(verdicts.includes('fail') ? [otherwise] : []),
          );
        }
      }
    }
  }
}, 600_000);
