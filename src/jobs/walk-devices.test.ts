import { expect, test } from 'vitest';
import { writeKeptTest } from '../language/printer/kept-test.ts';
import { analysisOf, modelOf } from '../language/testing/models.ts';
import { representativesIn } from '../model/representatives.ts';
import { describeTime, timesOf } from '../suites/time-axis.ts';
import { generate } from './generate.ts';
import { walk } from './walk.ts';

const LAMP = `
input level: 0..999 default 100
output lit: bool
machine Lamp {
  initial state Off
  state On
  Off -> On when level > 500 for 50 ms
  On -> Off after 1 h when level < 20
}
constraint lit == (Lamp == On)`;

const LOCKERS = `
type Key = handle(2)
var used: bool
init !used
operation Rent returns (ok: bool, price: 1..9, key: fresh Key) {
  requires !used else ok := false
  do ok := true, price := 5, used := true
}
operation Leave(key: Key) { do used := false }`;

const START = { values: {} };
const waiting = (milliseconds) => ({ cause: 'time', milliseconds, values: {} });
const calling = (name, args = {}) => ({ call: { name, args }, values: {} });

/** The walk, and the test that it is kept as, which must fit the model. */
function walkAndKeep(text, moves) {
  const { model, context } = analysisOf(text);
  const walked = walk(model, moves, moves.length - 1);
  const kept = writeKeptTest(model, context.root, 'Kept', walked.trace);
  const { suite } = generate({ model: modelOf(`${text}\n${kept}`), goals: ['Kept'] });
  expect(suite.goals).toMatchObject([{ status: 'covered', certainty: 'certain' }]);
  return {
    ...walked,
    lines: kept
      .split('\n')
      .slice(1, -1)
      .map((line) => line.trim()),
  };
}

test('a wait stops at a deadline, and is as long as asked where none is running', () => {
  const rise = { cause: 'inputs', values: { level: 600 } };
  const { trace, outlook, lines } = walkAndKeep(LAMP, [
    START,
    waiting(7_200_000),
    rise,
    waiting(20),
    waiting(999),
  ]);
  expect(timesOf(trace).map(describeTime)).toEqual(['0', '2 h', '2 h', '2 h 20 ms', '2 h 50 ms']);
  expect(outlook.deadline).toBe(3_600_000);
  expect(lines).toEqual([
    'start expect !lit',
    'wait 2 h expect !lit',
    'next set level := 600 expect !lit',
    'wait 20 ms expect !lit',
    'wait 30 ms expect lit',
  ]);
});

test('a kept test expects only the results that its call gives', () => {
  const moves = [START, calling('Rent'), calling('Rent'), calling('Leave', { key: 'key1' })];
  expect(walkAndKeep(LOCKERS, moves).lines).toEqual([
    'start',
    'call Rent expect Rent.ok && Rent.price == 5',
    'call Rent expect !Rent.ok',
    'call Leave(key1)',
  ]);
});

test('a wide input is stood for by one value on each side of a threshold, unless it is computed with', () => {
  expect([...representativesIn(modelOf(LAMP)).values()]).toEqual([[19, 100, 501]]);
  expect(representativesIn(modelOf(`${LAMP}\ngoal Odd: level % 2 == 1`)).size).toBe(0);
});
