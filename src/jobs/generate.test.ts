import { describe, expect, test } from 'vitest';
import { examples, modelOf } from '../language/testing/models.ts';
import { describeStimulus } from '../suites/describe.ts';
import { outcomeOf } from '../suites/suite.ts';
import { generate } from './generate.ts';

const resultFor = (text, options = {}) => generate({ model: modelOf(text), ...options });
const suiteFor = (text, options) => resultFor(text, options).suite;
const callsOf = ({ steps }) => steps.slice(1).map(describeStimulus).join(' ');

const COUNTER = 'output n: 0..3\ninit n == 0\noperation Up { requires n < 2  do n := n + 1 }\n';

describe('tests', () => {
  test.each([
    ['keypad.tell', 'OpenAfterBlock', 'certain', ['Enter(0) Enter(0) Enter(0) MasterKey Enter(4711)']],
    [
      'jugs.tell',
      'FourLitres',
      'certain',
      ['FillBig PourIntoSmall EmptySmall PourIntoSmall FillBig PourIntoSmall'],
    ],
    ['toggle.tell', 'TestUnset', 'certain', ['Init Set Unset']],
    ['hidden-latch.tell', 'Opened', 'adaptive', ['Look Pull(left)', 'Look Pull(right)']],
    ['lift.tell', 'PassengerReopens', 'possible', ['Arrive tick tick tick tick tick']],
  ])('%s: %s is %s', (file, goal, certainty, calls) => {
    const suite = suiteFor(examples[file], { goals: [goal] });
    expect(suite.goals).toMatchObject([{ status: 'covered', certainty }]);
    expect(suite.tests.map(callsOf)).toEqual(calls);
  });

  test('a longer test that is certain beats a shorter one that may fall short', () => {
    const { tests } = suiteFor(`output level: 0..700
      init level == 0
      operation Dose(units: 3..100) { requires level <= 600  ensures level + units - 2 <= level' && level' <= level + units }
      goal G: 500 <= level && level <= 515`);
    expect(tests[0].steps).toHaveLength(7);
    expect(tests[0].steps.at(-1).expect.level).toEqual(Array.from({ length: 13 }, (_, i) => 500 + i));
  });

  test('an input leaves its default only where it must, and one without keeps its value', () => {
    const { tests } = suiteFor(`input boost: bool default true
      input gear: 0..3
      machine M { initial state A  state B, C  A -> B when !boost && gear == 2  B -> C }
      goal G: M == C`);
    expect(tests[0].steps.map(({ set }) => [set.boost, set.gear])).toEqual([
      [false, 2],
      [true, 2],
      [true, 2],
    ]);
  });

  test('an adaptive test branches on ranges of the one output that matters', () => {
    const { tests } = suiteFor(`output reading, noise: 0..9999
      output done: bool
      init !done
      operation Scramble { ensures reading' >= 0 && noise' >= 0 }
      operation Sort(high: bool) { requires high == (reading >= 700)  do done := true }
      goal G: done`);
    expect(tests.map(({ steps }) => steps[0].when)).toEqual([
      { reading: { min: 0, max: 699 } },
      { reading: { min: 700, max: 9999 } },
    ]);
  });

  test('arguments that must be multiplied are solved for', () => {
    const { tests } = suiteFor(`output open: bool
      init !open
      operation Unlock(a, b: 2..65535) { requires a * b == 1021 * 2039  do open := true }
      goal G: open`);
    expect(tests.map(callsOf)).toEqual(['Unlock(1021, 2039)']);
  });

  test('covering transitions leaves out tests that begin another', () => {
    const { goals, tests } = suiteFor(examples['keypad.tell'], { cover: 'transitions', tests: 'short' });
    expect(goals).toHaveLength(5);
    expect(tests.map(({ covers }) => covers)).toEqual([
      ['Door.close', 'Door.accept'],
      ['Door.release', 'Door.reject', 'Door.block'],
    ]);
  });

  test('hidden variables show only in an abstract suite', () => {
    const [concrete, abstract] = [false, true].map((each) =>
      suiteFor(examples['keypad.tell'], { goals: ['OpenAfterBlock'], abstract: each }),
    );
    expect(JSON.stringify(concrete)).not.toContain('attempts');
    expect(abstract.tests[0].steps[2].state).toEqual({
      unlocked: false,
      alarm: false,
      attempts: 2,
      Door: 'Locked',
    });
  });
});

