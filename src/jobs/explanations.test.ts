import { expect, test } from 'vitest';
import { analysisOf, modelOf } from '../language/testing/models.ts';
import { generate } from './generate.ts';

const flawIn = (text) => generate({ model: modelOf(text) }).flaw.diagnostic.message;
const reasonIn = (text) => generate({ model: modelOf(text) }).suite.goals[0].reason;

test('a transition without an outcome is named, and one that only fires beside it is not', () => {
  const text = `output n: 0..1  init n == 1
    machine M { initial state A  state B { entry n := n + 1 }  A -> B after 1 s }
    machine N { initial state X  state Y  X -> Y after 1 s }`;
  expect(flawIn(text)).toMatch(/^‘M: A -> B’ is permitted when n is 1, but has no outcome/);
});

test('transitions that contradict each other are all named', () => {
  const text = `output o: bool  init !o
    machine P { initial state S  state T { entry o := true }  S -> T after 1 s }
    machine Q { initial state S  state T { entry o := false }  S -> T after 1 s }`;
  expect(flawIn(text)).toMatch(/^‘P: S -> T’ and ‘Q: S -> T’ are permitted .* together have no outcome/);
});

test('a result has no value before its call', () => {
  const text = 'operation Use returns (r: 0..1) { do r := 2 }\ngoal X: called(Use)';
  expect(flawIn(text)).toMatch(/^‘Use’ is permitted, but/);
});

test.each([
  ['constraint drive: lit == on_', '‘constraint a.drive: lit == on_’ and ‘constraint b.drive: lit == on_’'],
  ['constraint lit == on_', '‘constraint lit == on_ (in a)’ and ‘constraint lit == on_ (in b)’'],
])('‘%s’ in a component is blamed with its part', (constraint, blamed) => {
  const text = `component Lamp(on_) { output lit: bool  ${constraint} }
    input p: bool  part a = Lamp(p)  part b = Lamp(!p)
    hazard Both: a.lit && b.lit`;
  expect(reasonIn(text)).toContain(blamed);
});

test('a quantity that a transition turns round at its last landmark does not leave', () => {
  const tank = (refill) => `output level: quantity(0, HIGH, FULL, inf)
    machine P { initial state Fill  state Rest  Fill -> Rest when level >= HIGH  ${refill} }
    init level == 0
    when P == Fill { constraint rate(level) > 0 }
    when P == Rest { constraint rate(level) < 0 }
    hazard Over: level >= FULL`;
  expect(reasonIn(tank('Rest -> Fill when level <= 0'))).toMatch(/that can be reached\.$/);
  expect(reasonIn(tank(''))).toContain('can leave its landmarks');
});

test('a result without its call gets a hint, except where it has no value yet', () => {
  const calls =
    'operation Put returns (s: bool) { do s := true }\noperation Del returns (s: bool) { do s := true }\n';
  const problemIn = (text) => analysisOf(text).diagnostics[0];
  expect(problemIn(`${calls} test T { call Del expect s }`)).toMatchObject({
    message: '‘s’ is a result. Here it is named with its call: ‘Del.s’.',
    fix: 'Del.s',
  });
  expect(problemIn(`${calls} goal G: s`).message).toContain('‘Put.s’ or ‘Del.s’');
  expect(problemIn('operation Del returns (s: bool) { requires s  do s := true }').message).toBe(
    '‘s’ is not declared.',
  );
});
