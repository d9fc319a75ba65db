import { expect, test } from 'vitest';
import { modelOf } from '../language/testing/models.ts';
import { describeStimulus } from '../suites/describe.ts';
import { generate } from './generate.ts';

const DOOR = `
  output opened: 0..3
  init opened == 0
  @req("R-event") event Push(force: 0..1000)
  event Shut
  machine Door {
    initial state Closed
    @req("R-state") state Open
    state Broken
    @req("R-arrow") push: Closed -> Open on Push when force >= 300 && opened < 2 do opened := opened + 1
    shut: Open -> Closed on Shut
    @req("R-never") snap: Open -> Broken on Push when opened == 3
  }`;

const suiteOf = (text, cover, more) => generate({ model: modelOf(text), cover, ...more }).suite;
const verdictsOf = ({ goals }) => Object.fromEntries(goals.map(({ name, status }) => [name, status]));

function stepFor({ goals, tests }, name) {
  const { steps } = tests.find(({ covers }) => covers.includes(name));
  return steps.at(goals.find((goal) => goal.name === name).step ?? -1);
}

test('states and requirements are covered or shown to be out of reach', () => {
  expect(verdictsOf(suiteOf(DOOR, 'states'))).toEqual({
    'Door in Closed': 'covered',
    'Door in Open': 'covered',
    'Door in Broken': 'unreachable',
  });
  expect(verdictsOf(suiteOf(DOOR, 'requirements'))).toEqual({
    'requirement R-arrow': 'covered',
    'requirement R-never': 'unreachable',
    'requirement R-state': 'covered',
    'requirement R-event': 'covered',
  });
});

test('pairs are those that meet in a state', () => {
  expect(verdictsOf(suiteOf(DOOR, 'pairs'))).toEqual({
    'Door.push, then Door.shut': 'covered',
    'Door.push, then Door.snap': 'unreachable',
    'Door.shut, then Door.push': 'covered',
  });
});

test.each(['tour', 'short'])(
  'a condition decides against its guard in a call that must change nothing (%s)',
  (tests) => {
    const suite = suiteOf(DOOR, 'mcdc', { tests });
    const step = stepFor(suite, 'Door.push where ‘opened < 2’ is false');
    expect(step).toMatchObject({ refused: true, expect: { opened: 2 } });
    expect(step.call.args.force).toBeGreaterThanOrEqual(300);
  },
);

test('boundaries are the ends of a range and both sides of a comparison', () => {
  const suite = suiteOf(DOOR, 'boundaries');
  const calls = suite.tests.flatMap(({ steps }) =>
    steps.map((step) => `${describeStimulus(step)}${step.refused ? '?' : ''}`),
  );
  expect(calls).toEqual(expect.arrayContaining(['Push(299)?', 'Push(300)', 'Push(0)?']));
  expect(stepFor(suite, 'Push where force == 1000').call.args).toEqual({ force: 1000 });
});

test('refusals are each ‘else’, and each event without a transition', () => {
  const text = `output n: 0..1 init n == 0
    operation Take returns (ok: bool) { requires n < 1 else ok := false  do n := 1, ok := true }`;
  expect(stepFor(suiteOf(text, 'refusals'), 'Take refused unless ‘n < 1’').expect).toMatchObject({
    ok: false,
  });
  expect(stepFor(suiteOf(DOOR, 'refusals'), 'Door in Closed refuses Shut')).toMatchObject({
    call: { name: 'Shut' },
    refused: true,
  });
});

test('each row of a table applies, and fails to for each of its conditions alone', () => {
  const text = `input a, b: bool output y: bool
    constraint table (a, b, y) { (true, true, true) (false, _, false) (true, false, false) }`;
  const suite = suiteOf(text, 'mcdc');
  expect(suite.goals.map(({ status }) => status)).toEqual(Array(8).fill('covered'));
  expect(stepFor(suite, suite.goals[1].name).set).toEqual({ a: false, b: true });
});

