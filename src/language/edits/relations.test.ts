import { expect, test } from 'vitest';
import { parse } from '../syntax/parse.ts';
import { conjunctList } from './clauses.ts';
import { forgetStart, startAt } from './quantities.ts';
import { setEntry, setUnit } from './refinements.ts';
import {
  addTerm,
  conditionPlace,
  constraintsOf,
  removeConstraint,
  setCorrespondences,
  setStillness,
} from './relations.ts';
import { applyEdits, inSequence } from './text.ts';

const first = (file) => constraintsOf(file)[0];
const conditions = (file) => conjunctList(file, conditionPlace(file, first(file)));
const X = { name: 'x', text: 'x' };
const named = (name) => (entry) => entry.name.text === name;
const TYPE = { kind: 'quantity', landmarks: ['-inf', '-2', 'A', 'inf'], intervals: [null, null, null, null] };

test.each([
  [
    (file) => addTerm(file, 'x', '*', 'c'),
    'constraint x == a + b // sum',
    'constraint x == (a + b) * c // sum',
  ],
  [(file) => addTerm(file, 'x', '-', 'c'), 'constraint x == a through (0, 0)', 'constraint x == a - c'],
  [
    (file) => setCorrespondences(first(file).declaration, []),
    'constraint M+(a, b) through (0, 0)',
    'constraint M+(a, b)',
  ],
  [(file) => conditions(file).add('on'), 'constraint I+(a, b)', 'when on { constraint I+(a, b) }'],
  [
    (file) => conditions(file).remove(conditions(file).items[0]),
    'when on { constraint I+(a, b) }',
    'constraint I+(a, b)',
  ],
  [
    (file) => conditions(file).remove(conditions(file).items[0]),
    'when on {\n  constraint a // why\n  constraint b\n}',
    'constraint a // why\n  constraint b',
  ],
  [(file) => removeConstraint(file, first(file)), 'event E\nwhen on { constraint a }\n', 'event E\n'],
  [
    (file) => setStillness(file, 'x', 'steady'),
    'constraint a\nconstraint constant(x)\n',
    'constraint a\nconstraint steady(x)\n',
  ],
  [(file) => startAt(file, 'x', TYPE, 3), 'init x == A && y == 0\n', 'init y == 0\ninit x > -2 && x < A\n'],
  [(file) => forgetStart(file, 'x'), 'init x > -2 && y == 0 && x < A', 'init y == 0'],
  [(file) => setEntry(file, X, named('A'), 'A = 2'), 'refine x { B = 1 }', 'refine x { B = 1, A = 2 }'],
  [(file) => setEntry(file, X, named('A'), 'A = 2'), 'refine x in "{" {}', 'refine x in "{" { A = 2 }'],
  [(file) => setEntry(file, X, named('A')), 'refine x { A = 1, B = 2 }', 'refine x { B = 2 }'],
  [(file) => setEntry(file, X, named('A')), 'event E\nrefine x { A = 1 }\n', 'event E\n'],
  [(file) => setUnit(file, X, '"'), 'refine x in "%" { A = 1 }', 'refine x in "\\"" { A = 1 }'],
])('%s', (step, before, after) => {
  expect(applyEdits(before, [inSequence(parse({ path: '', text: before }), [step])])).toBe(after);
});
