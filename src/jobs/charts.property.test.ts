import { describe, expect, test } from 'vitest';
import { lower } from '../encoding/lower.ts';
import { GeneralLaboratory } from '../engines/faults/general-laboratory.ts';
import { ChartRunner, EndlessChain, mayDiffer } from '../engines/testing/chart-runner.ts';
import { randomChart } from '../engines/testing/random-chart.ts';
import { modelOf } from '../language/testing/models.ts';
import { clocksOf } from '../model/deadlines.ts';
import { faultyModel } from '../model/faults.ts';
import { checkAlone } from './check.ts';
import { faultSuite } from './fault-suite.ts';
import { generate } from './generate.ts';

const MODELS = Number(process.env.MODELS ?? 60);

const MOST_STATES_TO_TELL = 150;
const MOST_CLOCKS_TO_TELL = 3;

function reachableIn(runner) {
  try {
    return runner.reachable();
  } catch (error) {
    if (error instanceof EndlessChain) return undefined;
    throw error;
  }
}

/** Without the advice, which would take most of the time. */
function testsOfFault(model) {
  const rivals = { count: 1, modelOf: () => faultyModel(model, model.faults[0]) };
  const laboratory = new GeneralLaboratory(model, rivals, { poll() {}, reachDepth() {} });
  laboratory.classify();
  return faultSuite(
    { model, names: model.faults, laboratory, loweredOf: () => lower(model), advice: new Map() },
    {},
  ).suite;
}

const isAtOnce = ({ goals }) => goals[0].reason?.includes('at the same moment');

/** What can come of a test, and the states at its end. */
function run(runner, { steps }) {
  const verdicts = new Set();
  let states = [];
  for (const [i, step] of steps.entries()) {
    const matches = (state, values = {}) =>
      Object.entries(values).every(([name, expected]) =>
        [expected].flat().includes(runner.outputs(state)[name]),
      );
    const arrived = runner.play(states, step, steps[i - 1]);
    states = arrived.filter((state) => matches(state, step.expect));
    for (const state of arrived.filter((each) => !states.includes(each))) {
      const isUnsure = steps.slice(0, i + 1).some(({ unsure }) => unsure);
      verdicts.add(isUnsure || matches(state, { ...step.expect, ...step.allowed }) ? 'inconclusive' : 'fail');
    }
  }
  return { verdicts: [...verdicts, ...(states.length > 0 ? ['pass'] : [])], states };
}

describe.each([
  ['with durations', true],
  ['clocked', false],
])('random statecharts, %s', (_, isTimed) => {
  const cases = Array.from({ length: MODELS }, (__, seed) => {
    const { chart, faulty, text } = randomChart(seed, isTimed);
    const runner = new ChartRunner(chart);
    return {
      label: `seed ${seed}:\n${text}\n`,
      text,
      runner,
      rival: new ChartRunner(faulty),
      reachable: reachableIn(runner),
    };
  });
  const sound = cases.filter(({ reachable }) => reachable);

  test('a goal is covered exactly when it can be reached, by tests that the chart cannot fail', () => {
    const answers = cases.map(({ label, text, runner, reachable }) => {
      const { suite, flaw } = generate({ model: modelOf(text), goals: ['G'] });
      expect(flaw?.diagnostic.code, label).toBe(reachable ? undefined : 'endless-chain');
      if (flaw) return 'flawed';
      const [{ status, certainty }] = suite.goals;
      expect(status, label).toBe(reachable.some((state) => runner.isGoal(state)) ? 'covered' : 'unreachable');
      for (const each of suite.tests) {
        const { verdicts, states } = run(runner, each);
        if (!isAtOnce(suite)) expect(verdicts, label).toContain('pass');
        expect(verdicts, label).not.toContain('fail');
        if (certainty === 'certain') expect(verdicts, label).toEqual(['pass']);
        if (certainty !== 'possible') {
          expect(
            states.every((state) => runner.isGoal(state)),
            label,
          ).toBe(true);
        }
      }
      return certainty ?? status;
    });
    expect(answers.filter((answer) => answer === 'certain').length).toBeGreaterThan(MODELS / 10);
    expect(answers.filter((answer) => answer === 'unreachable').length).toBeGreaterThan(MODELS / 10);
  });

  test('an invariant holds exactly when no state that can be read breaks it', () => {
    for (const { label, text, runner, reachable } of sound) {
      const [{ verdict }] = checkAlone({ model: modelOf(text) }, () => {}).verdicts;
      expect(verdict, label).toBe(reachable.some((state) => runner.isGoal(state)) ? 'fails' : 'holds');
    }
  });

  test('a fault never passes a definite test, and has none only if no outputs can differ', () => {
    const kinds = sound
      .filter(
        ({ text, rival, reachable }) =>
          reachable.length < MOST_STATES_TO_TELL &&
          clocksOf(modelOf(text)).length <= MOST_CLOCKS_TO_TELL &&
          reachableIn(rival),
      )
      .map(({ label, text, runner, rival }) => {
        const suite = testsOfFault(modelOf(text));
        const [{ discrimination }] = suite.goals;
        const isDeterministic = runner.chart.machines.every(({ isOrdered }) => isOrdered);
        if (isDeterministic && !suite.tests.some(({ steps }) => steps.some(({ unsure }) => unsure))) {
          expect(discrimination, label).toBe(mayDiffer(runner, rival) ? 'definite' : 'none');
        }
        for (const each of suite.tests) {
          expect(run(runner, each).verdicts, label).not.toContain('fail');
          if (discrimination !== 'possible') expect(run(rival, each).verdicts, label).not.toContain('pass');
        }
        return discrimination;
      });
    expect(kinds).toContain('definite');
    expect(kinds).toContain('none');
  });
});

test('with longer deadlines, what could be reached still can, by tests that the chart cannot fail', () => {
  const seeds = Array.from({ length: MODELS }, (_, seed) => seed).filter((seed) => {
    const runner = new ChartRunner(randomChart(seed, true).chart);
    return reachableIn(runner)?.some((state) => runner.isGoal(state));
  });
  expect(seeds.length).toBeGreaterThan(MODELS / 10);
  for (const seed of seeds) {
    const { chart, text } = randomChart(seed, true, 50);
    const { suite, flaw } = generate({ model: modelOf(text), goals: ['G'] });
    // Finer waits can lead into an endless chain that whole steps of 50 ms miss.
    if (flaw) continue;
    expect(suite.goals[0].status, text).toBe('covered');
    for (const each of suite.tests) {
      const { verdicts } = run(new ChartRunner(chart), each);
      if (!isAtOnce(suite)) expect(verdicts, text).toContain('pass');
      expect(verdicts, text).not.toContain('fail');
    }
  }
});
