import { expect, test } from 'vitest';
import { convertJson, edge, loops, model, textOf } from './testing/files.ts';

const OPENING = ['a = 0; b = 0; p = false'];
const STIR = ['stir', 'a != b || p', 'a--; b--; p = !p'];

test.each([
  ['a++; b = a * 2', 'a := a + 1, b := (a + 1) * 2'],
  ['a -= b - 1, p = a', 'a := a - (b - 1), p := a - (b - 1)'],
  ['if (p) { a = 1 } else b += 2', 'a := p ? 1 : a, b := p ? b : b + 2'],
  ['var a = b || 5', 'a := b != 0 ? b : 5'],
  ['a = Math.max(-b, p) % 3', 'a := max(-b, p ? 1 : 0) % 3'],
  ['p = a === b !== p', 'p := (a == b) != p'],
])('the action %s', (action, expected) => {
  expect(textOf(loops(OPENING, STIR, ['go', '', action]))).toContain(`on go do ${expected}\n`);
});

test('the actions of a vertex follow those of the edge', () => {
  const vertices = [{ id: 'a', name: 'a', actions: ['n *= 2'] }];
  const text = textOf(
    model(vertices, [edge('a', 'a', 'go', { guard: 'n < 5', actions: ['n++'] })], { actions: ['n = 1'] }),
  );
  expect(text).toContain('var n: 2..6\ninit n == 2');
  expect(text).toContain('do n := (n + 1) * 2');
});

test('texts become an enumeration', () => {
  const text = textOf(
    loops(['role = ""; boss = "root user"'], ['enter', 'role != boss', 'role = "root user"']),
  );
  expect(text).toContain('const boss = Text.`root user`\nvar role: Text\ninit role == Text.`(empty)`');
});

test.each([
  [
    'a guard bounds it',
    [
      ['up', 'n < 3', 'n++'],
      ['down', 'n > -1', 'n--'],
    ],
    '-1..3',
  ],
  [
    'a flag bounds it',
    [
      ['up', '!p', 'n += 4; p = true'],
      ['down', 'p && n != 9', 'n -= 4; p = false'],
    ],
    '0..4',
  ],
  [
    'it only rises',
    [
      ['up', '', 'n += 2'],
      ['use', 'n == 6', 'n = -2'],
    ],
    '-2..7 // Stops at 7',
  ],
  [
    'it rises past a far bound',
    [
      ['up', '', 'n++'],
      ['use', '1000000 < n'],
    ],
    '0..1000001 // Stops',
  ],
  [
    'it also falls',
    [
      ['up', '', 'n++'],
      ['down', 'n > 0', 'n--'],
    ],
    'int',
  ],
  [
    'its remainder matters',
    [
      ['up', '', 'n++'],
      ['use', 'n % 2 == 0'],
    ],
    'int',
  ],
  [
    'it is compared with a variable',
    [
      ['up', '', 'n++'],
      ['use', 'm < n', 'm++'],
    ],
    'int',
  ],
  [
    'it is copied',
    [
      ['up', '', 'n++'],
      ['copy', 'n > 1', 'm = n'],
      ['use', 'm == 9'],
    ],
    'int',
  ],
  [
    'it doubles',
    [
      ['up', '', 'n = n * n + 2'],
      ['use', 'n % 2 == 0'],
    ],
    'int',
  ],
])('the type of a counter where %s', (_, edges, type) => {
  expect(textOf(loops(['n = 0; m = 0; p = false'], ...edges))).toContain(`var n: ${type}`);
});

test('a counter is bounded however many flags there are', () => {
  const flags = Array.from({ length: 30 }, (_, i) => [`flip${i}`, `f${i} || n == 0`, `f${i} = !f${i}`]);
  expect(textOf(loops(['n = 0'], ['up', 'n < 3', 'n++'], ['down', 'n > 0', 'n--'], ...flags))).toContain(
    'var n: 0..3\n',
  );
});

test.each([
  [['go', 'ready()'], 'The guard ‘ready()’ is not understood, and is left out.'],
  [['go', 'ready &&'], '‘ready &&’ is not well-formed JavaScript, and is left out.'],
  [
    ['go', 'ready = true'],
    'The guard ‘ready = true’ assigns, so only its right side counts. Did you mean ==?',
  ],
  [['go', '', 'raedy = true'], 'No guard needs ‘raedy’, so it is left out. Did you mean ‘ready’?'],
  [['go', 'redy'], '‘redy’ gets no value at the start, so it begins as false. Did you mean ‘ready’?'],
  [['go', '', 'ready = 0.5'], 'The action ‘ready = 0.5’ is not understood, and is left out.'],
  [['go', 'ready < "b"'], 'A text can only be assigned, or compared with another by == or !=.'],
  [
    ['go', '', 'ready += ready;'.repeat(50)],
    'This passes the limit of 300 terms in an expression, with earlier assignments put in.',
  ],
])('a flaw is reported: %#', (flawed, message) => {
  const { diagnostics } = convertJson(loops(['ready = false'], ['use', 'ready', 'ready = !ready'], flawed));
  expect(diagnostics.map((each) => each.message)).toEqual([message]);
});

test('a script is never run', () => {
  const text = textOf(loops(['globalThis.wasRun = true'], ['go', '(globalThis.wasRun = true) && true']));
  expect(globalThis.wasRun).toBeUndefined();
  expect(text).toContain('v -> v on go\n');
});
