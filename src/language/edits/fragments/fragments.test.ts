import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analyse } from '../../analyse.ts';
import { itemsOf } from '../../checker/context.ts';
import { removeStates, statesOf } from '../machines.ts';
import { applyEdits, inSequence } from '../text.ts';
import { variablesOf } from '../variables.ts';
import { copyDeclared, copyStates } from './copy.ts';
import { Fragment, parsePasted } from './fragment.ts';
import { planPaste } from './paste.ts';

const EXAMPLES = new URL('../../../examples/', import.meta.url);
const example = (path) => ({ path, text: readFileSync(new URL(path, EXAMPLES), 'utf8') });
const read = (text) => analyse({ path: 'model.tell', text }, example);
const machineOf = (analysis) => itemsOf(analysis.context, 'machine')[0];
const errorsIn = (text) =>
  read(text).diagnostics.flatMap(({ severity, message }) => (severity === 'error' ? message : []));

function states(text, names, arrows = () => []) {
  const analysis = read(text);
  return copyStates(analysis, machineOf(analysis), names, arrows(machineOf(analysis).syntax), []);
}

function variables(text, ...names) {
  const analysis = read(text);
  const chosen = variablesOf(analysis.entry).flatMap(({ name }) => (names.includes(name.text) ? name : []));
  return copyDeclared(analysis, chosen, [], []);
}

function pasted(copy, text, group) {
  const analysis = read(text);
  const machine = machineOf(analysis);
  const { join, declare } = planPaste(
    analysis,
    new Fragment(parsePasted(copy).text),
    machine && { ...machine, group },
  );
  const result = applyEdits(text, [inSequence(analysis.entry, join ? [join, ...declare] : declare)]);
  expect(errorsIn(result), result).toEqual([]);
  return result;
}

const DOOR = `const MOST = 2
var tries: 0..MOST  // so far
output lamp, bell: bool
event Enter(code: 0..9)
event Reset

machine Door {
  initial state Locked
  // Anyone may pass.
  state Open {
    entry lamp := true
    initial state Ajar
    state Wide
    Ajar -> Wide on Enter  // pushed
    Wide -> Blocked on Reset
  }
  state Blocked, Gone

  accept: Locked | Blocked -> Open on Enter when code == 4 && tries < MOST
  Locked -> Blocked on Reset
}

init tries == 0 && !bell
`;

test('states are pasted with their comments and the arrows among them, under new names', () => {
  expect(pasted(states(DOOR, ['Locked', 'Open']), DOOR)).toBe(
    DOOR.replace(
      '  Locked -> Blocked on Reset\n',
      `$&
  state Locked2
  // Anyone may pass.
  state Open2 {
    entry lamp := true
    initial state Ajar2
    state Wide2
    Ajar2 -> Wide2 on Enter  // pushed
  }
  accept2: Locked2 -> Open2 on Enter when code == 4 && tries < MOST
`,
    ),
  );
});

test('a model that lacks what the states mention gets it, and nothing else', () => {
  const text = pasted(states(DOOR, ['Locked', 'Open']), '');
  for (const line of [
    'const MOST = 2',
    'var tries: 0..MOST  // so far',
    'output lamp: bool',
    'init tries == 0\n',
  ]) {
    expect(text).toContain(line);
  }
  expect(text).not.toMatch(/bell|Reset|Blocked|Used above/);
});

test('a name that the model has is shared, unless it would not fit', () => {
  const text = pasted(
    states(DOOR, ['Locked', 'Open']),
    'output lamp: bool\nvar tries: {few, many}\nmachine M { initial state A }\n',
  );
  expect(text).toContain('entry lamp := true');
  expect(text).toContain('tries2 < MOST');
  expect(text).toContain('init tries2 == 0');
});

test('what only a shared name needs stays behind', () => {
  const copy = states(
    'const N = 3\nvar n: 0..N\nmachine M { initial state A  A -> A do n := 0 }\ninit n == 1',
    ['A'],
  );
  expect(pasted(copy, 'var n: 0..9\n')).not.toMatch(/N|init n/);
});

test('an arrow alone joins the states of its names, and brings those that are missing', () => {
  const copy = states(DOOR, [], ({ transitions }) => [{ transition: transitions.at(-1), source: 'Locked' }]);
  const text = pasted(copy, 'machine M {\n  initial state Locked\n}\n');
  expect(text).toBe(
    'event Reset\n\nmachine M {\n  initial state Locked\n\n  state Blocked\n  Locked -> Blocked on Reset\n}\n',
  );
});

test('states go into a group, and a machine of their own starts somewhere', () => {
  const inGroup = read(pasted(states(DOOR, ['Ajar']), DOOR, 'Open'));
  expect(machineOf(inGroup).syntax.states[1].body.states.at(-1)).toMatchObject({
    initial: false,
    names: [{ text: 'Ajar2' }],
  });
  expect(pasted(states(DOOR, ['Gone']), '')).toBe('machine Door {\n  initial state Gone\n}\n');
});

