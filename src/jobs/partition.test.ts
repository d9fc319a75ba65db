import { expect, test } from 'vitest';
import { examples, modelOf } from '../language/testing/models.ts';
import { holds } from '../model/evaluate.ts';
import { allOf } from '../model/expr.ts';
import { describeAbstractState } from '../suites/abstract-states.ts';
import { generate } from './generate.ts';
import { partitionsOf } from './partition.ts';
import { soundModels, stepsFrom } from './testing/contracts.ts';
import { prepared } from './testing/z3.ts';

const namesOf = (text, kind) =>
  partitionsOf(modelOf(`output x: 0..20\noutput b: bool\nvar a: bool[2]\n${text}`))
    .partitions.filter((each) => each.kind === kind)
    .map(({ name }) => name.replace(/^P( where )?/, ''));

test.each([
  ['an implication', "ensures (x < 5 -> x' == 0) && (x >= 5 -> x' == x)", ['x < 5', 'x >= 5']],
  ['a conditional', 'do x := b ? 1 : 2', ['b', '!b']],
  ['a minimum', 'do x := min(x + 1, 9)', ['x + 1 <= 9', 'x + 1 > 9']],
  ['a condition as a value', 'do b := x > 3', ['x > 3', 'x <= 3']],
  ['a disjunction', 'requires b || x == 0', ['b && x != 0', 'x == 0 && !b', 'b && x == 0']],
  ['a loose outcome', "ensures x' in {1, 7}", ["x' == 1", "x' == 7"]],
  ['what is undefined in one case', 'requires x >= 2 || a[x]', ['x >= 2', 'a[x]']],
  ['a contradiction', 'requires x > 3 && x < 2', []],
])('the cases of %s', (_, body, cases) => {
  expect(namesOf(`operation P { ${body} }`, 'case')).toEqual(cases);
});

test.each([
  ['(n: 3..8) { requires x < n }', ['x == n - 1', 'n == 3', 'n == 8']],
  ['{ requires 2 <= x && x != 7 }', ['x == 2', 'x == 6', 'x == 8']],
  ['{ requires 3 * x < 20 }', ['3 * x == 18']],
  ['{ requires x >= 20 }', []],
])('the boundaries of P%s', (rest, boundaries) => {
  expect(namesOf(`operation P${rest}`, 'boundary')).toEqual(boundaries);
});

test('cases past the limit are undecided, not left out in silence', () => {
  const model = modelOf(
    "input a: bool[7]\noutput b: bool[7]\noperation P { ensures all i in 0..6: b[i]' == (a[i] ? false : true) }",
  );
  const { goals } = generate({ model, cover: 'partitions' }).suite;
  expect(goals.filter(({ status }) => status === 'covered')).toHaveLength(64);
  expect(goals.at(-1)).toMatchObject({ name: 'further cases of P', status: 'undecided' });
});

test('the abstract states of the account', async () => {
  const model = await prepared(modelOf(examples['account.tell']));
  const { machine } = partitionsOf(model);
  expect(machine.isExact).toBe(false);
  expect(machine.states.map((state) => describeAbstractState(model, state))).toEqual([
    '!open',
    'open && balance <= 0',
    'open && balance >= 1 && (premium || balance <= 1200)',
    'open && !premium && balance >= 1201',
  ]);
});

test('against brute force: each step is in one case, and the tests and the machine have what can be reached', async () => {
  let splits = 0;
  for (const { label, explicit, model } of soundModels(30)) {
    const { partitions, machine } = partitionsOf(await prepared(model));
    const has = ({ rule, conditions }, { state, call, next }) =>
      model.rules[rule].action === call.action && holds(allOf(conditions), { state, args: call.args, next });
    const cases = partitions.filter(({ kind }) => kind === 'case');
    const [all, reachable] = [explicit.states, explicit.reachable()].map((states) =>
      stepsFrom(explicit, states),
    );
    expect(
      all.filter((step) => cases.filter((each) => has(each, step)).length !== 1),
      label,
    ).toEqual([]);
    expect(
      partitions.filter((each) => !all.some((step) => has(each, step))),
      label,
    ).toEqual([]);
    splits += cases.length - model.rules.length;

    const { goals, tests } = generate({ model: await prepared(model), cover: 'partitions' }).suite;
    const statuses = partitions.map((each) =>
      reachable.some((step) => has(each, step)) ? 'covered' : 'unreachable',
    );
    expect(
      goals.map(({ status }) => status),
      label,
    ).toEqual(statuses);
    expect(new Set(tests.flatMap(({ covers }) => covers)).size, label).toBe(
      statuses.filter((each) => each === 'covered').length,
    );

    if (!machine.isExact || machine.states.some(({ condition }) => !condition)) continue;
    const placeOf = (state) => machine.states.findIndex(({ condition }) => holds(condition, { state }));
    const taken = reachable.map((step) =>
      [placeOf(step.state), placeOf(step.next), partitions.findIndex((each) => has(each, step))].join(),
    );
    expect(
      new Set(machine.steps.map(({ from, to, partition }) => [from, to, partition].join())),
      label,
    ).toEqual(new Set(taken));
  }
  expect(splits).toBeGreaterThan(20);
}, 600_000);
