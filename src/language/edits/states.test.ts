import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rename } from '../services/navigate.ts';
import { parse } from '../syntax/parse.ts';
import { analysisOf } from '../testing/models.ts';
import { addState, addTransition, makeInitial, moveState, removeStates } from './machines.ts';
import { declarationOf, declaredStates, familyOf } from './state-tree.ts';
import { applyEdits } from './text.ts';

const machineIn = (text) => parse({ path: '', text }).declarations[0];
const machine = (lines) => `ordered machine M {\n${lines.map((line) => line && `  ${line}`).join('\n')}\n}\n`;

function after(text, change, ...args) {
  return applyEdits(text, [change(parse({ path: '', text }), machineIn(text), ...args)].flat());
}

const GROUP = ['state G {', '  initial state A', '  state B', '}'];

test.each([
  ['a state is added beside a group', [addState, 'C'], GROUP, [...GROUP, 'state C']],
  [
    'a state is added in a group',
    [addState, 'C', 'G'],
    GROUP,
    ['state G {', '  initial state A', '  state B, C', '}'],
  ],
  [
    'a state of a list becomes a group, and all keep their tag',
    [addState, 'X', 'B'],
    ['@req("R") state A, B, C'],
    ['@req("R") state A', '@req("R") state B {', '  initial state X', '}', '@req("R") state C'],
  ],
  [
    'a state with actions becomes a group',
    [addState, 'X', 'A'],
    ['state A {', '  entry n := 1  // why', '}'],
    ['state A {', '  entry n := 1  // why', '  initial state X', '}'],
  ],
  [
    'an initial state is chosen among its siblings alone',
    [makeInitial, 'B'],
    ['initial state Top', ...GROUP],
    ['initial state Top', 'state G {', '  state A', '  initial state B', '}'],
  ],
  [
    'a new transition stands after all others, outside the groups',
    [addTransition, 'A', 'G'],
    ['G -> G', 'state G {', '  state A', '  A -> A', '}'],
    ['G -> G', 'state G {', '  state A', '  A -> A', '}', '', 'A -> G'],
  ],
  [
    'a group is deleted with its states and their arrows',
    [removeStates, ['G']],
    ['state C, D', ...GROUP, 'A | B | C | G -> D', 'C -> B', 'A | B -> C'],
    ['state C, D', 'C -> D'],
  ],
  [
    'a deleted group leaves what it said of other states',
    [removeStates, ['G']],
    ['state C', 'state G {', '  state A', '  // above', '  A | C -> C  // beside', '}'],
    ['state C', '// above', 'C -> C  // beside'],
  ],
  [
    'a group that loses its last state is plain again',
    [removeStates, ['A']],
    ['state G {', '  history', '  initial state A', '}', 'G -> G'],
    ['state G', 'G -> G'],
  ],
  [
    'a state moves in from a list',
    [moveState, 'D', 'G'],
    ['state C, D', ...GROUP],
    ['state C', 'state G {', '  initial state A', '  state B, D', '}'],
  ],
  [
    'an initial state moves out with its comments, and a sibling takes over',
    [moveState, 'A', undefined],
    ['state G {', '  // above', '  initial state A  // beside', '  state B', '}'],
    ['state G {', '  initial state B', '}', '// above', 'state A  // beside'],
  ],
  [
    'a group moves whole, and what it moves into becomes initial',
    [moveState, 'G', 'D'],
    ['state C, D', 'initial state G {', '  state A', '', '  A -> A', '}'],
    ['state C', 'initial state D {', '  initial state G {', '    state A', '', '    A -> A', '  }', '}'],
  ],
  [
    'a group that moves changes no priority',
    [moveState, 'G', 'C'],
    ['state C', 'first: A -> C', 'state G {', '  state A', '  second: A -> A', '}'],
    ['state C {', '  initial state G {', '    state A', '  }', '}', 'first: A -> C', 'second: A -> A'],
  ],
])('%s', (_, [change, ...args], before, expected) => {
  expect(after(machine(before), change, ...args)).toBe(machine(expected));
});

test('a machine goes with its only group', () => {
  expect(after(machine(GROUP), removeStates, ['G'])).toBe('');
});

test('a group cannot move into itself', () => {
  expect(() => after(machine(GROUP), moveState, 'G', 'A')).toThrow('inside itself');
});

test('a group and a nested state are renamed everywhere', () => {
  const model = (group, inner) =>
    `machine M { initial state ${group} { initial state ${inner} }  ${group} -> ${inner} }\n` +
    `goal Reach: M == ${group}\nlayout { M.${inner} at (0, 0) }`;
  const text = model('Outer', 'Inner');
  const renamed = (name) => applyEdits(text, rename(analysisOf(text), text.indexOf(name), 'New'));
  expect([renamed('Outer'), renamed('Inner')]).toEqual([model('New', 'Inner'), model('Outer', 'New')]);
});

const UNTIDY = `ordered machine M {
  // c1
  initial state A, /* c2 */ B  // c3
  @req("R")
  state C, D
  state E { history  initial state F  state G { state H; state I }  H | A -> B }  // c4
  state J {  // c5
    history  // c6
    initial /* c7 */ state K  // c8
    K -> A  // c9
  }
  A | K -> E
}`;

test('any series of moves gives a sound model with every comment, arrow and state', () => {
  const names = declaredStates(machineIn(UNTIDY)).map(({ name }) => name.text);
  const contentOf = (text) => text.match(/c\d|\w -> \w/g).toSorted();
  const moves = fc.array(fc.tuple(fc.constantFrom(...names), fc.constantFrom(undefined, ...names)));
  const property = fc.property(moves, (series) => {
    let text = UNTIDY;
    for (const [state, destination] of series) {
      if (familyOf(machineIn(text), state).includes(destination)) continue;
      text = after(text, moveState, state, destination);
      expect(declarationOf(machineIn(text), state).parent, text).toBe(destination);
    }
    expect(declaredStates(machineIn(text)), text).toHaveLength(names.length);
    expect(contentOf(text), text).toEqual(contentOf(UNTIDY));
    expect(analysisOf(text).model, text).toBeDefined();
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each('ABCDEFGHIJK'.split(''))('deleting %s from an untidy machine leaves a sound one', (state) => {
  const text = after(UNTIDY, removeStates, [state]);
  expect(analysisOf(text).model, text).toBeDefined();
  expect(declarationOf(machineIn(text), state)).toBeUndefined();
});
