import { describe, expect, test } from 'vitest';
import { applyEdits } from '../edits/text.ts';
import { analysisOf } from '../testing/models.ts';
import { coloursOf } from './colours.ts';
import { completionsAt } from './complete.ts';
import { hoverAt, mentionAt, rename } from './navigate.ts';

/** The cursor is at the `‸`. */
const at = (marked) => [analysisOf(marked.replace('‸', '')), marked.indexOf('‸')];

const HEAD =
  'type Mode = {low, high}\noutput mode: Mode\nevent Set(wanted: Mode)\noperation Reset { do mode := low }\n';
const inMachine = (line) => `${HEAD}machine M {\n  initial state Idle\n  ${line}\n}`;

describe('completion', () => {
  test.each([
    [`${HEAD}go‸`, ['goal', 'machine'], ['mode']],
    [`${HEAD}var next: ‸`, ['Mode', 'bool'], ['mode', 'goal']],
    [`${HEAD}goal G: mo‸`, ['mode', 'high', 'called', 'via'], ['wanted', 'Set']],
    [`${HEAD}goal G: called(‸`, ['Set', 'Reset'], ['mode']],
    [`${HEAD}goal G: Set.‸`, ['wanted'], ['mode']],
    [inMachine('Idle -> ‸'), ['Idle'], ['mode']],
    [inMachine('Idle -> Idle on ‸'), ['Set'], ['Reset', 'Idle']],
    [inMachine('Idle -> Idle on Set when ‸'), ['wanted', 'mode', 'do'], ['Set']],
    ['component C { var inner: bool }\npart p = C\ngoal G: p.‸', ['inner'], ['p']],
  ])('%j', (marked, offered, withheld) => {
    const texts = completionsAt(...at(marked)).map(({ text }) => text);
    expect(texts).toEqual(expect.arrayContaining(offered));
    expect(texts.filter((text) => withheld.includes(text))).toEqual([]);
  });

  test.each([`${HEAD}// mo‸`, `${HEAD}output mo‸`])('there is none in a comment or a new name', (marked) => {
    expect(completionsAt(...at(marked))).toEqual([]);
  });
});

test('hover shows the declaration with its comment, or what a keyword does', () => {
  expect(hoverAt(...at('// In volts.\noutput level: 0..5\ngoal G: le‸vel == 1'))).toMatchObject({
    source: 'output level: 0..5',
    note: 'output: In volts.',
  });
  expect(hoverAt(...at('fro‸zen var x: bool')).note).toBe('A hidden variable that never changes.');
});

test('a value leads to its definition in the type that its context expects', () => {
  const marked = 'var a: {no, yes}\nvar b: {no, maybe}\ngoal G: b == n‸o';
  expect(mentionAt(...at(marked)).definition.name.span.line).toBe(2);
});

test('a word is coloured as a keyword only where it is one', () => {
  const text = 'var on: bool\nevent E\nmachine M { initial state A  A -> A on E when on }';
  const colours = coloursOf(analysisOf(text)).filter(({ span }) => text.slice(span.start, span.end) === 'on');
  expect(colours.map(({ colour }) => colour)).toEqual(['variable', 'keyword', 'variable']);
});

describe('rename', () => {
  function renamed(marked, name) {
    const [analysis, offset] = at(marked);
    return applyEdits(analysis.entry.text, rename(analysis, offset, name));
  }

  test('it follows a state into goals and the layout, and leaves its namesakes', () => {
    const before =
      'event A\nmachine M { initial state ‸A  A -> A on A }  // A\ngoal A: M == A\nlayout { M.A at (0, 0) }';
    const after =
      'event A\nmachine M { initial state `B C`  `B C` -> `B C` on A }  // A\ngoal A: M == `B C`\nlayout { M.`B C` at (0, 0) }';
    expect(renamed(before, 'B C')).toBe(after);
  });

  test('it renames a member once for all parts', () => {
    const text = (name) =>
      `component C { var ${name}: bool }\npart p = C\npart q = C\ngoal G: p.${name} && q.${name}`;
    expect(renamed(text('x').replace('x', '‸x'), 'y')).toBe(text('y'));
  });

  test.each([
    ['var ‸a, b: bool', 'b', 'is taken'],
    ['var ‸a: 0..3\noperation Op(n: 0..3) { requires a == n }', 'n', 'already means something else'],
    ['import "sky.tell"\ngoal G: sun_‸light == no', 'sun', 'also in sky.tell'],
    ['var ‸a: bool\ngoal G: a &&', 'b', 'Mend the error'],
  ])('it refuses what would change the meaning of %j', (marked, name, reason) => {
    expect(() => renamed(marked, name)).toThrow(reason);
  });
});
