import { expect, test } from 'vitest';
import { play } from '../suites/testing/play-script.ts';
import { generated } from './testing/scripts.ts';
import { everyStatement } from '../suites/export/statements.ts';

const kindsIn = ({ statements }) => everyStatement(statements).map(({ kind }) => kind);

const lamp = (time, more) => `output on: bool
  event Press
  machine M { initial state Off  state On, Spent  Off -> On on Press  On -> Spent after ${time} }
  constraint on == (M == On)
  ${more}`;

/** `reads` gives each value from the seconds since the call, which are negative before it. */
function systemOf(reads) {
  let time = -Infinity;
  return {
    set() {},
    call: () => void (time = 0),
    wait: (seconds) => (time += seconds),
    read: (name) => reads[name](time),
  };
}

const litFor = (from, to) => systemOf({ on: (time) => from <= time && time < to });

test('a timer must be neither early nor late', () => {
  const [script] = generated(lamp('2 s', 'goal G: M == Spent\nrefine on { within 100 ms }')).scripts;
  const verdicts = [
    [0, 2],
    [0.1, 2.1],
    [0, 1.97],
    [0, 2.15],
    [0.15, 2],
  ].map((times) => play(script, litFor(...times)));
  expect(verdicts).toEqual(['passed', 'passed', 'failed', 'failed', 'failed']);
});

test('a state that is shorter than the latency is not read', () => {
  const [script] = generated(lamp('50 ms', 'goal G: M == Spent\nrefine on { within 100 ms }')).scripts;
  expect(kindsIn(script)).toContain('remark');
  expect([litFor(0, 0.05), litFor(0.1, 0.15), litFor(0, 1)].map((system) => play(script, system))).toEqual([
    'passed',
    'passed',
    'failed',
  ]);
});

test('where such a state is the goal, missing it is inconclusive', () => {
  const [script] = generated(lamp('50 ms', 'goal G: on\nrefine on { within 100 ms }')).scripts;
  expect([litFor(0, 0.05), litFor(0.1, 0.15)].map((system) => play(script, system))).toEqual([
    'passed',
    'inconclusive',
  ]);
});

test('a hazard is sampled during a wait: 100 times, or as `every` says', () => {
  const hazard = 'output hot: bool\nconstraint hot == (M == Spent)\nhazard H: hot\n';
  const samplesOf = ({ statements }) => statements.find(({ kind }) => kind === 'allow').samples;
  const [[usual], [dense]] = ['', 'refine hot { every 1 s }'].map(
    (more) => generated(lamp('1 h', hazard + more)).scripts,
  );
  expect(samplesOf(usual)).toBe(100);
  expect(samplesOf(dense)).toBeGreaterThan(3580);
  expect(play(dense, systemOf({ hot: () => false }))).toBe('passed');
  expect(play(dense, systemOf({ hot: (time) => time > 100 && time < 101.5 }))).toBe('failed');
});

test('the environment is watched during a wait', () => {
  const [script] = generated(`uncontrolled dark: bool\noutput on: bool\nevent Arm
    machine M { initial state Off  state Armed, On  Off -> Armed on Arm  Armed -> On when dark for 10 s }
    constraint on == (M == On)\ngoal G: on`).scripts;
  const on = (time) => time >= 10;
  expect(play(script, systemOf({ on, dark: () => true }))).toBe('passed');
  expect(play(script, systemOf({ on: () => false, dark: () => true }))).toBe('failed');
  expect(play(script, systemOf({ on: () => false, dark: (time) => time < 4 || time > 5 }))).toBe(
    'inconclusive',
  );
});

test('a clocked test waits for its outputs too', () => {
  const [script] = generated(`output on: bool\ninit !on\noperation Press { do on := true }
    goal G: on\nrefine on { within 1 s }`).scripts;
  expect([1, 1.2].map((lag) => play(script, litFor(lag, Infinity)))).toEqual(['passed', 'failed']);
});

test('timers that different moves have started may overtake each other', () => {
  const race = (time) =>
    generated(`input hot: bool default false\noutput on: bool\nevent Press
      ordered machine M {
        initial state Off  state On, Spent, Burnt
        Off -> On on Press  On -> Burnt when hot for ${time}  On -> Spent after 100 ms
      }
      constraint on == (M == On)\nrefine on { within 20 ms }
      test T { start set hot := false  call Press  next set hot := true  wait ${time} }`);
  const [close, clear] = [race('90 ms'), race('50 ms')];
  expect(close.suite.tests[0].steps[2]).toMatchObject({ deadline: 0.09, nextDeadline: 0.1 });
  expect([close, clear].map(({ scripts }) => kindsIn(scripts[0]).includes('unsure'))).toEqual([true, false]);
});
