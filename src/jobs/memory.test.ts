import { afterEach, expect, test, vi } from 'vitest';
import { examples, modelOf } from '../language/testing/models.ts';
import { check, checkAlone } from './check.ts';
import { clock } from './control.ts';
import { derive } from './derive.ts';
import { distinguish } from './distinguish.ts';
import { generate } from './generate.ts';
import { openLane } from './lane.ts';
import { mutate } from './mutate.ts';
import { partitionsOf } from './partition.ts';
import { simulate } from './simulate.ts';
import { solve } from './solve.ts';
import { walk } from './walk.ts';

afterEach(() => vi.unstubAllGlobals());

/** Runs a job in which one allocation fails, and tells how many there were. */
function withFailure(failing, job) {
  let count = 0;
  const construct = (target, args) => {
    if (++count === failing) throw new RangeError('Array buffer allocation failed');
    return new target(...args);
  };
  for (const kind of [Int32Array, Uint8Array, Int8Array, Float64Array]) {
    vi.stubGlobal(kind.name, new Proxy(kind, { construct }));
  }
  try {
    return { answers: job(), count };
  } finally {
    vi.unstubAllGlobals();
  }
}

const model = modelOf(
  `${examples['keypad.tell']}\ninvariant Shut: !unlocked\nltl Stays: G (unlocked -> X unlocked)`,
);
const { suite } = generate({ model });
const statusesIn = (result) => result.suite.goals.map(({ status }) => status);
const source = { path: 'keypad.tell', text: examples['keypad.tell'], imports: [] };
const FORMULA = 'p cnf 4 4\na 1 2 0\ne 3 4 0\n1 2 -3 0\n-1 3 4 0\n-2 3 -4 0\n-1 -2 -3 4 0\n';

test.each([
  ['generate', () => statusesIn(generate({ model }))],
  ['a tour', () => statusesIn(generate({ model, cover: 'transitions', tests: 'tour' }))],
  ['check', () => checkAlone({ model }, clock()).verdicts.map(({ verdict }) => verdict)],
  ['distinguish', () => statusesIn(distinguish({ model }))],
  [
    'mutate',
    () =>
      mutate({ source, suite, shard: { index: 1, count: 4 } }).scored.suite.mutation.mutants.map(
        ({ status }) => status,
      ),
  ],
  ['derive', () => [derive({ model, goal: model.goals[0].name }).status]],
  ['partitions', () => [partitionsOf(model).machine?.states.length]],
  ['simulate', () => [simulate({ model, limit: 20 }).nodes.length > 0 || undefined]],
  ['walk', () => [walk(model, [{ values: {} }], 0).trace[0]?.state]],
  ['solve', () => [solve({ source: { path: 'f.qdimacs', text: FORMULA } }).solution.verdict]],
])('wherever an allocation fails in %s, each answer is right or undecided', (_, job) => {
  const { answers: right, count } = withFailure(0, job);
  expect(count).toBeGreaterThan(0);
  const stride = Math.ceil(count / Number(process.env.MODELS ?? 25));
  for (let failing = 1; failing <= count; failing += stride) {
    const { answers } = withFailure(failing, job);
    const mended = answers.map((answer, i) => ((answer ?? 'undecided') === 'undecided' ? right[i] : answer));
    expect(mended, `allocation ${failing}`).toEqual(right);
  }
});

const FACTORS = modelOf(`frozen var a, b: 0..4095\ninput go: bool
  invariant Easy: a < 5000
  invariant Hard: a * b != 4093 * 4091`);

/** Lanes in this thread, of which some die when they are first asked. */
function hostWithout(...dead) {
  function startRunner(request, { onAnswer, onError }) {
    const lane = openLane(request);
    const answer = (index, effort) =>
      dead.includes(request.name)
        ? onError(new Error('It was killed.'))
        : onAnswer(lane.attempt(index, effort));
    return { ask: (index, effort) => setTimeout(answer, 0, index, effort), stop: () => {} };
  }
  return { startRunner, cores: 3, canCollect: false };
}

test('the other engines go on where the worker of one dies', async () => {
  const { verdicts } = await check({ model: FACTORS }, hostWithout('forward', 'backward'));
  expect(verdicts.map(({ verdict }) => verdict)).toEqual(['holds', 'fails']);
});

test('where all of them die, what they had open is undecided', async () => {
  const { verdicts } = await check({ model: FACTORS }, hostWithout('forward', 'backward', 'clauses'));
  expect(verdicts[1]).toMatchObject({
    verdict: 'undecided',
    reason: { text: 'An engine stopped: It was killed.' },
  });
});

test('a test that would fill the heap is undecided, and the others are found', () => {
  const wide = modelOf(`frozen var wide: bool[2000]\noutput n: 0..9000\ninit n == 0
    operation Up { requires n < 9000  do n := n + 1 }
    goal Near: n == 2\ngoal Far: n == 9000`);
  expect(generate({ model: wide }).suite.goals).toMatchObject([
    { status: 'covered' },
    { status: 'undecided', reason: expect.stringContaining('limit of 10,000,000 values') },
  ]);
});

test('a property whose trace would fill the heap keeps its verdict, and the others keep their traces', () => {
  const wide = modelOf(`frozen var wide: bool[2000]\noutput n: 0..9000\ninit n == 0
    operation Up { requires n < 9000  do n := n + 1 }
    invariant Far: n < 9000\ninvariant Near: n < 2`);
  const [far, near] = checkAlone({ model: wide }, clock()).verdicts;
  expect(far).toMatchObject({ verdict: 'fails', reason: { text: expect.stringContaining('10,000,000') } });
  expect(far.evidence).toBeUndefined();
  expect(near.evidence.steps).toHaveLength(3);
});
