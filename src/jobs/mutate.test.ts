import { describe, expect, test } from 'vitest';
import { examples, modelOf } from '../language/testing/models.ts';
import { faultyModel } from '../model/faults.ts';
import { readSuite } from '../suites/read-suite.ts';
import { distinguish } from './distinguish.ts';
import { generate } from './generate.ts';
import { mutantsIn, mutated, NO_TESTS, statusesIn } from './testing/mutation.ts';

const COUNTER = `output full: bool
var n: 0..3
init n == 0
constraint limit: full == (n >= 2)
operation Add(k: 1..2) { requires n + k <= 3  do n := n + k }
goal Full: full`;

const CHART = `input hot: bool default false
output lamp: bool
event Go
event Stop
init !lamp
machine M {
  initial state Off
  state On {
    history
    entry lamp := true
    exit lamp := false
    initial state Low
    state High
    up: Low -> High on Go when hot
  }
  start: Off -> On on Go
  leave: On -> Off on Go when hot
  stop: On -> Off on Stop
}`;

const TIMER = `output lamp: bool
event Press
machine M {
  initial state Off
  state On
  Off -> On on Press
  dim: On -> Off after 2 s
}
constraint lamp == (M == On)`;

const SERVICE = `var open: bool
init !open
operation Enter(code: 0..2) returns (status: {ok, busy, denied}) {
  requires !open else status := busy
  requires code == 1 else status := denied
  do status := ok, open := true
}`;

const suiteOf = (text, cover?) => generate({ model: modelOf(text), goals: 'all', cover }).suite;

describe('a mutant is the model with its text changed', () => {
  test.each([
    [COUNTER, 'limit: ‘n >= 2’ becomes ‘n > 2’', '>= 2', '> 2'],
    [CHART, 'M.up: is missing', 'up: Low -> High on Go when hot', ''],
    [CHART, 'M.up: gives way to leave', 'High on Go when hot', 'High on Go when false'],
    [CHART, 'M.up: ‘hot’ becomes ‘!hot’', 'High on Go when hot', 'High on Go when !hot'],
    [CHART, 'M.start: goes to High', 'Off -> On', 'Off -> High'],
    [CHART, 'M: in On, without ‘history’', 'history', ''],
    [CHART, 'M: in On, without ‘lamp := false’', 'exit lamp := false', ''],
    [CHART, 'M: in On, starts in High', 'initial state Low\n    state High', 'state Low\ninitial state High'],
    [CHART, 'M: starts in On', 'initial state Off\n  state On', 'state Off\ninitial state On'],
    [SERVICE, 'Enter: ‘busy’ becomes ‘denied’', 'status := busy', 'status := denied'],
  ])('%#: it cannot be told from that text', (text, name, before, after) => {
    // With the state shown, the tests for the edited text pin its behaviour down.
    const shown = text === CHART ? `${text}\noutput high: bool\nconstraint high == (M == High)` : text;
    const { model, mutants } = mutantsIn(shown);
    const mutant = faultyModel(
      model,
      mutants.find((each) => each.name === name),
    );
    const edited = modelOf(shown.replace(before, after));
    const tell = (other) => distinguish({ model: edited, other }).suite.goals[0].discrimination;
    expect(tell(mutant)).toBe('none');
    expect(tell(model)).toBe('definite');
  });
});

test('survivors are caught once the suite is extended, and the extended suite scores the same again', () => {
  const { scored, extended } = mutated(COUNTER, suiteOf(COUNTER));
  expect(statusesIn(scored)).toMatchObject({
    'Add: does nothing': 'caught',
    'Add: ‘n + k <= 3’ becomes ‘n + k < 3’': 'survives',
  });
  expect(scored.suite.mutation.counts.survives).toBeGreaterThan(0);
  expect(extended.suite.mutation.score).toBe(1);
  expect(statusesIn(mutated(COUNTER, extended.suite).scored)).toEqual(statusesIn(extended));
});