describe('relations between values', () => {
  const lastStep = (text) => suiteFor(text).tests[0].steps.at(-1);
  const LOOSE = 'output x, y: 0..100\ninit x == 0 && y == 0\n';

  test.each([
    [`${LOOSE}operation Roll { ensures x' + y' == 100 }\ngoal G: called(Roll)`, 'x + y == 100'],
    [
      `${LOOSE}operation Up { requires x < 99  ensures x' > x && x' <= x + 2 }\ngoal G: x >= 2`,
      'x > before(x) && x <= before(x) + 2',
    ],
    ['uncontrolled u: bool\noutput o: bool\nconstraint o == u\ngoal G: true', 'o == u'],
  ])('%j is checked', (text, check) => {
    expect(lastStep(text).check).toBe(check);
  });

  test('an assumption is read, so that a wrong output under it fails', () => {
    const step = lastStep(
      'uncontrolled a, b: bool\noutput run: bool\nconstraint run == (a || b)\ngoal G: run assuming a || b',
    );
    expect(step).toMatchObject({
      expect: { run: true },
      when: undefined,
      conditions: { assume: { op: '||' } },
    });
  });

  test('a possible test passes only if it reaches its goal', () => {
    const step = lastStep(
      `${LOOSE}operation Roll { ensures x' < 9 && y' < 9 }\ngoal G: x == y && called(Roll)`,
    );
    expect(step.conditions.need).toMatchObject({ op: '==' });
  });
});

describe('hazards', () => {
  test('with waypoints, the condition is forbidden only once they are passed', () => {
    const { tests } = suiteFor(
      'output open, armed: bool\ninit open && !armed\noperation Arm { do armed := true }\nhazard H: open via armed',
    );
    expect(tests[0].steps.map((step) => step.conditions?.forbid?.name)).toEqual([undefined, 'open']);
  });

  test('a test forbids the condition, with its inputs filled in, and expects nothing', () => {
    const { goals, tests } = suiteFor(`${COUNTER}input armed: bool default false\nhazard H: armed && n >= 2`);
    expect(outcomeOf(goals[0])).toBe('negative');
    expect(tests[0].never).toBe('n >= 2');
    expect(tests[0].steps.map((step) => [step.expect, step.conditions?.forbid !== undefined])).toEqual([
      [undefined, false],
      [undefined, false],
      [undefined, true],
    ]);
  });

  test('one on a hidden variable stays abstract', () => {
    const { suite, warnings } = resultFor(`${COUNTER.replace('output', 'var')}hazard H: n == 1`);
    expect(suite.tests).toMatchObject([
      { abstract: true, steps: [{ state: { n: 0 } }, { state: { n: 1 } }] },
    ]);
    expect(warnings).toMatchObject([{ code: 'abstract' }]);
  });

  test('an unreachable one is good news, unless the model cannot even start', () => {
    expect(outcomeOf(suiteFor(`${COUNTER}hazard H: n == 3`).goals[0])).toBe('positive');
    expect(outcomeOf(suiteFor(`${COUNTER}init n == 1\nhazard H: n == 3`).goals[0])).toBe('negative');
  });
});

