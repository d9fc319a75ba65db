import { expect, test } from 'vitest';
import { Solver } from '../engines/goals/solve.ts';
import { goalTask } from '../engines/goals/task.ts';
import { Explicit } from '../engines/testing/brute-force.ts';
import { randomModel } from '../engines/testing/random-model.ts';
import { modelOf } from '../language/testing/models.ts';
import { verdictsOf } from '../suites/testing/verdicts.ts';
import { assemble } from './assemble.ts';
import { generate } from './generate.ts';

const MODELS = Number(process.env.MODELS ?? 200);

const cases = Array.from({ length: MODELS }, (_, seed) => {
  const text = randomModel(seed);
  const model = modelOf(text);
  const explicit = new Explicit(model);
  const isFlawed = explicit.hasFlaw();
  return {
    label: `seed ${seed}:\n${text}\n`,
    model,
    explicit,
    isFlawed,
    best: isFlawed ? undefined : explicit.solve(model.goals[0]),
  };
});
const sound = cases.filter(({ isFlawed }) => !isFlawed);

const longest = (tests) => Math.max(...tests.map(({ steps }) => steps.length - 1));

function expectValidTests({ label, explicit }, { tests }) {
  for (const each of tests) {
    const verdicts = [...verdictsOf(explicit, each)];
    expect(verdicts, label).toContain('pass');
    expect(verdicts, label).not.toContain('fail');
  }
}

test('the random models have every kind of answer', () => {
  const kinds = cases.map(({ isFlawed, best }) => (isFlawed ? 'flawed' : (best?.certainty ?? 'unreachable')));
  for (const kind of ['flawed', 'unreachable', 'possible', 'adaptive', 'certain']) {
    expect(kinds.filter((each) => each === kind).length, kind).toBeGreaterThanOrEqual(5);
  }
});

test('a model is reported as flawed exactly when a reachable call has no outcome', () => {
  for (const { label, model, isFlawed } of cases) {
    expect(generate({ model, goals: [] }).flaw !== undefined, label).toBe(isFlawed);
  }
});

test('a goal gets the best kind of test, the shortest of that kind, and no behaviour of the model fails it', () => {
  for (const each of sound) {
    const { suite } = generate({ model: each.model });
    const [{ status, certainty, betterNotExcluded }] = suite.goals;
    const found =
      status === 'unreachable' ? undefined : { certainty, calls: longest(suite.tests), betterNotExcluded };
    expect(found, each.label).toEqual(each.best);
    expectValidTests(each, suite);
  }
});

test('no behaviour of the model fails a test that covers transitions', () => {
  for (const each of sound.slice(0, MODELS / 4)) {
    expectValidTests(each, generate({ model: each.model, cover: 'transitions' }).suite);
  }
});

test('clauses alone give no wrong answer, and decide most goals', () => {
  let decided = 0;
  for (const each of sound) {
    const { label, model, best } = each;
    const task = goalTask(model, model.goals[0]);
    const solver = new Solver(model, [task], { poll: () => {}, reachDepth: () => {} });
    solver.run([{ engine: 'bounded', conflicts: 10_000, steps: 12, variables: Infinity }]);
    const { suite } = assemble(model, [{ question: { ...task.goal, task }, ...solver.solutions[0] }], {});
    const [{ status, certainty }] = suite.goals;
    if (status === 'undecided') continue;
    decided += 1;
    expect(status, label).toBe(best ? 'covered' : 'unreachable');
    if (certainty === 'certain' || best?.certainty === 'possible') {
      expect({ certainty, calls: longest(suite.tests) }, label).toEqual(best);
    }
    expectValidTests(each, suite);
  }
  expect(decided).toBeGreaterThan(sound.length / 2);
});

test('clauses alone report a flaw only where there is one, and pass over none without a warning', () => {
  const verdicts = cases.map(({ model, isFlawed }) => {
    const solver = new Solver(model, [], { poll: () => {}, reachDepth: () => {} });
    solver.run([{ engine: 'bounded', conflicts: 10_000, steps: 24, variables: Infinity }]);
    const isUnsure = solver.warnings.some(({ code }) => code === 'outcomes-unchecked');
    return `${isFlawed ? 'flawed' : 'sound'} is ${solver.flaw ? 'reported' : isUnsure ? 'doubted' : 'passed'}`;
  });
  expect(new Set(verdicts.filter((verdict) => !verdict.endsWith('doubted')))).toEqual(
    new Set(['flawed is reported', 'sound is passed']),
  );
});