test('an assignment out of range is no valid model, and is quoted as the mutant has it', () => {
  const { mutants } = mutated(COUNTER).scored.suite.mutation;
  expect(mutants.find(({ name }) => name === 'Add: for n, ‘n + k’ becomes ‘n - k’')).toMatchObject({
    status: 'invalid',
    reason: expect.stringContaining('‘n := n - k’'),
  });
});

test('a test that waits for a deadline catches a timer that is early, and one that is late', () => {
  expect(statusesIn(mutated(TIMER, suiteOf(TIMER, 'transitions')).scored)).toMatchObject({
    'M.dim: ‘2 s’ becomes ‘1 s’': 'caught',
    'M.dim: ‘2 s’ becomes ‘4 s’': 'caught',
  });
  expect(mutated(TIMER).extended.suite.mutation.score).toBe(1);
});

test('results count, and so does the order of refusals; a result that is left open is only perhaps caught', () => {
  expect(statusesIn(mutated(SERVICE).extended)).toMatchObject({
    'Enter: tries ‘code == 1’ before ‘!open’': 'caught',
    'Enter: for status, ‘ok’ becomes ‘busy’': 'caught',
    'Enter: without ‘status := ok’': 'perhaps',
  });
});

test('a guard that overlaps another leaves a choice, so no test is sure to catch it', () => {
  const text = `output open: bool\ninit !open\nevent Enter(code: 0..2)
    machine Door {\ninitial state Shut
      accept: Shut -> Shut on Enter when code == 1 do open := true
      reject: Shut -> Shut on Enter when code != 1 do open := false\n}`;
  const { scored } = mutated(text, suiteOf(text, 'transitions'));
  expect(statusesIn(scored)['Door.accept: ‘code == 1’ becomes ‘code <= 1’']).toBe('perhaps');
});

test.each([
  ['Add', 'Put', 'The model has no call ‘Add’.'],
  ['k: 1..2', 'k: 1..1', '‘k’ cannot be 2.'],
  ['<= 3', '<= 1', 'The model may not permit this call here.'],
  ['>= 2', '>= 3', 'The model may fail this step.'],
])('a step of an earlier suite is named if %s has become %s', (before, after, reason) => {
  const { misfits, counts } = mutated(COUNTER.replace(before, after), suiteOf(COUNTER)).scored.suite.mutation;
  expect(misfits).toEqual([{ test: 'Full', step: 1, reason }]);
  expect(counts.caught).toBe(0);
});

test('tests are read back through refined values', () => {
  const text = `${COUNTER}\nrefine full { false = "no", true = "yes" }`;
  expect(suiteOf(text).tests[0].steps[1].expect).toEqual({ full: 'yes' });
  expect(statusesIn(mutated(text, suiteOf(text)).scored)).toEqual(
    statusesIn(mutated(COUNTER, suiteOf(COUNTER)).scored),
  );
});

test('shards share out the mutants, and the faults', () => {
  const shards = [1, 2].map((index) => ({ index, count: 2 }));
  const parts = shards.map((shard) => statusesIn(mutated(COUNTER, NO_TESTS, shard).scored));
  expect({ ...parts[0], ...parts[1] }).toEqual(statusesIn(mutated(COUNTER).scored));
  const model = modelOf(examples['keypad.tell']);
  const names = shards.map((shard) => distinguish({ model, shard }).suite.goals.map(({ name }) => name));
  expect(names).toEqual([['NoLockout'], ['NeverOpens']]);
});

test('what is not a suite is refused, with the place', () => {
  const suite = suiteOf(COUNTER);
  const read = (text) => readSuite({ path: 'suite.json', text });
  expect(read(JSON.stringify(suite))).toEqual(suite);
  expect(() => read('[]')).toThrow('This is not a suite of Telltale’s.');
  expect(() => read('{')).toThrow('This is not well-formed JSON.');
  suite.tests[0].steps[1].call.args = 3;
  expect(() => read(JSON.stringify(suite))).toThrow(
    'In this suite, tests[0].steps[1].call.args is missing or wrong.',
  );
});
