import { describe, expect, test } from 'vitest';
import { examples, modelOf } from '../language/testing/models.ts';
import { withRoles } from '../model/roles.ts';
import { describeChanges, describeStimulus } from '../suites/describe.ts';
import { distinguish, mismatchOf } from './distinguish.ts';
import { prepared } from './testing/z3.ts';

const suiteFor = (text, options = {}) => distinguish({ model: modelOf(text), ...options }).suite;
const callsOf = ({ steps }) => steps.slice(1).map(describeStimulus).join(' ');

describe('faults', () => {
  test('a hidden wire and a silence reveal nothing, and observing the wire would', () => {
    expect(suiteFor(examples['look-alikes.tell']).goals).toMatchObject([
      { discrimination: 'none', advice: [{ variable: 'middle', role: 'output' }] },
      { discrimination: 'none', advice: [] },
    ]);
  });

  test('a strategy is not folded into a test that only passes with luck', () => {
    const model = withRoles(modelOf(examples['circuit.tell']), new Map([['x', 'uncontrolled']]));
    expect(distinguish({ model }).suite.tests.map(({ covers }) => covers.join())).toEqual([
      'AdderStuck',
      'AdderStuck',
      'DiffStuck',
    ]);
  });

  test('outputs that are each allowed, but not together, are checked together', () => {
    const text = `var coin: bool\noutput a, b: bool\nconstraint first: a == coin\nconstraint second: b == coin
      fault Crossed { constraint second: b == !coin }`;
    expect(suiteFor(text).tests).toMatchObject([{ steps: [{ check: '(!a && !b) || (a && b)' }] }]);
  });

  test('a value that is allowed, but not after the one before, makes the test branch', () => {
    const text = `frozen var coin: bool\noutput shown: bool\ninit shown == coin
      operation Again { do shown := coin }\nfault Fickle { operation Again { do shown := !coin } }`;
    const { goals, tests } = suiteFor(text);
    expect(goals[0].discrimination).toBe('definite');
    expect(tests.map(({ steps }) => [steps[0].when.shown, steps[1].expect.shown])).toEqual([
      [false, false],
      [true, true],
    ]);
  });

  test('a call that only the fault enables is never made', () => {
    const text = `output n: 0..2\ninit n == 0\noperation Up { requires n < 1  do n := n + 1 }
      fault Eager { operation Up { requires n < 2  do n := n + 1 } }`;
    expect(suiteFor(text).goals[0].discrimination).toBe('none');
  });

  test('over unbounded integers, a reading is compared with the one before', async () => {
    const model = await prepared(
      modelOf(`output total: int\noperation Add(n: int) { requires n > 0  do total := total + n }
      fault Capped { operation Add(n: int) { requires n > 0  do total := total + min(n, 99) } }`),
    );
    const { goals, tests } = distinguish({ model }).suite;
    expect(goals[0].discrimination).toBe('definite');
    expect(describeChanges(model, tests[0].steps[1])).toEqual(['check total == before(total) + 100']);
  });

  test('a stuck element leaves the rest of its array alone', () => {
    const text = `var cell: bool[2]\noutput out: bool\ninit !cell[0] && !cell[1] && !out
      operation Put(i: 0..1) { do cell[i] := true }\noperation Get(i: 0..1) { do out := cell[i] }`;
    expect(suiteFor(text, { faults: ['cell[1]/0'] }).tests.map(callsOf)).toEqual(['Put(1) Get(1)']);
  });

  test.each([
    'when relay { constraint lamp }\nwhen !relay { constraint !lamp }',
    'constraint (relay -> lamp) && (lamp -> relay)',
    'constraint relay == lamp',
    'constraint !lamp == !relay',
  ])('a stuck wire is cut however its constraints are written: %j', (wiring) => {
    const text = `input a, b: bool\nvar relay: bool\noutput lamp: bool\n${wiring}\nconstraint relay == (a && b)`;
    expect(new Set(suiteFor(text).goals.map(({ discrimination }) => discrimination))).toEqual(
      new Set(['definite']),
    );
  });

  test('a constraint is replaced inside its ‘when’', () => {
    const text = `input on: bool\noutput w: 0..3\nwhen on { constraint high: w == 3 }\nwhen !on { constraint w == 0 }
      fault Weak { constraint high: w == 2 }\nfault Shy { when !on { constraint high: w == 0 } }`;
    expect(suiteFor(text).goals.map(({ discrimination }) => discrimination)).toEqual([
      'definite',
      'possible',
    ]);
    expect(suiteFor(text).tests[0].steps[0].set).toEqual({ on: true });
  });

  test('a fault that leaves its type is undecided, and one that contradicts itself says where', () => {
    const text = `output n: 0..1\ninit n == 0\noperation Up { do n := 1 }\nfault Over { operation Up { do n := n + 1 } }`;
    expect(suiteFor(text).goals).toMatchObject([
      { status: 'undecided', reason: expect.stringContaining('has no outcome') },
    ]);
    expect(suiteFor(examples['look-alikes.tell']).goals[1].reason).toContain(
      'contradict each other where a is true',
    );
  });

  test('an error in the model comes before any test', () => {
    expect(
      distinguish({ model: modelOf('output n: 0..1\ninit n == 0\noperation Up { do n := n + 1 }') }).flaw
        .trace,
    ).toHaveLength(2);
  });
});

describe('two models', () => {
  const lamp = (colours, last) => `output colour: {${colours}}\ninit colour == off
    operation Press(hard: bool) { do colour := colour == off ? red : (hard ? ${last} : off) }`;
  const between = (own, other) => suiteFor(own, { other: modelOf(other) });

  test('values are matched by name, whatever their order', () => {
    expect(
      between(lamp('off, red, green', 'green'), lamp('green, red, off', 'green')).goals[0].discrimination,
    ).toBe('none');
  });

  test('a value that only the other has tells them apart', () => {
    expect(
      between(lamp('off, red, green', 'green'), lamp('blue, red, off', 'blue')).tests.map(callsOf),
    ).toEqual(['Press(false) Press(true)']);
  });

  test('a call that the other lacks changes nothing there', () => {
    const other = lamp('off, red', 'off');
    expect(between(`${other}\noperation Reset { do colour := off }`, other).tests.map(callsOf)).toEqual([
      'Press(false) Reset',
    ]);
  });

  test.each([
    ['output b: bool', 'has no output ‘a’'],
    ['output a: 0..1', '‘a’ is bool in'],
    ['output a: bool\ninput i: bool', 'has no input ‘i’'],
  ])('%j is no match', (other, message) => {
    expect(mismatchOf(modelOf('output a: bool'), modelOf(other))).toContain(message);
  });
});
