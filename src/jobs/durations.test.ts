import { describe, expect, test } from 'vitest';
import { examples, modelOf } from '../language/testing/models.ts';
import { checkAlone } from './check.ts';
import { distinguish } from './distinguish.ts';
import { generate } from './generate.ts';
import { simulate } from './simulate.ts';

const battery = examples['battery.tell'];

const suiteOf = (text, goal) => generate({ model: modelOf(text), goals: [goal] }).suite;
const waitsOf = ({ tests: [{ steps }] }) => steps.flatMap(({ seconds }) => seconds ?? []);
const verdictsOf = (text) =>
  checkAlone({ model: modelOf(text) }, () => {}).verdicts.map(({ verdict }) => verdict);

const valves = (...seconds) => `
  component Valve(SECONDS) {
    event Open
    output done: bool
    machine M { initial state Shut  state Running, Done
      Shut -> Running on Open
      Running -> Done after SECONDS s }
    constraint done == (M == Done)
  }
  ${seconds.map((each, i) => `part v${i} = Valve(${each})`).join('\n')}
`;

describe('tests', () => {
  test('an hour passes in one step, and inputs leave their defaults only where needed', () => {
    const [{ steps }] = suiteOf(battery, 'Overvoltage').tests;
    expect(steps.map(({ set, seconds, deadline }) => [set.cell_mv, seconds, deadline])).toEqual([
      [3700, undefined, undefined],
      [4251, 0.05, 0.05],
      [4251, undefined, undefined],
    ]);
    expect(waitsOf(suiteOf(battery, 'Dozes'))).toEqual([3600]);
  });

  test('inputs change in steps of their own where a system would notice the order', () => {
    const text = `input a, b: bool default false  output done: bool
      ordered machine M { initial state A  state Lost, Half, B
        A -> B when a && b
        A -> Lost when a
        A -> Half when b
        Half -> B when a
        Lost -> Lost after 1 s }
      init !a && !b
      constraint done == (M == B)
      goal G: done`;
    const { goals, tests } = suiteOf(text, 'G');
    expect([
      goals[0].certainty,
      tests[0].steps.map(({ set }) => [set.a, set.b].map(Number).join('')),
    ]).toEqual(['certain', ['00', '01', '11']]);
    const forced = suiteOf(text.replace('Half -> B when a', ''), 'G');
    expect(forced.goals[0].reason).toContain('at the same moment');
    expect(forced.tests[0].steps[1].unsure).toBe(true);
  });

  test('a move that must come between two deadlines comes well clear of both', () => {
    const text = `${valves(10, 4)} goal G: v0.done && v1.M == Running via v0.M == Running && v1.M == Running`;
    expect(waitsOf(suiteOf(text, 'G'))).toEqual([8, 2]);
  });

  test('many clocks still give tests and proofs', () => {
    const text = `${valves(7, 60, 3600, 45, 90, 600)} goal G: v2.done  hazard H: v0.done via v0.done, v0.M == Shut`;
    expect(waitsOf(suiteOf(text, 'G'))).toEqual([3600]);
    expect(suiteOf(text, 'H').goals[0].status).toBe('unreachable');
  });

  test('a state within a chain can be a goal, but no output is read there', () => {
    const text = `event Go  output lit: bool
      machine M { initial state A  state B, C
        A -> B on Go
        B -> C
        C -> A after 1 s }
      constraint lit == (M == B)
      goal Passes: M == B
      goal Lit: lit
      goal Avoids: M == C assuming M != B`;
    const { goals } = generate({ model: modelOf(text) }).suite;
    expect(goals.map(({ status }) => status)).toEqual(['covered', 'unreachable', 'unreachable']);
  });

  test('an uncontrolled variable makes a test only possible, unless an assumption keeps it out of the way', () => {
    const text = `uncontrolled temp: 0..100  output done: bool
      machine M { initial state Run  state Done, Hot
        Run -> Done after 10 s
        Run -> Hot when temp > 80 for 2 s }
      init temp == 20
      constraint done == (M == Done)
      goal Free: done
      goal Cool: done assuming temp == 20`;
    const { goals } = generate({ model: modelOf(text) }).suite;
    expect(goals.map(({ certainty }) => certainty)).toEqual(['possible', 'certain']);
    expect(goals[0].reason).toContain('‘temp’ is uncontrolled');
  });

  test('a kept test may wait past deadlines, and must fit the model', () => {
    const kept = (wait) =>
      `${battery} test T { start  next set ignition := true  wait ${wait} expect code != none }`;
    expect(waitsOf(suiteOf(kept('5 s'), 'T'))).toEqual([2, 3]);
    expect(suiteOf(kept('1999 ms'), 'T').goals[0].reason).toContain('does not allow ‘code != none’');
  });

  test('each arrow is one goal, however many states it holds', () => {
    const { goals } = generate({ model: modelOf(examples['washer.tell']), cover: 'transitions' }).suite;
    expect(goals.map(({ status }) => status)).toEqual(Array(6).fill('covered'));
  });
});

test('properties about outputs skip chains, and time goes on', () => {
  const properties = [
    'invariant A: contactor -> ignition',
    'invariant B: Pack == Closed -> ignition',
    'ltl C: G (Pack == Standby -> F (asleep || ignition))',
    'ltl D: G (ignition -> F contactor)',
    'ltl E: G (code == overvoltage -> X !contactor)',
    'ctl F1: AG (asleep -> EX contactor)',
  ];
  expect(verdictsOf(`${battery}\n${properties.join('\n')}`)).toEqual([
    'holds',
    'fails',
    'holds',
    'fails',
    'holds',
    'holds',
  ]);
});

test('a deadline that is early or late is told from the right one', () => {
  const faults = `
    fault Late { Pack.give_up: Precharge -> Tripped after 3 s do code := precharge_timeout }
    fault Early { Pack.doze: Standby -> Sleep after 30 min }`;
  const { suite } = distinguish({ model: modelOf(battery + faults), matrix: true });
  expect(suite.goals.map(({ discrimination }) => discrimination)).toEqual(['definite', 'definite']);
  expect(suite.tests.map((each) => waitsOf({ tests: [each] }))).toEqual([[2], [1800]]);
  expect(suite.matrix.map(({ verdicts }) => verdicts)).toEqual(['x.', '.x']);
});

describe('beside quantities', () => {
  const tank = `
    output level: quantity(0, FULL) saturating
    output late, later: bool
    machine A { initial state Wait  state Over  Wait -> Over after 5 s }
    machine B { initial state Wait  state Over  Wait -> Over after 1 h }
    constraint rate(level) > 0
    constraint late == (A == Over)
    constraint later == (B == Over)
    init level == 0
    refine level { FULL = 100 }
    goal Before: late && level < FULL
    goal After: !late && level == FULL
    goal Both: later
    goal Overtakes: later && !late`;

  test('a deadline falls before or after a landmark, but after a shorter one that started with it', () => {
    const { goals } = generate({ model: modelOf(tank) }).suite;
    expect(goals.map(({ status }) => status)).toEqual(['covered', 'covered', 'covered', 'unreachable']);
    expect(goals[2].certainty).toBe('certain');
  });

  test('no behaviour rests while a clock runs', () => {
    const model = modelOf(tank);
    const later = model.variables.findIndex(({ name }) => name === 'later');
    const ends = simulate({ model }).nodes.filter(({ ending }) => ending);
    expect(new Set(ends.map(({ ending, step }) => `${ending} ${step.state[later]}`))).toEqual(
      new Set(['quiescent 1']),
    );
  });
});
