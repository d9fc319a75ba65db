import { describe, expect, test } from 'vitest';
import { parse } from '../syntax/parse.ts';
import { assignmentsOf, guardOf } from './clauses.ts';
import { injectionsOf } from './goals.ts';
import { effectsOf, nextPrecondition, preconditionsOf } from './operations.ts';
import { addResult, changeResult } from './parameters.ts';
import { contestOf, movePast, setOrdered } from './priorities.ts';
import { actionsOf, changeAlone, setHistory } from './state-bodies.ts';
import { addTag, changeTag } from './tags.ts';
import { applyEdits, inSequence } from './text.ts';
import { afterPlace, changeDuration, heldPlace } from './timers.ts';
import { changeVariable, variablesOf } from './variables.ts';

const read = (text) => parse({ path: '', text });

/** The step gets the file and its first declaration. */
const edited = (text, step) =>
  applyEdits(text, [inSequence(read(text), [(file) => step(file, file.declarations[0])])]);

const removeFirst = (list) => list.remove(list.items[0]);

describe('timers', () => {
  const arrow = (text, step) =>
    edited(`machine M { ${text} }`, (file, { transitions }) => step(file, transitions[0])).slice(12, -2);
  const addAfter = (file, transition) => afterPlace(file, transition).create('1 s');
  const addFor = (file, transition) => heldPlace(file, transition).create('1 s');
  const addGuard = (file, transition) => guardOf(file, transition).add('q');
  const removeGuard = (file, transition) => removeFirst(guardOf(file, transition));

  test.each([
    ['A -> B on E when p do x := 1', addAfter, 'A -> B on E after 1 s when p do x := 1'],
    ['A -> B when p || q do x := 1', addFor, 'A -> B when p || q for 1 s do x := 1'],
    ['A -> B after 2 s do x := 1', addGuard, 'A -> B after 2 s when q do x := 1'],
    ['A -> B when p for 5 ms', addGuard, 'A -> B when p && q for 5 ms'],
    ['A -> B when p && q for 5 ms', removeGuard, 'A -> B when q for 5 ms'],
    ['A -> B when p for 5 ms after 1 h do x := 1', removeGuard, 'A -> B after 1 h do x := 1'],
    [
      'A -> B when p for 5 ms',
      (f, t) => assignmentsOf(f, t).add('x := 1'),
      'A -> B when p for 5 ms do x := 1',
    ],
    ['A -> B when p for 5 ms', (f, t) => heldPlace(f, t).clear(t.held), 'A -> B when p'],
    [
      'A -> B after 2 /* slow */ s',
      (f, t) => changeDuration(f, t.after, { amount: '(N + 1)', unit: 'min' }),
      'A -> B after (N + 1) /* slow */ min',
    ],
  ])('%s (%#)', (before, step, after) => expect(arrow(before, step)).toBe(after));

  test('an amount cannot bring in other clauses', () => {
    const smuggle = (f, t) => changeDuration(f, t.after, { amount: '1 s when p for 2', unit: 's' });
    expect(() => arrow('A -> B after 2 s', smuggle)).toThrow('nothing more');
  });
});

describe('priorities', () => {
  const moving =
    (from, to) =>
    (file, { transitions }) =>
      movePast(file, transitions[from], transitions[to]);

  test('a machine becomes ordered and back, below its tags', () => {
    const [plain, ordered] = ['@req("R")\nmachine M {}', '@req("R")\nordered machine M {}'];
    expect(edited(plain, (file, machine) => setOrdered(file, machine, true))).toBe(ordered);
    expect(edited(ordered, (file, machine) => setOrdered(file, machine, false))).toBe(plain);
  });

  test('a transition competes with those that leave its source on the same event', () => {
    const [machine] = read('machine M { a: A | B -> C  b: B -> A on E  c: C -> A  d: B -> B }').declarations;
    expect(contestOf(machine, machine.transitions[0], 'B').map(({ label }) => label[0].text)).toEqual([
      'a',
      'd',
    ]);
  });

  test('it moves with its tags and comments, and back again', () => {
    const [first, second] = [
      '  // safety\n  @req("R")\n  A -> B when p  // first\n',
      '  // usual\n  A -> C\n',
    ];
    const [before, after] = [`machine M {\n${first}${second}}`, `machine M {\n${second}${first}}`];
    expect(edited(before, moving(0, 1))).toBe(after);
    expect(edited(after, moving(1, 0))).toBe(before);
  });

  test('its comment swallows nothing on a shared line', () => {
    const text = edited('machine M {\n  A -> B  // why\n  A -> C  B -> D }', moving(0, 1));
    expect(read(text).declarations[0].transitions.map(({ target }) => target.text)).toEqual(['C', 'B', 'D']);
    expect(text).toContain('// why');
  });
});

