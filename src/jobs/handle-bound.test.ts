import { expect, test } from 'vitest';
import { describeExpr } from '../language/printer/expression.ts';
import { examples, modelOf } from '../language/testing/models.ts';
import { compared, constant, variable } from '../model/expr.ts';
import { describeAbstractState } from '../suites/abstract-states.ts';
import { rowsOf } from '../suites/derivation/rows.ts';
import { check } from './check.ts';
import { derive } from './derive.ts';
import { generate } from './generate.ts';
import { partitionsOf } from './partition.ts';

const STORE = `type Id = handle(2)
  var live: bool[Id]
  init all i in Id: !live[i]
  operation Make returns (id: fresh Id) { do live[id] := true }
  operation Del(id: Id) returns (ok: bool) { requires live[id] else ok := false  do ok := true, live[id] := false }
`;
const BOUND = 'only for runs with at most 2 handles of ‘Id’';

test('a hazard that only the supply of handles prevents says so, and points at the type', () => {
  const model = modelOf(`output n: 0..9  init n == 0
    operation Make returns (id: fresh Id) { do n := n + 1 }
    type Id = handle(2)
    hazard TooMany: n > 2`);
  const { suite, places } = generate({ model });
  expect(suite.goals[0].reason).toContain(BOUND);
  expect(places[0].causes.at(-1)).toMatchObject({ text: 'type Id = handle(2)', span: { line: 3 } });
});

test('each verdict names the bound once', async () => {
  const model = modelOf(`${STORE} ctl Again: AG EF enabled(Make)
    operation Never { requires live[id1] && !live[id1] }`);
  const { verdicts } = await check({ model, contracts: true }, { startRunner: expect.unreachable });
  expect(verdicts.map(({ verdict, reason }) => [verdict, reason.text.split(BOUND).length - 1])).toEqual([
    ['fails', 1],
    ['holds', 1],
    ['holds', 1],
    ['fails', 1],
  ]);
});

test('tests from a property warn of the bound on its verdict', () => {
  const model = modelOf(`${STORE} ltl Made: G (called(Make) -> live[id1] || live[id2])`);
  const [{ message, span }] = generate({ model, goals: ['Made'] }).warnings;
  expect([message, span.line]).toEqual([expect.stringContaining(`‘Made’ holds. This is shown ${BOUND}`), 1]);
});

test('a handle has no boundaries, and states say which handles are issued', () => {
  const model = modelOf(STORE);
  const { partitions, machine } = partitionsOf(model);
  expect(partitions.map(({ name }) => name)).toEqual(['Make', 'Del where !live[id]', 'Del where live[id]']);
  expect(machine.states.slice(0, 2).map((state) => describeAbstractState(model, state))).toEqual([
    'id1 is not issued',
    'live[id1] && (id1 is issued && id2 is not issued)',
  ]);
});

test.each([
  ['<', 1, 'id1 is not issued'],
  ['<=', 1, 'id2 is not issued'],
  ['>', 1, 'id2 is issued'],
  ['>=', 1, 'id1 is issued'],
  ['!=', 0, 'id1 is issued'],
  ['!=', 1, 'id1 is not issued || id2 is issued'],
])('a count of handles %s %i is ‘%s’', (op, count, text) => {
  const model = modelOf(STORE);
  const counter = variable(model.variables.findIndex(({ name }) => name === 'issued(Id)'));
  expect(describeExpr(model, compared(op, counter, constant(count)))).toBe(text);
});

test('a derivation shows neither the counter nor the result of a call that has not been made', () => {
  const derivation = derive({ model: modelOf(STORE), goal: 'Del' });
  const [{ known }] = rowsOf(derivation, derivation.branches[0]);
  expect(known).toBe('!live[id1] && !live[id2] && id1 is not issued');
});

test('a case names a field of an element as the model does', () => {
  const { partitions } = partitionsOf(modelOf(examples['booking.tell']));
  expect(partitions.at(-1).name).toBe('Cancel where bookings[id].live && bookings[id].owner == user');
});