test('states and transitions may be pasted without their machine, and other text may not', () => {
  expect(pasted('state A, B\r\nA -> B', 'machine M {\n  initial state A\n}\n')).toContain(
    '  state A2, B\n  A2 -> B\n',
  );
  for (const text of ['', 'hello', 'from,to\nA,B', 'stateDiagram-v2\nA --> B', 'A -> B']) {
    expect(parsePasted(text)).toBeUndefined();
  }
});

const TUB = `output amount: quantity(0, FULL)
var outflow, spill: quantity(0, inf)
input open: bool
when open {
  // Through the plug hole.
  constraint drain: M+(amount, outflow) through (0, 0)
  constraint constant(spill)
}
init amount == 0 && spill == 0
refine amount in "l" { FULL = 150 }
`;

test('quantities are pasted with the relations among them', () => {
  const text = pasted(variables(TUB, 'amount', 'outflow', 'open'), TUB);
  expect(text).toContain(
    'when open2 {\n  // Through the plug hole.\n  constraint drain2: M+(amount2, outflow2) through (0, 0)\n}',
  );
  expect(text).toContain('init amount2 == 0\n');
  expect(text).toContain('refine amount2');
  expect(text).not.toContain('spill2');
});

test('a gate keeps its inputs, which another model gets with their own gates', () => {
  const gates =
    'input a, b, c: bool\nvar g: bool\noutput e: bool\nconstraint g == (a && b)\nconstraint e == !g\nconstraint a -> b\n';
  expect(pasted(variables(gates, 'e'), gates)).toBe(
    gates.replace('output e: bool\n', '$&output e2: bool\n') + 'constraint e2 == !g\n',
  );
  expect(pasted(variables(gates, 'e'), '')).toBe(
    gates
      .replace(', c', '')
      .replace('e: bool\n', '$&\n')
      .replace(/(constraint e.*\n)(.*\n)/, '$2$1'),
  );
});

test('a comment at the end of a pasted line swallows nothing', () => {
  expect(
    read(pasted('input x: bool // why', 'input a: bool event E')).model.actions.map(({ name }) => name),
  ).toContain('E');
});

test('several states and arrows are removed at once', () => {
  const { entry } = read(DOOR);
  const machine = machineOf(read(DOOR)).syntax;
  const arrows = [{ transition: machine.transitions[2], source: 'Locked' }];
  const text = applyEdits(DOOR, removeStates(entry, machine, ['Ajar', 'Wide', 'Gone'], arrows));
  expect(text).toContain(
    '  state Open {\n    entry lamp := true\n  }\n  state Blocked\n\n  accept: Blocked -> Open',
  );
});

test.each(readdirSync(EXAMPLES).filter((name) => name.endsWith('.tell')))(
  'all of %s can be pasted into itself and into an empty model',
  (name) => {
    const { text } = example(name);
    const analysis = read(text);
    const names = variablesOf(analysis.entry).map((each) => each.name.text);
    const machine = machineOf(analysis);
    const copies = [
      variables(text, ...names),
      machine &&
        states(
          text,
          statesOf(machine.syntax).map((each) => each.text),
        ),
      text,
    ];
    for (const copy of copies.filter(Boolean)) {
      expect(pasted(copy, '').length).toBeGreaterThan(0);
      if (copy !== text) expect(pasted(copy, text).length).toBeGreaterThan(text.length);
    }
  },
);

const HEATER = `const WAIT = 2
const MOST = 80
type Mode = {low, high}
input t: 0..99
input mode: Mode
define hot = t > MOST
define above(x: 0..99) = t > x
machine M {
  initial state A
  state B
  A -> B after WAIT s
  B -> A when hot && above(5) && mode == low
}
`;

test.each([
  ['const WAIT = 600', ['const WAIT2 = 2', 'after WAIT2 s']],
  ['input t: 0..99\ndefine hot = t > 20', ['define hot2 = t > MOST', 'when hot2']],
  ['input t: 0..99\nconst MOST = 20\ndefine hot = t > MOST', ['define hot2 = t > MOST2', 'const MOST2 = 80']],
  ['input t: 0..99\ndefine above(x: 0..99) = t >= x', ['above2(5)']],
  ['type Mode = {low, high, off}', ['input mode: Mode2']],
  ['input hot: bool', ['when hot2']],
])('a name that stands for something else is not shared: %s', (declarations, parts) => {
  const text = pasted(states(HEATER, ['A', 'B']), `${declarations}\nmachine N { initial state Z }\n`);
  for (const part of parts) expect(text).toContain(part);
});

test('a name that stands for the same is shared, however it is spaced', () => {
  const text = pasted(states(HEATER, ['A', 'B']), HEATER.replace('t > MOST', 't>MOST // warm'));
  expect(text).not.toMatch(/(WAIT|MOST|Mode|hot|above)2/);
});
