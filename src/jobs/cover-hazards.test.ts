import { describe, expect, test } from 'vitest';
import { examples, modelOf } from '../language/testing/models.ts';
import { isBarrierGoal, shortNameOf, standingOf } from '../suites/barriers.ts';
import { describeStimulus } from '../suites/describe.ts';
import { contractOf } from '../suites/export/contract.ts';
import { scriptsOf } from '../suites/export/script.ts';
import { play } from '../suites/testing/play-script.ts';
import { generate } from './generate.ts';

function covering(text, request = {}) {
  const model = modelOf(text);
  const result = generate({ model, cover: 'hazards', ...request });
  const goals = result.suite.goals.filter(isBarrierGoal);
  const goal = (name) => goals.find((each) => shortNameOf(each) === name);
  const testOf = (name) => result.suite.tests.find(({ covers }) => covers.includes(goal(name).name));
  const movesOf = (name) =>
    testOf(name)
      .steps.slice(1)
      .map((step) => `${describeStimulus(step)}${step.refused ? '?' : ''}`);
  return { ...result, model, names: goals.map(shortNameOf), goals, goal, testOf, movesOf };
}

const TANK = `output level: 0..5
init level == 0
operation Fill { requires level < 2 do level := level + 1 }
hazard Spills: level == 3
`;

describe('which goals there are', () => {
  test('a hazard that cannot happen has no test unless one is asked for', () => {
    for (const goals of [undefined, ['ClosedOnFault']]) {
      const { suite } = generate({ model: modelOf(examples['battery.tell']), goals });
      expect(suite.goals.at(-1)).toMatchObject({ name: 'ClosedOnFault', status: 'unreachable' });
      expect(suite.tests.filter(({ never }) => never)).toEqual([]);
    }
  });

  test('a hazard that can happen keeps its usual test', () => {
    const text = `${TANK}hazard Wet: level == 1`;
    const { suite } = covering(text, { goals: ['Wet'] });
    expect(suite).toEqual(generate({ model: modelOf(text), goals: ['Wet'] }).suite);
  });

  test('each barrier follows its hazard, with its place and the requirements of both', () => {
    const text = `@req("H-1") hazard Floods: level == 4\n${TANK.replace('operation', '@req("R-2") operation')}`;
    const { suite, places } = covering(text, { cover: undefined, goals: 'all', safetyFor: ['Floods'] });
    expect(suite.goals.map(({ name }) => name)).toEqual(['Floods', 'Floods: ‘level < 2’ in Fill', 'Spills']);
    expect(suite.goals[1].requirements).toEqual(['H-1', 'R-2']);
    expect(text.slice(places[1].span.start, places[1].span.end)).toBe('level < 2');
  });

  test('a hazard that contradicts itself has no barrier, and a model with no first state gets none', () => {
    expect(covering(TANK.replace('level == 3', 'level == 3 && level == 4')).names).toEqual(['no barrier']);
    expect(covering(`${TANK}init level == 1`).names).toEqual([]);
  });

  test('a constraint on the tester is listed with its reason, and is no bad news', () => {
    const { goals, suite } = covering(
      'input a, b: bool\noutput on: bool\nconstraint apart: !(a && b)\nhazard H: a && b',
    );
    expect(goals).toMatchObject([
      { name: 'H: constraint apart', reason: expect.stringContaining('only the tester') },
    ]);
    expect(suite.goals.map(standingOf)).toEqual(['positive', 'neutral']);
  });
});

describe('calls that are not permitted', () => {
  test('are tried on purpose, and the trace stays that of the correct model', () => {
    const { movesOf, testOf, traces } = covering(TANK);
    expect(movesOf('‘level < 2’ in Fill')).toEqual(['Fill', 'Fill', 'Fill?']);
    expect(testOf('‘level < 2’ in Fill').never).toBe('level == 3');
    expect(traces[0].map(({ state, rules }) => [state[0], rules.length])).toEqual([
      [0, 0],
      [1, 1],
      [2, 1],
      [2, 0],
    ]);
  });

  test('may come before the last', () => {
    const { movesOf } = covering(`var key, unlocked: bool
      output open: bool
      init !key && !unlocked && !open
      operation Unlock { requires key do unlocked := true }
      operation Open { requires unlocked do open := true }
      operation Lose { do key := false }
      hazard H: open`);
    expect(movesOf('‘key’ in Unlock')).toEqual(['Unlock?', 'Open?']);
  });

  test('are tried after a hidden hazard too, where only they show the lack', () => {
    const { movesOf, goal } = covering(`var key, unlocked: bool
      output open: bool
      init !key && !unlocked && !open
      operation Unlock { requires key do unlocked := true }
      operation Open { requires unlocked do open := true }
      operation Lose { do key := false }
      hazard H: unlocked`);
    expect(movesOf('‘key’ in Unlock')).toEqual(['Unlock?', 'Open?']);
    expect(goal('‘key’ in Unlock')).toMatchObject({ certainty: 'certain', barrier: { asserts: 'outputs' } });
  });

  test('a pre-condition with ‘else’ is permitted, and its result is expected', () => {
    const { testOf } = covering(`${examples['booking.tell']}
      hazard Twice: some a in Id: some b in Id: a != b && bookings[a].live && bookings[b].live && bookings[a].room == bookings[b].room`);
    const { refused, expect: expected } = testOf('‘!taken(room)’ in Book').steps.at(-1);
    expect([refused, expected]).toEqual([undefined, { status: 409 }]);
  });
});

