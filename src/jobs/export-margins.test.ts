import { describe, expect, test } from 'vitest';
import { modelOf } from '../language/testing/models.ts';
import { contractOf } from '../suites/export/contract.ts';
import { scriptsOf } from '../suites/export/script.ts';
import { play } from '../suites/testing/play-script.ts';
import { distinguish } from './distinguish.ts';
import { generated } from './testing/scripts.ts';

/** `outputsAt` gets the milliseconds since the start, and those at which each call was last made. */
function systemOf(outputsAt, oversleep = 0) {
  let now = 0;
  const calls = {};
  return {
    set() {},
    call: (name) => void (calls[name] = now),
    wait: (seconds) => (now += Math.round(1000 * seconds) + oversleep),
    read: (name) => outputsAt(now, calls)[name],
  };
}

const verdictsOf = (script, systems) => systems.map((system) => play(script, system));

describe('two deadlines that tie, or nearly', () => {
  const race = (arrow) =>
    generated(`output n: 0..3  output y: bool  init n == 0
      machine M { initial state A  A -> A after 1 s do n := (n + 1) % 4 }
      machine N { initial state X  state Y  X -> Y ${arrow} }
      constraint y == (N == Y)  goal G: y && n == 2`).scripts[0];
  const counter = (yAt, most = 3) =>
    systemOf((now) => ({ n: Math.min(most, Math.floor(now / 1000)), y: now >= yAt }));

  test.each(['2 s', '1995 ms'])('are inconclusive where their order matters: %s', (time) => {
    // A timer that loses the race finds its condition false, and never fires.
    const systems = [counter(2000), counter(Infinity), counter(2000, 1), counter(1500)];
    expect(verdictsOf(race(`after ${time} when n == 1`), systems)).toEqual([
      'passed',
      'inconclusive',
      'failed',
      'failed',
    ]);
  });

  test.each(['after 2 s', 'after 1900 ms when n == 1'])('are checked where it cannot: %s', (arrow) => {
    const due = arrow === 'after 2 s' ? 2000 : 1900;
    expect(verdictsOf(race(arrow), [counter(due + 1), counter(Infinity)])).toEqual(['passed', 'failed']);
  });
});

describe('beside a blinker that the test loses track of', () => {
  const blinker = (machine, more) => `output led, done: bool  init !led
    machine B { initial state S  S -> S after 100 ms do led := !led }
    machine T { initial state A  state W, Z  ${machine} }
    constraint done == (T == Z)  refine led { within 10 ms }
    ${more}`;
  const blinking = (isDone, oversleep) =>
    systemOf((now, calls) => ({ led: Math.floor(now / 100) % 2 === 1, done: isDone(now, calls) }), oversleep);
  const doneAt = (time, oversleep) => blinking((now) => now >= time, oversleep);

  test('another timer must be neither early nor late', () => {
    const [script] = generated(blinker('A -> Z after 10 s', 'goal G: done')).scripts;
    const systems = [10_000, 10_029, Infinity, 10_100, 9000].map((time) => doneAt(time));
    expect(verdictsOf(script, systems)).toEqual(['passed', 'passed', 'failed', 'failed', 'failed']);
    for (const oversleep of [1, 2]) expect(play(script, doneAt(10_000, oversleep))).not.toBe('failed');
  });

  test('a call that does not depend on it is checked', () => {
    const text = blinker('A -> W after 10 s  W -> Z on Press', 'event Press  goal G: done');
    const systems = [blinking((_, { Press }) => Press >= 10_000), doneAt(Infinity)];
    expect(verdictsOf(generated(text).scripts[0], systems)).toEqual(['passed', 'failed']);
  });

  test('a call that depends on it is inconclusive', () => {
    const text = blinker('A -> W after 10 s  W -> Z on Press when !led', 'event Press  goal G: done');
    expect(play(generated(text).scripts[0], doneAt(Infinity))).toBe('inconclusive');
  });

  test('a hazard fails', () => {
    const [script] = generated(blinker('A -> Z after 10 s', 'hazard H: done')).scripts;
    expect(verdictsOf(script, [doneAt(Infinity), doneAt(10_000)])).toEqual(['passed', 'failed']);
  });
});

describe("a fault's timer gets a margin too", () => {
  function scriptFor(text) {
    const model = modelOf(text);
    return scriptsOf(model, contractOf(model), distinguish({ model }).suite)[0];
  }
  const timer = (more = '') => `input p: bool default false  output o: bool
    machine M { initial state A  state B  t: A -> B when p for 1 s }
    constraint o == (M == B)
    fault Fast { M.t: A -> B when p for 300 ms }  ${more}`;
  const onAt = (time) => systemOf((now) => ({ o: now >= time }));

  test('at the end of a test', () => {
    expect(verdictsOf(scriptFor(timer()), [1000, 300, 309].map(onAt))).toEqual([
      'passed',
      'failed',
      'failed',
    ]);
  });

  test('with the latency of the outputs', () => {
    const script = scriptFor(timer('refine o { within 100 ms }'));
    expect(verdictsOf(script, [1000, 409].map(onAt))).toEqual(['passed', 'failed']);
  });

  test("but not as far as the model's deadline", () => {
    const script = scriptFor(timer('refine o { within 700 ms }'));
    expect(verdictsOf(script, [991, 900].map(onAt))).toEqual(['passed', 'failed']);
  });

  test('before a call that shows it', () => {
    const script = scriptFor(`output o: bool  init !o  event Ask
      machine M { initial state A  state B  t: A -> B after 1 s  A -> A on Ask  B -> B on Ask do o := true }
      fault Fast { M.t: A -> B after 300 ms }`);
    const readyAt = (time) => systemOf((_, { Ask }) => ({ o: Ask >= time }));
    expect(verdictsOf(script, [1000, 309].map(readyAt))).toEqual(['passed', 'failed']);
  });
});

describe('a call at a landmark that a quantity is passing', () => {
  const marking = (requires, sign = 1) =>
    generated(`output x: quantity(-inf, MIN, 0, MAX, inf)  output stopped: bool
      init x == 0 && !stopped  constraint rate(x) ${sign > 0 ? '>' : '<'} 0
      operation Mark { requires ${requires}  do stopped := true }
      goal G: stopped  refine x { MIN = -5, MAX = 5, within 10 s }`).scripts[0];
  /** It ignores a call that comes before `from`. */
  const moving = (speed, from = 5) =>
    systemOf((now, { Mark }) => ({
      x: (speed * now) / 1000,
      stopped: Math.abs(speed * Mark) >= 1000 * from,
    }));

  test.each([
    ['x >= MAX', 1],
    ['x <= MIN', -1],
  ])('is made beyond it, and checked: %s', (requires, sign) => {
    const systems = [moving(sign), moving(40 * sign), moving(sign, Infinity)];
    expect(verdictsOf(marking(requires, sign), systems)).toEqual(['passed', 'passed', 'failed']);
  });

  test('is inconclusive if only the landmark itself permits it, but may leave it behind', () => {
    const systems = [moving(40), moving(40, Infinity)];
    expect(verdictsOf(marking('x == MAX'), systems)).toEqual(['passed', 'inconclusive']);
  });
});
