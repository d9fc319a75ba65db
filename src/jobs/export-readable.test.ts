import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { FORMATS, isGenerated } from '../suites/export/formats.ts';
import { READABLE_FORMATS } from '../suites/export/readable-formats.ts';
import { generated } from './testing/scripts.ts';

const system = (name) => generated(readFileSync(`e2e/systems/${name}.tell`, 'utf8'));
const [awkward, boiler, safe] = ['awkward', 'boiler', 'safe'].map(system);

const textOf = ({ model, suite }, format) => FORMATS[format].files(model, suite)[0].text;

function rowsOf(result, name) {
  const { data, errors } = Papa.parse(textOf(result, 'csv').trimEnd(), { header: true });
  expect(errors).toEqual([]);
  return data.filter((row) => name === undefined || row.test === name);
}

/** The cells that are filled, without the test and the note. */
const linesOf = (rows) =>
  rows.map((row) =>
    Object.values({ ...row, test: '', note: '' })
      .filter(Boolean)
      .join(' '),
  );

describe.each(Object.keys(READABLE_FORMATS))('%s', (format) => {
  test('may replace all of its files but the adapter', () => {
    const files = FORMATS[format].files(safe.model, safe.suite);
    expect(files.map(({ text }) => isGenerated(text))).toEqual(files.map(({ isSkeleton }) => !isSkeleton));
  });

  test('names the tests that it leaves out', () => {
    const hidden = generated(
      'var lost: bool\ninit !lost\noperation Drop { do lost := true }\nhazard Lost: lost',
    );
    expect(textOf(hidden, format)).toContain('abstract and cannot be run: Lost');
  });

  test('says from where on a mismatch is inconclusive', () => {
    expect(textOf(safe, format)).toMatch(/a mismatch .*inconclusive|,unsure,|EXCEPT\n +Skip/);
  });
});

test('no requirement becomes a tag with a meaning of its own', () => {
  expect(textOf(awkward, 'gherkin')).toContain('\n  @req:robot_skip__wip__1\n');
  expect(textOf(awkward, 'robot')).toContain('[Tags]    req:robot_skip__wip__1\n');
});

describe('timed CSV', () => {
  test('has no formulas, and its negative numbers stay numbers', () => {
    const rows = rowsOf(awkward, "'=SUM(A1)");
    expect(linesOf(rows)).toEqual(expect.arrayContaining(["0 set '-x=@y -2", "0 argument word '=1+1"]));
    const cells = rowsOf(awkward).flatMap(Object.values);
    expect(cells.filter((cell) => /^[=+\-@]/.test(cell) && Number.isNaN(Number(cell)))).toEqual([]);
  });

  test('has a test for each branch', () => {
    const needs = [1, 2].map((i) =>
      linesOf(rowsOf(safe, `Adaptive, branch ${i} of 2`)).filter((line) => /need|argument/.test(line)),
    );
    expect(needs).toEqual([
      ['0 need seen left', '0 argument import left'],
      ['0 need seen right', '0 argument import right'],
    ]);
  });

  test('gives each part of a ramp its time', () => {
    const settings = linesOf(rowsOf(boiler, 'Vents')).filter((line) => /set pressure|end$/.test(line));
    expect(settings.slice(1, 3)).toEqual(['0 set pressure 0.15', '3 set pressure 0.3']);
    expect(settings.slice(-2)).toEqual(['117 set pressure 6', '120 end']);
  });

  test('resets its clock after waiting for the system', () => {
    expect(linesOf(rowsOf(boiler, 'Boils')).slice(-9)).toEqual([
      '0 await 1200 2',
      'expect temperature 59.2 100.8',
      'expect venting false',
      'until temperature 99.2 100.8',
      'overdue temperature 60.8 99.2',
      'overdue venting false',
      'end loop',
      '0 reset clock',
      '0 end',
    ]);
  });
});

describe('the procedure', () => {
  const wordsOf = (result) => textOf(result, 'procedure').replace(/(<[^>]*>|\s)+/g, ' ');

  test('lists requirements in order, with those that have no test', () => {
    expect(wordsOf(awkward)).toMatch(/R-2 Fired T4 .* R-10 Unarmed No test\. It is unreachable\./);
  });

  test('numbers a branch below the step that leads to it', () => {
    expect(wordsOf(safe)).toMatch(
      /3 If seen is "left", go on with step 3\.1\. Otherwise go to step 4\. ☐ 3\.1 Call then .* The test ends here\. ☐ 4 Unless seen is "right"/,
    );
  });
});