describe('kinds of barrier', () => {
  const lift = (arrows) => `input up, blocked: bool default false
    output moving, crushed: bool
    init !crushed
    ordered machine M { initial state Idle  state Moving
      ${arrows}
    }
    constraint moving == (M == Moving)
    hazard H: crushed`;

  test('a priority, and the transition that goes first', () => {
    const { names } = covering(
      lift(`go: Idle -> Moving when up
      halt: Moving -> Idle when blocked
      push: Moving -> Moving do crushed := blocked`),
    );
    expect(names).toEqual(expect.arrayContaining(['M.halt goes before M.push', 'M.halt is taken']));
  });

  test('a guard that is lost is lost in the priority that it gives too', () => {
    const { names } = covering(
      lift(`go: Idle -> Moving when up
      halt: Moving -> Idle when blocked && up
      slow: Moving -> Idle when blocked
      push: Moving -> Moving do crushed := blocked`),
    );
    expect(names.filter((name) => name.includes('‘up’') || name.includes('‘blocked’'))).toEqual([]);
  });

  test('a deadline, and a guard under ‘for’', () => {
    const { names, testOf } = covering(`input held, armed: bool default false
      output fired, warned: bool
      init !fired && !warned
      machine Siren { initial state Quiet  state Loud
        Quiet -> Loud after 1 s do warned := true }
      machine Gun { initial state Safe  state Shot
        fire: Safe -> Shot when held && armed for 3 s do fired := true }
      hazard Unwarned: fired && !warned
      hazard Unarmed: fired assuming !armed`);
    expect(names).toEqual(expect.arrayContaining(['‘for 3 s’ in Gun.fire', '‘armed’ in Gun.fire']));
    const seconds = testOf('‘armed’ in Gun.fire').steps.map((step) => step.seconds ?? 0);
    expect(seconds.reduce((a, b) => a + b)).toBe(3);
  });

  test('what a nested state does on entry, once for all its arrows', () => {
    const { names } = covering(`${examples['washer.tell']}hazard H: spinning && !locked`);
    expect(names.filter((name) => name.startsWith('‘locked := true’'))).toEqual(['‘locked := true’']);
  });

  test('a fault is injected on the way', () => {
    const { movesOf } = covering(
      `${examples['window.tell']}hazard H: warning && motor != off injecting SensorDead`,
    );
    expect(movesOf('Lift.go is not taken from Limp')).toEqual(['SensorDead', 'tick', 'tick']);
  });

  test('barriers with the same test share it', () => {
    const { testOf, goals, suite } = covering(examples['battery.tell']);
    expect(testOf('Pack.close is not taken from Tripped')).toBe(testOf('‘-> Tripped’ in Pack.trip'));
    expect([goals.length, suite.tests.length]).toEqual([6, 4]);
  });
});

describe('safeguards that back each other up', () => {
  const guardedBy = (count) =>
    TANK.replace(
      'level < 2',
      ['level < 2', 'level <= 1', 'level != 2', '2 > level'].slice(0, count).join(' && '),
    );

  test.each([2, 3])('%i are one barrier', (count) => {
    const { goals } = covering(guardedBy(count));
    expect(goals).toMatchObject([
      { status: 'covered', reason: expect.stringContaining('back each other up') },
    ]);
    expect(goals[0].barrier.safeguards).toHaveLength(count);
  });

  test('more are undecided', () => {
    expect(covering(guardedBy(4)).goals).toMatchObject([
      { name: 'Spills: further barriers', status: 'undecided' },
    ]);
  });
});

describe('with quantities', () => {
  function room({ stopsAt }) {
    let [temperature, isOn] = [22, false];
    return {
      read: () => temperature,
      wait(seconds) {
        temperature += ((isOn ? 4 : -4) * seconds) / 3600;
        isOn = temperature <= 18 || (isOn && temperature < stopsAt);
      },
    };
  }

  test('the test passes on a thermostat, and fails on one that never stops heating', () => {
    const { model, suite, goal } = covering(examples['thermostat.tell']);
    expect(goal('Heater.stop is taken').certainty).toBe('certain');
    const [script] = scriptsOf(model, contractOf(model), suite);
    expect([22, Infinity].map((stopsAt) => play(script, room({ stopsAt })))).toEqual(['passed', 'failed']);
  });

  test('a call is tried where its guard is false', () => {
    const { testOf } = covering(`input power: bool default false
      output heat: quantity(COLD, HOT) saturating
      event Boost
      machine Oven { initial state Off  state On
        start: Off -> On on Boost when power && heat < HOT }
      when Oven == On { constraint rate(heat) > 0 }
      when Oven == Off { constraint rate(heat) == 0 }
      init heat == COLD
      hazard H: heat == HOT assuming !power
      refine heat { COLD = 20, HOT = 250 }`);
    const { never, steps } = testOf('‘power’ in Oven.start');
    expect(never).toBe('heat >= 250');
    expect(steps.find(({ call }) => call)).toMatchObject({ refused: true, set: { power: false } });
  });
});
