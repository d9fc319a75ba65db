import { expect, test } from 'vitest';
import { Solver } from '../engines/goals/solve.ts';
import { goalTask } from '../engines/goals/task.ts';
import { Explicit } from '../engines/testing/brute-force.ts';
import { randomContract } from '../engines/testing/random-contract.ts';
import { randomModel } from '../engines/testing/random-model.ts';
import { modelOf } from '../language/testing/models.ts';
import { verdictsOf } from '../suites/testing/verdicts.ts';
import { generate } from './generate.ts';
import { unbounded } from './testing/contracts.ts';
import { prepared } from './testing/z3.ts';

const MODELS = Number(process.env.MODELS ?? 30);

const cases = [randomModel, randomContract].flatMap((random) =>
  Array.from({ length: MODELS }, (_, seed) => {
    const text = random(seed);
    const finite = modelOf(text);
    const explicit = new Explicit(finite);
    const isFlawed = explicit.hasFlaw();
    const best = isFlawed ? undefined : explicit.solve(finite.goals[0]);
    return {
      label: `${random.name} ${seed}:\n${text}\n`,
      finite,
      model: modelOf(unbounded(text)),
      explicit,
      isFlawed,
      best,
    };
  }),
);

function expectBest({ label, explicit, isFlawed, best }, { suite, flaw }, isOnZ3 = false) {
  expect(flaw !== undefined, label).toBe(isFlawed);
  if (isFlawed) return;
  const [{ status, certainty, betterNotExcluded }] = suite.goals;
  const calls = Math.max(...suite.tests.map(({ steps }) => steps.length - 1));
  expect(status === 'unreachable' ? undefined : { certainty, calls }, label).toEqual(best);
  // Z3 may stop short of proving that the best test is the best.
  expect(isOnZ3 || !betterNotExcluded, label).toBe(true);
  for (const each of suite.tests) {
    const verdicts = [...verdictsOf(explicit, each)];
    expect(verdicts, label).toContain('pass');
    expect(verdicts, label).not.toContain('fail');
  }
}

test('the random contracts have every kind of answer', () => {
  const kinds = cases.map(({ isFlawed, best }) => (isFlawed ? 'flawed' : (best?.certainty ?? 'unreachable')));
  expect(new Set(kinds)).toEqual(new Set(['flawed', 'unreachable', 'possible', 'adaptive', 'certain']));
});

test('both kinds of solver give the certainty and the length of the brute-force game', async () => {
  for (const each of cases) {
    expectBest(each, generate({ model: each.finite }));
    expectBest(each, generate({ model: await prepared(each.model) }), true);
  }
}, 600_000);

test.each([
  { engine: 'induction', steps: 200_000, isGlobal: true },
  { engine: 'bounded', conflicts: Infinity, steps: 8, variables: Infinity },
])(
  '$engine alone calls no reachable goal unreachable, and proves some that are',
  async (round) => {
    let proofs = 0;
    for (const { label, model, best } of cases.filter(({ isFlawed }) => !isFlawed)) {
      const task = goalTask(await prepared(model), model.goals[0]);
      const solver = new Solver(undefined, [task], { poll: () => {}, reachDepth: () => {} });
      solver.run([round]);
      const { status } = solver.solutions[0].answer;
      expect(['undecided', best ? 'covered' : 'unreachable'], label).toContain(status);
      proofs += Number(status === 'unreachable');
    }
    expect(proofs).toBeGreaterThan(2);
  },
  600_000,
);
