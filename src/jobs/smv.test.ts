import { describe, expect, test } from 'vitest';
import { readSmv } from '../formats/smv/read.ts';
import { reviewSmv } from './review.ts';
import { openSmv, ourAnswers } from './testing/smv-answers.ts';
import { inMain, MEANINGS, REFUSALS } from './testing/smv-cases.ts';

const answersOf = (text) =>
  ourAnswers(inMain(text))
    .answers?.map(({ answer }) => answer)
    .join(' ');
const diagnosticsOf = (text) => openSmv(inMain(text)).diagnostics;
const placesOf = (text) => diagnosticsOf(text).map(({ span }) => `${span.line}:${span.column}`);
const repeated = (count, make, separator = '\n') =>
  Array.from({ length: count }, (_, i) => make(i)).join(separator);

test.each(MEANINGS)('%s', (_, text, states, answers) => {
  expect(diagnosticsOf(text)).toEqual([]);
  expect(answersOf(text)).toBe(answers);
  expect(ourAnswers(inMain(text)).states).toBe(states);
});

test.each(REFUSALS)('refuses %s', (text, culprit, words) => {
  const { model, diagnostics } = openSmv(inMain(text));
  expect(model).toBeUndefined();
  const [{ span, message }] = diagnostics;
  expect(message).toContain(words);
  expect(inMain(text).slice(span.start, span.end)).toBe(culprit);
});

test('PSL is skipped, and stays undecided', () => {
  expect(answersOf('VAR x : boolean; PSLSPEC always {x[*2]} |=> {x}!; SPEC x')).toBe('undecided fails');
});

test('a property without a name is called after its line and its instance', () => {
  const text = 'VAR m : k;\nSPEC TRUE SPEC TRUE\nSPEC NAME safe := TRUE\nMODULE k\nSPEC TRUE';
  const names = ourAnswers(inMain(text)).answers.map(({ name }) => name);
  expect(names).toEqual(['m.line6', 'line3', 'line3#2', 'safe']);
});

describe('several errors', () => {
  test('of syntax: one for each section', () => {
    expect(placesOf('VAR x boolean;\nINIT x &\nSPEC (x')).toEqual(['2:7', '4:1', '5:1']);
  });

  test('of types, each once however often its module is used', () => {
    expect(placesOf('VAR m : k; n : k;\nSPEC 1\nMODULE k\nINIT y\nDEFINE d := !2;\nSPEC d')).toEqual([
      '5:6',
      '6:13',
      '3:6',
    ]);
  });

  test('of values', () => {
    expect(placesOf('VAR x : 0..1;\nASSIGN next(x) := x + 1;\nSPEC 1 / x = 1')).toEqual(['3:8', '4:6']);
  });

  test('are placed alike with CRLF and after a block comment', () => {
    expect(placesOf('/-- a\r\nb --/ SPEC y\r\nSPEC z')).toEqual(['3:12', '4:6']);
  });
});

