import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from '../syntax/parse.ts';
import { declarationsOf } from '../syntax/tree.ts';
import { assignmentsOf, conjunctList, guardOf } from './clauses.ts';
import { addDeclaration } from './declarations.ts';
import { addParameter, changeParameter } from './parameters.ts';
import { addState, addTransition, makeInitial, removeStates, setEvent, setLabel } from './machines.ts';
import { forgetPositions, placeNodes } from './positions.ts';
import { removeSources } from './transitions.ts';
import { applyEdits, difference, inSequence } from './text.ts';
import { changeVariable, removeVariable, rulePlace, setInitialValue, variablesOf } from './variables.ts';

function edited(text, step) {
  return applyEdits(text, [inSequence(parse({ path: '', text }), [step])]);
}

const machineOf = (file) => declarationsOf(file.declarations, 'machine')[0];
const machine = (...lines) =>
  `machine M {\n${lines.map((line) => (line ? `  ${line}\n` : '\n')).join('')}}\n`;

test('a difference turns any text into any other', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n') });
  const outcome = fc.check(
    fc.property(text, text, (before, after) => applyEdits(before, [difference(before, after)]) === after),
    { seed: 1 },
  );
  expect(outcome.counterexample).toBeNull();
});

describe('machines', () => {
  test.each([
    [
      (file, m) => addState(file, m, 'B'),
      ['initial state A  // first'],
      ['initial state A  // first', 'state B'],
    ],
    [
      (file, m) => addState(file, m, 'C d'),
      ['initial state A', 'state B'],
      ['initial state A', 'state B, `C d`'],
    ],
    [(file, m) => addTransition(file, m, 'A', 'A'), ['initial state A'], ['initial state A', '', 'A -> A']],
    [
      (file, m) => removeStates(file, m, ['B']),
      ['state A, B, C', 'A -> B', 'B | C -> A  // back', 'B -> C'],
      ['state A, C', 'C -> A  // back'],
    ],
    [
      (file, m) => makeInitial(file, m, 'C'),
      ['initial state A', 'state B, C, D'],
      ['state A', 'state B', 'initial state C', 'state D'],
    ],
    [(file, m) => makeInitial(file, m, 'A'), ['initial state A, B'], ['initial state A', 'state B']],
  ])('%s', (change, before, after) => {
    expect(edited(machine(...before), (file) => change(file, machineOf(file)))).toBe(machine(...after));
  });

  test.each([
    [(file, t) => setLabel(file, t, 'go'), 'A -> A', 'go: A -> A'],
    [(file, t) => setLabel(file, t, ''), 'go:   A -> A', 'A -> A'],
    [(file, t) => setEvent(file, t, 'E'), 'A -> A when p', 'A -> A on E when p'],
    [(file, t) => setEvent(file, t, undefined), 'A -> A on p.E when p', 'A -> A when p'],
    [(file, t) => removeSources(file, t, new Set(['B'])), 'A | B -> A', 'A -> A'],
    [(file, t) => guardOf(file, t).add('p'), 'A -> A on E do x := 1', 'A -> A on E when p do x := 1'],
    [(file, t) => guardOf(file, t).add('r -> s'), 'A -> A when p || q', 'A -> A when (p || q) && (r -> s)'],
    [(file, t) => guardOf(file, t).remove(t.guard), 'A -> A when p do x := 1', 'A -> A do x := 1'],
    [
      (file, t) => guardOf(file, t).remove(t.guard.operands[1]),
      'A -> A when p /* why */ && q',
      'A -> A when p /* why */',
    ],
    [
      (file, t) => guardOf(file, t).change(t.guard.operands[0], 'a || b'),
      'A -> A when p && q',
      'A -> A when (a || b) && q',
    ],
    [
      (file, t) => assignmentsOf(file, t).add('y := 2'),
      'A -> A do x := 1  // set',
      'A -> A do x := 1, y := 2  // set',
    ],
    [
      (file, t) => assignmentsOf(file, t).remove(t.assignments[0]),
      'A -> A do x := 1, y := 2',
      'A -> A do y := 2',
    ],
    [
      (file, t) => assignmentsOf(file, t).remove(t.assignments[1]),
      'A -> A do x := 1 do y := 2',
      'A -> A do x := 1',
    ],
  ])('%s', (change, before, after) => {
    expect(edited(machine('state A', before), (file) => change(file, machineOf(file).transitions[0]))).toBe(
      machine('state A', after),
    );
  });

  test('what is typed into a guard cannot reach beyond it', () => {
    const smuggle = (file) =>
      guardOf(file, machineOf(file).transitions[0]).add('p } goal G: true machine N {');
    expect(() => edited(machine('state A', 'A -> A'), smuggle)).toThrow('Expected nothing more');
  });
});

describe('declarations', () => {
  const first = (file) => variablesOf(file)[0];
  const event = (file) => file.declarations[0];
  const moved = new Map([
    ['A', { x: 1.4, y: -2 }],
    ['B', { x: 3, y: 4 }],
  ]);
  test.each([
    [(file) => addDeclaration(file, 'event', 'event E'), '', 'event E\n'],
    [
      (file) => addDeclaration(file, 'event', 'event E'),
      '// Title\n\n// About G\ngoal G: p\n',
      '// Title\n\nevent E\n\n// About G\ngoal G: p\n',
    ],
    [
      (file) => addDeclaration(file, 'goal', 'goal G: p'),
      'var p: bool\n\nlayout {}\n',
      'var p: bool\n\ngoal G: p\n\nlayout {}\n',
    ],
    [
      (file) => changeVariable(file, first(file), { keyword: 'input', type: 'bool', default: 'true' }),
      'frozen var a: 0..1',
      'input a: bool default true',
    ],
    [
      (file) => changeVariable(file, first(file), { keyword: 'var', type: '0..1' }),
      'output a, b: bool',
      'output b: bool\nvar a: 0..1',
    ],
    [
      (file) => removeVariable(file, first(file)),
      'var a, b: bool\n\ninit !a && b\n\nconstraint a == b\n',
      'var b: bool\n\ninit b\n',
    ],
    [(file) => setInitialValue(file, 'a', 'true'), 'init b && !a', 'init b && a'],
    [
      (file) => conjunctList(file, rulePlace(file, 'a')).add('c'),
      'constraint a == (b || d)',
      'constraint a == ((b || d) && c)',
    ],
    [
      (file) => conjunctList(file, rulePlace(file, 'a')).add('c'),
      'constraint a == (b && d)',
      'constraint a == (b && d && c)',
    ],
    [(file) => addParameter(file, event(file), 'n', '0..9'), 'event E', 'event E(n: 0..9)'],
    [
      (file) => changeParameter(file, event(file), event(file).parameters[0], 'bool'),
      'event E(a, b: 0..1)',
      'event E(a: bool, b: 0..1)',
    ],
    [(file) => changeParameter(file, event(file), event(file).parameters[0]), 'event E(a: bool)', 'event E'],
    [
      (file) =>
        placeNodes(
          file,
          [...moved].map(([state, point]) => [['M', state], point]),
        ),
      'layout {\n  M.A   at (0, 0)  // home\n}',
      'layout {\n  M.A   at (1, -2)  // home\n  M.B at (3, 4)\n}',
    ],
    [(file) => forgetPositions(file, [['M', 'A']]), 'event E\n\nlayout {\n  M.A at (0, 0)\n}\n', 'event E\n'],
  ])('%s', (step, before, after) => {
    expect(edited(before, step)).toBe(after);
  });
});
