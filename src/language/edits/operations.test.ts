import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from '../syntax/parse.ts';
import { addDeclaration } from './declarations.ts';
import { conditionsOf, effectsOf, writeOperation } from './operations.ts';
import { addParameter, changeParameter } from './parameters.ts';
import { applyEdits, inSequence, sourceOf } from './text.ts';

function listIn(file, keyword) {
  const [operation] = file.declarations;
  return keyword === 'do' ? effectsOf(file, operation) : conditionsOf(file, operation, keyword);
}

const read = (text) => parse({ path: '', text });
const edited = (text, step) => applyEdits(text, [inSequence(read(text), [step])]);
const bodyAfter = (body, step) => edited(`operation O ${body}`, step).slice('operation O '.length);

const adding = (keyword, text) => (file) => listIn(file, keyword).add(text);
const changing = (keyword, index, text) => (file) => {
  const list = listIn(file, keyword);
  return list.change(list.items[index], text);
};
const removing = (keyword, index) => (file) => {
  const list = listIn(file, keyword);
  return list.remove(list.items[index]);
};

test('a new operation goes below the others, with a gap', () => {
  const add = (file) => addDeclaration(file, 'operation', writeOperation('Top up'));
  expect(edited('operation A {}\n\ngoal G: true\n', add)).toBe(
    'operation A {}\n\noperation `Top up` {\n}\n\ngoal G: true\n',
  );
});

describe('clauses', () => {
  test.each([
    ['{}', 'requires', 'p', '{\n  requires p\n}'],
    ['{\n  // later\n}', 'ensures', "p'", "{\n  // later\n  ensures p'\n}"],
    ["{ ensures q' }", 'requires', 'p', "{ requires p  ensures q' }"],
    ["{ requires p; ensures q' }", 'do', 'x := 1', "{ requires p;  do x := 1 ensures q' }"],
    ['{ do x := 1, y := 2 }', 'ensures', "q'", "{ do x := 1, y := 2  ensures q' }"],
    [
      "{  // head\n\t// about q\n\tensures q'\n}",
      'requires',
      'p',
      "{  // head\n\trequires p\n\t// about q\n\tensures q'\n}",
    ],
    [
      "{\n  requires p  // why\n  ensures q'\n}",
      'do',
      'x := 1',
      "{\n  requires p  // why\n  do x := 1\n  ensures q'\n}",
    ],
    ['{ requires p  requires q || r }', 'requires', 's', '{ requires p  requires (q || r) && s }'],
    [
      '{\n  do x := 1\n  do y := 2  // why\n}',
      'do',
      'z := 3',
      '{\n  do x := 1\n  do y := 2, z := 3  // why\n}',
    ],
  ])('%j gets ‘%s %s’', (before, keyword, text, after) => {
    expect(bodyAfter(before, adding(keyword, text))).toBe(after);
  });

  test.each([
    ["{ requires p  ensures q' }", 'requires', 0, "{ ensures q' }"],
    ["{ requires p  ensures q' }", 'ensures', 0, '{ requires p }'],
    ["{ requires p, ensures q' }", 'requires', 0, "{ ensures q' }"],
    ['{ do x := 1; }', 'do', 0, '{ }'],
    [
      '{\n  requires p  // why\n  requires q && r\n}',
      'requires',
      1,
      '{\n  requires p  // why\n  requires r\n}',
    ],
    ['{\n  requires p  // why\n  requires q  // mine\n}', 'requires', 1, '{\n  requires p  // why\n}'],
    ['{\n  do x := 1, y := 2\n  do z := 3\n}', 'do', 1, '{\n  do x := 1\n  do z := 3\n}'],
    ['{\n  do x := 1, y := 2\n  do z := 3\n}', 'do', 2, '{\n  do x := 1, y := 2\n}'],
  ])('%j loses ‘%s’ item %i', (before, keyword, index, after) => {
    expect(bodyAfter(before, removing(keyword, index))).toBe(after);
  });

  test('a change gets brackets only in a clause that it shares', () => {
    const body = "{ ensures p'  ensures q' && r' }";
    expect(bodyAfter(body, changing('ensures', 0, 'a || b'))).toBe("{ ensures a || b  ensures q' && r' }");
    expect(bodyAfter(body, changing('ensures', 1, 'a || b'))).toBe("{ ensures p'  ensures (a || b) && r' }");
  });

  test.each([
    ['requires', "p  ensures q'"],
    ['do', 'x := 1 } operation P {'],
  ])('what is typed after ‘%s’ cannot reach beyond it', (keyword, text) => {
    expect(() => bodyAfter('{}', adding(keyword, text))).toThrow('Expected nothing more');
  });

  test('in any layout, adding or removing an item leaves the others as they were', () => {
    const keywords = ['requires', 'do', 'ensures'];
    const clause = fc.constantFrom(
      'requires a',
      'requires b && c',
      'do x := 1',
      'do y := 2, z := 3',
      "ensures d'",
    );
    const gap = fc.constantFrom(' ', '\n  ', '  // note\n  ', ' /* note */ ');
    const pieces = fc.array(fc.tuple(clause, fc.constantFrom('', ';'), gap), { maxLength: 4 });
    const itemsIn = (text) => {
      const file = read(text);
      const sources = (keyword) => listIn(file, keyword).items.map((item) => sourceOf(file, item));
      return Object.fromEntries(keywords.map((keyword) => [keyword, sources(keyword)]));
    };
    const property = fc.property(gap, pieces, fc.constantFrom(...keywords), (opening, body, keyword) => {
      const text = `operation O {${opening}${body.flat().join('')}}`;
      const items = itemsIn(text);
      const added = keyword === 'do' ? 'n := 0' : 'n';
      expect(itemsIn(edited(text, adding(keyword, added)))).toEqual({
        ...items,
        [keyword]: [...items[keyword], added],
      });
      for (const index of items[keyword].keys()) {
        const rest = items[keyword].toSpliced(index, 1);
        expect(itemsIn(edited(text, removing(keyword, index)))).toEqual({ ...items, [keyword]: rest });
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('parameters', () => {
  test.each([
    ['operation O { do x := 1 }', 'operation O(n: int) { do x := 1 }'],
    ['operation O() {}', 'operation O(n: int) {}'],
    ['operation O(a: bool) {}', 'operation O(a: bool, n: int) {}'],
  ])('one is added to %j', (before, after) => {
    expect(edited(before, (file) => addParameter(file, file.declarations[0], 'n', 'int'))).toBe(after);
  });

  test.each([
    ['operation O(a: (0..1)[2],) /* why */ { do x := 1 }', 'operation O /* why */ { do x := 1 }'],
    ['operation O(a, b: int) {}', 'operation O(b: int) {}'],
  ])('the first is removed from %j', (before, after) => {
    const remove = (file) => changeParameter(file, file.declarations[0], file.declarations[0].parameters[0]);
    expect(edited(before, remove)).toBe(after);
  });
});
