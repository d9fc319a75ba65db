import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LIMITS } from './limits.ts';
import { analysisOf, examples, meaningOf, modelOf } from './testing/models.ts';

const messagesOf = (text, files) =>
  analysisOf(text, files).diagnostics.map(({ span, message }) => `${span.line}:${span.column}: ${message}`);

test.each(Object.keys(examples))('%s loads without a problem', (name) => {
  expect(messagesOf(examples[name])).toEqual([]);
});

test('the models in the manual load', () => {
  const pages = readdirSync('docs').filter((name) => name.endsWith('.md'));
  const blocks = pages.flatMap((page) => [
    ...readFileSync(`docs/${page}`, 'utf8').matchAll(/^```tell\n([^]*?)^```/gm),
  ]);
  expect(blocks.length).toBeGreaterThan(3);
  expect(blocks.flatMap(([, text]) => messagesOf(text))).toEqual([]);
});

describe('errors', () => {
  test.each([
    ['output level: 0..3\ngoal G: levle == 1', '2:9: ‘levle’ is not declared. Did you mean ‘level’?'],
    ['ouptut x: bool', '1:1: ‘ouptut’ is not a keyword. Did you mean ‘output’?'],
    ['Output x: bool', '1:1: ‘Output’ is not a keyword. Did you mean ‘output’?'],
    [
      'machine M {\n initial state Open\n Open -> open\n}',
      '3:10: ‘M’ has no state ‘open’. Did you mean ‘Open’?',
    ],
    ['machine M {\n initial state A\n', '1:11: This ‘{’ is never closed with ‘}’.'],
    ['var x: 0..3\ngoal G: x = 0', '2:11: Write ‘==’ instead of ‘=’.'],
    ['var x: 0..3\ngoal G: 0 < x < 3', '2:9: Comparisons do not chain. Write a < b && b < c.'],
    ['define p = q\ndefine q = p', '1:8: ‘p’ is defined in terms of itself: p → q → p.'],
    ['var x: bool\nvar x: bool', '2:5: ‘x’ is already declared on line 1.'],
    ['input i: bool\noperation Op { do i := true }', '2:19: ‘i’ is an input: only the tester sets it.'],
    ["frozen var f: bool\noperation Op { ensures f' }", '2:24: ‘f’ is frozen: it never changes.'],
    ['import "gone.tell"\ngoal G: x', '1:1: The file ‘gone.tell’ cannot be found or read.'],
    ['operation A { requires enabled(A) }', '1:24: Whether ‘A’ can be called depends on itself.'],
    ['component C { part p = C }\npart q = C', '1:24: ‘C’ contains itself.'],
  ])('%j', (text, message) => {
    expect(messagesOf(text)).toEqual([message]);
  });

  test('several are reported at once, each in its place, and none follows from another', () => {
    const text = `output x: 0..3
output y bool
machine M {
  initial state A
  A -> ,
  A -> A when x == true
}
goal G: y && z`;
    expect(analysisOf(text).diagnostics.map(({ span }) => span.line)).toEqual([2, 5, 6, 8]);
  });

  test.each([
    ['nesting', `goal G: ${'('.repeat(5000)}true${')'.repeat(5000)}`],
    ['variables', 'var a: bool[1000][1000]'],
    ['terms', 'var x: 0..9\ngoal G: all i in 0..9999: all j in 0..9999: x != i + j'],
    ['characters', ' '.repeat(LIMITS.fileCharacters + 1)],
  ])('too many %s are refused with the limit', (_, text) => {
    expect(messagesOf(text)).toEqual([expect.stringContaining('limit')]);
  });
});

test.each([
  ['Windows line ends', (text) => text.replaceAll('\n', '\r\n')],
  ['old Mac line ends', (text) => text.replaceAll('\n', '\r')],
  ['a byte-order mark', (text) => `\uFEFF${text}`],
  ['tabs and empty lines', (text) => text.replaceAll('  ', '\t').replaceAll('\n', ' \n\n')],
  ['no-break spaces', (text) => text.replaceAll(' ', '\u00a0')],
])('%s change nothing', (_, vary) => {
  for (const text of Object.values(examples)) expect(meaningOf(vary(text))).toEqual(meaningOf(text));
});

test('what follows a hundred warnings is still checked', () => {
  const machines = Array.from({ length: LIMITS.diagnostics + 1 }, (_, i) => `machine M${i} { state a }\n`);
  const { model, diagnostics } = analysisOf(`${machines.join('')}input x: bool\nconstraint x\ngoal G: !x`);
  expect([model.constraints.length, model.goals.length]).toEqual([1, 1]);
  expect(diagnostics).toHaveLength(LIMITS.diagnostics);
});

test('a file that is imported twice, or by its own import, counts once', () => {
  const files = { 'a.tell': 'import "b.tell"\nvar a: bool', 'b.tell': 'import "a.tell"\nvar b: bool' };
  const { model } = analysisOf('import "a.tell"\nimport "b.tell"', files);
  expect(model.variables.map(({ name }) => name)).toEqual(['b', 'a']);
});

test('parts and arrays become plain variables, stored where a step writes them', () => {
  const { variables } =
    modelOf(`component Cell(size) { output bits: bool[size]  operation Set { do bits[0] := true } }
    part left = Cell(2)
    output any: bool
    constraint any == (some i in 0..1: left.bits[i])`);
  expect(variables.map(({ name, stored }) => [name, stored])).toEqual([
    ['left.bits[0]', true],
    ['left.bits[1]', true],
    ['any', false],
  ]);
});