describe('a division of words by zero', () => {
  const dividing = (rest) => `VAR d : word[3]; w : word[3]; ASSIGN next(w) := w / d; ${rest}`;
  const severitiesOf = (text) => diagnosticsOf(text).map(({ severity }) => severity);

  test.each([
    ['is assigned itself', dividing('init(d) := 0ud3_2; next(d) := d;')],
    ['is frozen', 'FROZENVAR d : word[3]; VAR w : word[3]; INIT d > 0ud3_0 TRANS next(w) = w mod next(d)'],
    ['is kept beside a division', dividing('INIT d = 0ud3_2 TRANS next(d) = d & w / d = w')],
    ['counts, but skips zero', dividing('init(d) := 0ud3_1; next(d) := d = 0ud3_7 ? 0ud3_1 : d + 0ud3_1;')],
  ])('is a warning where the divisor %s', (_, text) => {
    expect(new Set(severitiesOf(text))).toEqual(new Set(['warning']));
  });

  test.each([
    ['may start at zero', dividing('next(d) := d;')],
    ['counts to zero', dividing('init(d) := 0ud3_1; next(d) := d + 0ud3_1;')],
    ['is free', dividing('init(d) := 0ud3_1;')],
    ['is an input', 'IVAR d : word[3]; VAR w : word[3]; ASSIGN next(w) := w / d;'],
    ['is kept from zero only by the division', 'FROZENVAR d : word[3]; INIT d / d = 0ud3_1'],
    ['is a constant', 'VAR x : boolean; INVAR x -> 0ud3_1 / 0ud3_0 = 0ud3_1'],
  ])('is an error where the divisor %s', (_, text) => {
    expect(severitiesOf(text)).toEqual(['error']);
  });

  test('leaves the verdicts to be found', () => {
    const text = dividing('init(d) := 0ud3_2; next(d) := d; SPEC AF w = 0ud3_0 SPEC AX w = 0ud3_0');
    expect(answersOf(text)).toBe('holds fails');
  });

  test('does not excuse another fault in the same expression', () => {
    const text = 'FROZENVAR d : word[3]; n : 0..1; INIT d = 0ud3_1 & n = 1 SPEC toint(d / d) = 1 / n';
    expect(diagnosticsOf(text)).toMatchObject([
      { severity: 'error', message: 'This divides by zero where n = 0.' },
    ]);
  });

  test('is an error when no time is left to rule it out', () => {
    const text = inMain('FROZENVAR a : word[64]; b : word[64]; SPEC a / (a * b - b * a + 0ud64_1) = a');
    const { model, faults } = readSmv({ path: 'model.smv', text });
    expect(reviewSmv(model, faults, 1e-9)).toMatchObject([{ code: 'unreviewed', severity: 'error' }]);
  });
});

describe('size', () => {
  const chain = (link, end) =>
    `VAR x : boolean; y : {a, b}; DEFINE ${repeated(3000, (i) => `d${i} := ${link(`d${i + 1}`)};`)} d3000 := ${end};`;

  test.each([
    ['a huge array', 'VAR a : array 0..2000000000 of array 0..9 of boolean;', '40,000 variables'],
    ['deep brackets', `SPEC ${'('.repeat(20_000)}TRUE${')'.repeat(20_000)}`, '600 levels'],
    ['a deep type', `VAR a : ${'array 0..0 of '.repeat(20_000)} boolean;`, '600 levels'],
    ['a long path', `SPEC a${'.a'.repeat(20_000)}`, '600 levels'],
    [
      'modules that double',
      `VAR a : m0; ${repeated(40, (i) => `MODULE m${i} VAR a : m${i + 1}; b : m${i + 1};`)} MODULE m40`,
      '200,000 names',
    ],
    ['a long chain of sets', chain((next) => `x ? ${next} : a`, '{a, b}'), '200 sets'],
    ['a wide range among names', 'VAR x : {a, 70000}; SPEC x in 0..100000', '65,536 numbers'],
    ['a wide word', 'VAR w : word[5000];', '4,096 bits'],
    ['a long bound', 'LTLSPEC F [0, 501] TRUE', '500 steps'],
    ['a long circle', chain((next) => `!${next}`, 'd0'), 'depends on itself'],
    ['a long chain that ends in an error', chain((next) => `!${next}`, 'z'), '‘z’ is not declared'],
  ])('%s is refused with one message', (_, text, words) => {
    expect(diagnosticsOf(text).map(({ message }) => message)).toEqual([expect.stringContaining(words)]);
  });

  test.each([
    ['a long chain of definitions', `${chain((next) => `!${next}`, 'x')} SPEC d0 = x SPEC d1 = x`],
    ['a long chain of cases', `${chain((next) => `x ? ${next} : a`, 'y')} SPEC x -> d0 = y SPEC d0 = y`],
    [
      'indices within indices',
      `DEFINE a := [1, 0]; VAR i : 0..1; SPEC ${'a['.repeat(40)}i${']'.repeat(40)} = i SPEC a[i] = i`,
    ],
  ])('%s is read', (_, text) => {
    expect(answersOf(text)).toBe('holds fails');
  });
});