test('a deadline is approached to within a millisecond, and then met', () => {
  const text = `output lit: bool event Press constraint lit == (Lamp == On)
    machine Lamp { initial state Off state On  Off -> On on Press  out: On -> Off after 1 h }`;
  const { tests, goals } = suiteOf(text, 'deadlines');
  expect(goals.map(({ name }) => name)).toEqual(['Lamp.out just before 1 h', 'Lamp.out at 1 h']);
  expect(tests[0].steps.map((step) => [step.expect.lit, step.seconds])).toEqual([
    [false, undefined],
    [true, 3599.999],
    [true, 0.001],
    [false, undefined],
  ]);
});

test('a large argument that is only compared with numbers does not keep a tour from being the shortest', () => {
  expect(suiteOf(DOOR, 'transitions').tour).toEqual({ steps: 2, shortest: true });
  const scaled = DOOR.replace('force >= 300', '7 * force == 2107');
  expect(verdictsOf(suiteOf(scaled, 'transitions'))['Door.push']).toBe('covered');
});

test('a count that nothing reads does not make the tour endless', () => {
  const text = `output n: int init n == 0 event Go
    machine M { initial state A state B  A -> B on Go do n := n + 1  B -> A on Go do n := n + 1 }`;
  const { tour, tests } = suiteOf(text, 'transitions');
  expect(tour).toEqual({ steps: 2, shortest: true });
  expect(tests[0].steps.at(-1).expect).toEqual({ n: 2 });
});

test('an assignment that overflows is an error even if the tour never needs it', () => {
  const text =
    'output n: 0..5 init n == 0 event Go machine M { initial state A  A -> A on Go do n := n + 1 }';
  expect(generate({ model: modelOf(text), cover: 'transitions' }).flaw.trace).toHaveLength(6);
});

test('shards share out the goals', () => {
  const namesIn = (shard) => suiteOf(DOOR, 'mcdc', { shard }).goals.map(({ name }) => name);
  const parts = [1, 2, 3].map((index) => namesIn({ index, count: 3 }));
  expect(parts.map(({ length }) => length)).toEqual([2, 2, 2]);
  expect(parts.flat().sort()).toEqual(namesIn().sort());
});

test('an event with a deadline is tried just before it', () => {
  const text = `output on_: bool event Press constraint on_ == (M == B)
    machine M { initial state A state B  go: A -> B on Press after 200 ms }`;
  const [{ steps }] = suiteOf(text, 'deadlines').tests;
  expect(steps.map((step) => step.seconds ?? step.refused)).toEqual([
    0.199,
    undefined,
    0.001,
    undefined,
    undefined,
  ]);
  expect(steps.filter(({ call }) => call).map((step) => [step.refused, step.expect.on_])).toEqual([
    [true, false],
    [undefined, true],
  ]);
});

test('a condition that must hold for a time decides only by failing for as long', () => {
  const text = `input p: bool output on_: bool constraint on_ == (M == B)
    machine M { initial state A state B  go: A -> B when p for 300 ms }`;
  const { steps } = suiteOf(text, 'mcdc').tests.find(({ covers }) =>
    covers.includes('M.go where ‘p’ is false'),
  );
  expect(steps.map((step) => [step.set.p, step.seconds, step.expect.on_])).toEqual([
    [false, 0.3, false],
    [false, undefined, false],
  ]);
});

test('on the way to a refusal, a call that the system’s choice may forbid is not demanded', () => {
  const text = `output o: bool init !o event E event F
    machine M { initial state A state G { state B, C } state D
      A -> G on E  B -> D on F do o := true }`;
  const { steps } = suiteOf(text, 'refusals').tests.find(({ covers }) => covers.includes('M in D refuses E'));
  expect(steps.find(({ call }) => call?.name === 'F').unsure).toBe(true);
});

test('no goal is made of what cannot be by its form', () => {
  const text = `output n: 0..60 init n == 0 event Go(a: 0..60) event Pause event Resume
    machine M { initial state G { history initial state A state B } state Paused
      t: A -> B on Go when a * 2 != 100 && n >= 0 do n := 1  G -> Paused on Pause  Paused -> G on Resume }`;
  const names = (cover) => suiteOf(text, cover).goals.map(({ name }) => name);
  expect(names('refusals')).not.toContain('M in Paused refuses Resume');
  expect(names('boundaries').filter((name) => name.startsWith('M.t'))).toEqual([
    'M.t where a * 2 == 98',
    'M.t where a * 2 == 102',
    'M.t where n == 0',
  ]);
});
