import { describe, expect, test } from 'vitest';
import { randomContract } from '../engines/testing/random-contract.ts';
import { analysisOf, modelOf } from '../language/testing/models.ts';
import { holds } from '../model/evaluate.ts';
import { describeStimulus } from '../suites/describe.ts';
import { check } from './check.ts';
import { generate } from './generate.ts';
import { soundModels, stepsFrom } from './testing/contracts.ts';
import { prepared } from './testing/z3.ts';

const verdictsOn = async (model) =>
  (await check({ model: await prepared(model), contracts: true }, { cores: 1 })).verdicts;

const COUNTER = `output n: 0..9\ninit n == 0
  operation Add(k: 1..2) { requires n + k <= 9  do n := n + k }\n`;

describe('the checks of contracts', () => {
  test('an operation that is never enabled comes with the nearest miss', async () => {
    const verdicts = await verdictsOn(
      modelOf(
        `${COUNTER}var lit: bool\ninit !lit\noperation Off { requires n == 3 && lit  do lit := false }`,
      ),
    );
    expect(verdicts.map(({ verdict }) => verdict)).toEqual(['holds', 'fails']);
    expect(verdicts[1].reason.text).toMatch(/^It is never enabled\. .* only ‘lit’ is not met\.$/);
    expect(verdicts[1].evidence.steps.at(-1).state).toEqual([3, 0]);
  });

  test('one without an outcome comes with the way there', async () => {
    const verdicts = await verdictsOn(modelOf(`${COUNTER}operation Halve { ensures 2 * n' == n }`));
    expect(verdicts).toMatchObject([
      { name: 'operation Halve', verdict: 'fails', evidence: { steps: [{}, { state: [1] }] } },
    ]);
  });

  test('what an input breaks is not blamed on a call', async () => {
    const verdicts = await verdictsOn(modelOf(`${COUNTER}input hot: bool\ninvariant Cool: !hot`));
    expect(verdicts.map(({ verdict }) => verdict)).toEqual(['fails', 'holds']);
  });

  test('over unbounded integers, what is not an invariant is undecided', async () => {
    const model = modelOf(`output n: int\ninit n == 0\noperation Up { do n := n + 2 }
      ltl Even: G n % 2 == 0\nctl Small: AG n < 5\nltl Grows: F n > 9`);
    expect((await verdictsOn(model)).slice(0, 3).map(({ verdict }) => verdict)).toEqual([
      'holds',
      'fails',
      'undecided',
    ]);
  });

  test('against brute force', async () => {
    const kinds = new Set();
    const random = (seed) => randomContract(seed).replace(/goal G: (.*)/, 'invariant I: !($1)');
    for (const { label, explicit, model } of soundModels(80, random)) {
      if (!model.variables.every(({ stored }) => stored)) continue;
      const isKept = (state) => holds(model.properties[0].formula.expr, { state });
      const steps = stepsFrom(explicit, explicit.reachable());
      const expected = model.actions.map(({ name }, action) => {
        const own = steps.filter(({ call }) => call.action === action);
        if (own.some(({ state, next }) => isKept(state) && !isKept(next))) {
          return `operation ${name} keeps I: fails`;
        }
        return `operation ${name}: ${own.length > 0 ? 'holds' : 'fails'}`;
      });
      const verdicts = await verdictsOn(model);
      const whole = `I: ${explicit.reachable().every(isKept) ? 'holds' : 'fails'}`;
      expect(
        verdicts.map(({ name, verdict }) => `${name}: ${verdict}`),
        label,
      ).toEqual([whole, ...expected]);
      expect(
        verdicts.filter(({ verdict, evidence }) => verdict === 'fails' && !evidence),
        label,
      ).toEqual([]);
      expected.forEach((text) => kinds.add(text.slice('operation P'.length)));
    }
    expect(kinds.size).toBe(3);
  }, 600_000);
});

describe('a goal with primes', () => {
  const suiteFor = (text) => generate({ model: modelOf(COUNTER + text) }).suite;

  test.each([
    ["n' == 2 * n && n > 1", 'Add(2) Add(2)'],
    ["n' >= n", 'Add(1)'],
    ["Add.k == 1 && n' == 3", 'Add(2) Add(1)'],
    ["enabled(Add) && n' == 9 && n == 8", 'Add(2) Add(2) Add(2) Add(2) Add(1)'],
    ["n == 4 via n' == n + 1", 'Add(1) Add(1) Add(2)'],
  ])('%s', (goal, calls) => {
    expect(suiteFor(`goal G: ${goal}`).tests[0].steps.slice(1).map(describeStimulus).join(' ')).toBe(calls);
  });

  test('is not met by the first state', () => {
    expect(suiteFor("goal G: n' == n").goals[0].status).toBe('unreachable');
  });

  test('as a hazard, it compares two readings', () => {
    expect(suiteFor("hazard H: n' > n + 1").tests[0].never).toBe('n > before(n) + 1');
  });

  test.each([
    [`${COUNTER}goal G: n == 1 assuming n' > n`, 'belongs in an ‘ensures’ or a goal'],
    ["var q: quantity(0, inf)\ngoal G: q' > 0", 'cannot have a prime'],
  ])('is refused where it has no meaning', (text, message) => {
    expect(analysisOf(text).diagnostics[0].message).toContain(message);
  });
});