test.each([
  ['init n == 1\ngoal G: true', 'The model has no first state: ‘n == 0’ and ‘n == 1’ cannot hold together.'],
  ['goal G: n > 3', '‘n > 3’ can never hold.'],
  ['goal G: n > 0 && n == 3', '‘n == 3’ never holds in the 3 states that can be reached.'],
  [
    'goal G: n == 2 assuming n > 0',
    'The assumption fails in the first state: ‘n > 0’ and ‘n == 0’ cannot hold together.',
  ],
  [
    'goal G: n == 2 assuming n != 1',
    '‘n == 2’ never holds in the 1 state that can be reached, assuming ‘n != 1’.',
  ],
  ['goal G: n == 1 via n == 2', 'No run leads to ‘n == 1’ by way of ‘n == 2’.'],
  [
    'test T { call Up  call Up  call Up }',
    'The test parts from the model at step 3: ‘Up’ is not permitted there.',
  ],
  [
    'test T { call Up expect n == 2 }',
    'The test parts from the model at step 1: the model does not allow ‘n == 2’.',
  ],
])('%j is unreachable for a reason', (declaration, reason) => {
  const { suite, places } = resultFor(COUNTER + declaration);
  expect(suite.goals).toMatchObject([{ status: 'unreachable', reason }]);
  expect(places[0].causes).not.toEqual([]);
});

test('a goal is proved unreachable in a model too deep to explore', () => {
  const { goals } = suiteFor(`output n: 0..1000000000\noutput lit: bool\ninit n == 0 && !lit
    operation Up { requires n < 1000000000  do n := n + 1 }\noperation Off { do lit := false }\ngoal G: lit`);
  expect(goals[0].status).toBe('unreachable');
});

test('a call without an outcome is an error in the model, with the steps to it', () => {
  const { flaw, suite } = resultFor(`${COUNTER.replace('requires n < 2', '')}goal G: n == 1`);
  expect(flaw.diagnostic.message).toBe(
    '‘Up’ is permitted when n is 3, but has no outcome: ‘n := n + 1’ cannot be done with ‘n’ within 0..3.',
  );
  expect(flaw.trace.map(({ state }) => state[0])).toEqual([0, 1, 2, 3]);
  expect(suite.tests).toEqual([]);
});

test('a variable that no guard reads still stops a way by leaving its range', () => {
  const { flaw } = resultFor(`output stage: 0..3  var uses: 0..1  init stage == 0 && uses == 0
    operation Quick { requires stage < 2  do stage := stage + 1, uses := uses + 1 }
    operation Rest { do uses := 0 }
    goal G: stage == 2`);
  expect(flaw.diagnostic.message).toMatch(/^‘Quick’ is permitted when uses is 1, but has no outcome/);
});

test.each([
  ['output d: bool\nconstraint n == 0 -> d', 'The constraints leave ‘d’ open, for example when n is 1.'],
  ["operation Op { ensures n == 0 -> n' == 1 }", "‘Op’ leaves ‘n'’ open, for example when n is 1."],
])('%j gets a warning', (declaration, message) => {
  expect(resultFor(COUNTER + declaration).warnings).toMatchObject([{ message }]);
});

test('a test that no output can fail gets a warning', () => {
  expect(resultFor(`${COUNTER.replace('output', 'var')}goal G: n == 1`).warnings).toMatchObject([
    { code: 'asserts-nothing' },
  ]);
});

test('a goal is undecided once the time is up', () => {
  const { goals, tests } = suiteFor(examples['ring.tell'], { timeoutSeconds: -1 });
  expect(goals[0]).toMatchObject({ status: 'undecided', reason: expect.stringContaining('time limit') });
  expect(tests).toEqual([]);
});

test('a bad assignment is found in a model too large for BDDs', () => {
  const { flaw } =
    resultFor(`var memory: (0..255)[16]\noutput out: 0..254\ninit all i in 0..15: memory[i] == 0
    operation Write(at: 0..15, value: 0..255) { do memory[at] := value }\noperation Read(at: 0..15) { do out := memory[at] }`);
  expect(flaw.diagnostic.message).toContain('‘Read(0)’ is permitted');
});
