import { describe, expect, test } from 'vitest';
import { examples, modelOf } from '../language/testing/models.ts';
import { behavioursOf } from '../suites/behaviours.ts';
import { markedValueIn } from '../suites/describe-trace.ts';
import { simulate, witnessFor } from './simulate.ts';

/** Each behaviour as the course of one variable, and its ending. */
function coursesOf(text, name, options = {}) {
  const model = modelOf(text);
  const { nodes } = simulate({ model, ...options });
  const id = model.variables.findIndex((variable) => variable.name === name);
  return behavioursOf(nodes).map(({ path, end }) =>
    [...path.map((index) => markedValueIn(model, nodes[index].step, id)), nodes[end].ending].join(', '),
  );
}

const SIGNED = 'quantity(-inf, 0, inf)';

describe('behaviours', () => {
  test.each([
    [
      'bathtub.tell',
      'amount',
      [
        '0 ↑, 0..FULL ↑, 0..FULL ○, quiescent',
        '0 ↑, 0..FULL ↑, FULL ○, quiescent',
        '0 ↑, 0..FULL ↑, FULL ↑, exit',
      ],
    ],
    ['ball.tell', 'height', ['0 ↑, 0..inf ↑, 0..inf ○, 0..inf ↓, 0 ↓, exit']],
    ['thermostat.tell', 'Heater', ['Off, Off, Off, On, On, On, cycle']],
  ])('of %s', (file, name, expected) => {
    expect(coursesOf(examples[file], name)).toEqual(expected);
  });

  test('opposed influences leave every direction open, and one that is not active has no say', () => {
    const text = (condition) => `input on: bool default false
var a, b: quantity(0, inf)
var x: ${SIGNED}
constraint constant(a)
constraint constant(b)
constraint I+(a, x)
when ${condition} { constraint I-(b, x) }
init a > 0 && b > 0 && x == 0`;
    const starts = (condition) =>
      new Set(coursesOf(text(condition), 'x').map((course) => course.slice(0, 3)));
    expect(starts('!on')).toEqual(new Set(['0 ↑', '0 ○', '0 ↓']));
    expect(starts('on')).toEqual(new Set(['0 ↑']));
  });

  test('a saturating quantity is held at its bound until a jump turns it', () => {
    const text = `input on: bool default true
output x: quantity(0, TOP) saturating
when on { constraint rate(x) > 0 }
when !on { constraint rate(x) < 0 }
init x == 0`;
    expect(coursesOf(text, 'x')).toEqual(['0 ↑, 0..TOP ↑, TOP ○ held, quiescent']);
    expect(coursesOf(text, 'x', { jumps: 1 })).toContain(
      '0 ↑, 0..TOP ↑, TOP ○ held, TOP ○ held, TOP ↓, 0..TOP ↓, 0 ○ held, quiescent',
    );
  });

  test('a quantity can turn a corner where the relations change', () => {
    const text = `var e, z: ${SIGNED}
var y: quantity(0, inf)
constraint rate(e) > 0
constraint y == (e > 0 ? e : 0)
constraint z == e - y
init e < 0`;
    expect(coursesOf(text, 'z').join('\n')).toContain('-inf..0 ↑, -inf..0 ↑, 0 ↑, 0 ○');
  });

  test('a monotonic relation between enums is weak', () => {
    const text =
      'input a: {lo, mid, hi}\noutput b: {lo, hi}\nvar q: quantity(0, inf)\nconstraint constant(q)\ninit q == 0\nconstraint M+(a, b) through (mid, hi)\n';
    expect(new Set(coursesOf(`${text}init a == hi`, 'b'))).toEqual(new Set(['hi, quiescent']));
    expect(new Set(coursesOf(`${text}init a == lo`, 'b'))).toEqual(
      new Set(['hi, quiescent', 'lo, quiescent']),
    );
  });

  test('new landmarks tell a growing swing from a dying one', () => {
    const model = modelOf(examples['spring.tell']);
    const { nodes, truncatedAt } = simulate({ model, newLandmarks: true, limit: 40 });
    const endings = new Set(behavioursOf(nodes).map(({ end }) => nodes[end].ending));
    expect([truncatedAt, endings]).toEqual([40, new Set(['cycle', 'truncated'])]);
  });

  test('expanding a tree that was cut off keeps its nodes where they are', () => {
    const model = modelOf(examples['cascade.tell']);
    const cut = simulate({ model, limit: 6 });
    const index = cut.nodes.findLastIndex(({ ending }) => ending === 'truncated');
    const { nodes } = simulate({ model, limit: 6, expansions: [index] });
    expect(nodes.slice(0, 6).map(({ step }) => step.moment)).toEqual(
      cut.nodes.map(({ step }) => step.moment),
    );
    expect(nodes[index].children).not.toEqual([]);
  });
});

describe('what goes wrong is explained', () => {
  test('a dead end, by a smallest set of constraints', () => {
    const text = `var x: quantity(0, A, inf)\nvar y: ${SIGNED}\nconstraint constant(y)\nconstraint rate(x) > 0\nconstraint x < A\ninit x == 0 && y == 0`;
    const { nodes } = simulate({ model: modelOf(text) });
    const causes = nodes.find(({ ending }) => ending === 'dead-end').reason.causes.map((cause) => cause.text);
    expect(causes.join()).toContain('x < A');
    expect(causes.join()).not.toContain('constant');
  });

  test('an endless chain of transitions, with its trace', () => {
    const text =
      'var x: quantity(0, inf)\nconstraint constant(x)\nmachine M {\ninitial state A\nstate B\nthere: A -> B\nback: B -> A\n}';
    expect(simulate({ model: modelOf(text) }).flaw.diagnostic.message).toContain('M.there');
  });
});

test('only the behaviours that need no coincidence have a witness, whose numbers follow them', () => {
  const model = modelOf(examples['bathtub.tell']);
  const { nodes } = simulate({ model });
  const [below, exactly, over] = behavioursOf(nodes).map(
    ({ path }) =>
      witnessFor(
        model,
        path.map((index) => nodes[index].step),
      )?.curves[0],
  );
  expect(exactly).toBeUndefined();
  expect(below.values).toEqual(below.values.toSorted((a, b) => a - b));
  expect(below.values.at(-1)).toBeLessThan(below.landmarks[1]);
  expect(over.values.at(-1)).toBe(over.landmarks[1]);
});

test('a choice between landmarks gives just those values', () => {
  const text = `input on: bool default true
    output cooling: quantity(0, FULL, inf)
    constraint cooling == (on ? FULL : 0)`;
  expect(coursesOf(text, 'cooling')).toEqual(['FULL ○, quiescent']);
});