describe('tags', () => {
  const adding = (tag) => (file, statement) => addTag(file, statement, tag);
  const changing = (index, tag) => (file, statement) => changeTag(file, statement, index, tag);

  test.each([
    ['// about\ngoal G: p', adding('say "a"'), '// about\n@req("say \\"a\\"")\ngoal G: p'],
    ['@req("A") goal G: p', adding('B'), '@req("A", "B") goal G: p'],
    ['@req("A")\n@req("B", "C")\ngoal G: p', changing(2, 'D'), '@req("A")\n@req("B", "D")\ngoal G: p'],
    ['@req("A", "B")\ngoal G: p', changing(0), '@req("B")\ngoal G: p'],
    ['@req("A")\ngoal G: p', changing(0), 'goal G: p'],
    ['@req(/* old */ "A") // why\ngoal G: p', changing(0), '/* old */\n// why\ngoal G: p'],
  ])('%j (%#)', (before, step, after) => expect(edited(before, step)).toBe(after));

  test('a variable that gets a declaration of its own keeps them', () => {
    const retype = (file) => changeVariable(file, variablesOf(file)[1], { keyword: 'input', type: '0..9' });
    expect(edited('@req("A") input a, b: bool', retype)).toBe(
      '@req("A") input a: bool\n@req("A") input b: 0..9',
    );
  });
});

describe('states', () => {
  const inMachine = (text, step) =>
    edited(`machine M {\n${text}\n}`, (file, machine) => step(file, { machine, name: 'B' })).slice(12, -2);
  const adding = (keyword) => (file, state) => actionsOf(file, state, keyword).add('x := 1');
  const removing = (keyword) => (file, state) => removeFirst(actionsOf(file, state, keyword));

  test.each([
    ['  state A, B, C', adding('entry'), '  state A\n  state B {\n    entry x := 1\n  }\n  state C'],
    [
      '  state B {\n    entry do y := 2\n  }',
      adding('entry'),
      '  state B {\n    entry do y := 2, x := 1\n  }',
    ],
    [
      '  state B {\n    entry y := 2  // why\n    state C\n  }',
      adding('exit'),
      '  state B {\n    entry y := 2  // why\n    exit x := 1\n    state C\n  }',
    ],
    ['  state B {\n    exit do x := 1\n  }', removing('exit'), '  state B'],
    ['  state B {\n    // soon\n    exit x := 1\n  }', removing('exit'), '  state B {\n    // soon\n  }'],
    [
      '  state B {\n    // first\n    state C\n  }',
      (file, state) => setHistory(file, state, true),
      '  state B {\n    history\n    // first\n    state C\n  }',
    ],
    [
      '  state B { history  state C }',
      (file, state) => setHistory(file, state, false),
      '  state B { state C }',
    ],
    [
      '  state A, B',
      (file, state) => changeAlone(file, state, (current, list) => addTag(current, list, 'R')),
      '  state A\n  @req("R")\n  state B',
    ],
  ])('%j (%#)', (before, step, after) => expect(inMachine(before, step)).toBe(after));
});

describe('operations', () => {
  const operation = (text, step) => edited(`operation O${text}`, step).slice('operation O'.length);
  const adding = (file, syntax) => addResult(file, syntax, 'r', 'bool');
  const retyping = (type) => (file, syntax) => changeResult(file, syntax, syntax.results[0], type);
  const first = (file, syntax) => preconditionsOf(file, syntax)[0];

  test.each([
    [' {}', adding, ' returns (r: bool) {}'],
    ['(a: T,) returns () {}', adding, '(a: T,) returns (r: bool) {}'],
    [' returns (q: fresh Id) {}', adding, ' returns (q: fresh Id, r: bool) {}'],
    [' returns (q: fresh Id) {}', retyping('Id'), ' returns (q: Id) {}'],
    [' returns (p, q: fresh Id) {}', retyping('bool'), ' returns (p: bool, q: fresh Id) {}'],
    ['(a: T) returns (q: Id) {}', retyping(), '(a: T) {}'],
    [' { requires p }', (f, o) => first(f, o).otherwise.add('r := 1'), ' { requires p else r := 1 }'],
    [' { requires p else r := 1 }', (f, o) => removeFirst(first(f, o).otherwise), ' { requires p }'],
    [
      ' {\n  requires p else r := 1, s := 2\n  do r := 0\n}',
      (f, o) => removeFirst(first(f, o).conditions),
      ' {\n  do r := 0\n}',
    ],
    [
      ' {\n  requires p else r := 1\n}',
      (f, o) => effectsOf(f, o).add('r := 0'),
      ' {\n  requires p else r := 1\n  do r := 0\n}',
    ],
    [
      ' {\n  requires p else r := 1\n  do r := 0\n}',
      (f, o) => nextPrecondition(f, o).add('q'),
      ' {\n  requires p else r := 1\n  requires q\n  do r := 0\n}',
    ],
  ])('%j (%#)', (before, step, after) => expect(operation(before, step)).toBe(after));
});

test('a goal gains and loses the faults that it injects', () => {
  const add = (file, goal) => injectionsOf(file, goal).add('left.F');
  const remove = (file, goal) => removeFirst(injectionsOf(file, goal));
  expect(edited('goal G: p via q', add)).toBe('goal G: p via q injecting left.F');
  expect(edited('goal G: p injecting E via q', add)).toBe('goal G: p injecting E, left.F via q');
  expect(edited('goal G: p injecting left.F via q', remove)).toBe('goal G: p via q');
});
