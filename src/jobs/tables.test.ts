import { expect, test } from 'vitest';
import { modelOf } from '../language/testing/models.ts';
import { reviewTablesOf } from './review.ts';

const VARIABLES = `input a, b: bool
input t: -20..100
input mode: {off, eco, boost}
output x, y: bool
output fan: 0..3
`;

const findingsIn = (text) => reviewTablesOf(modelOf(VARIABLES + text)).findings;
const gapsIn = (text) =>
  findingsIn(text).map(({ cells, rows }) => cells?.map((cell) => cell ?? '_').join(', ') ?? rows);

test('two tables with the same gap both have it', () => {
  const table = (result) => `constraint table (a, b, ${result}) { (false, _, false) (true, false, true) }\n`;
  expect(gapsIn(table('x') + table('y'))).toEqual(['true, true', 'true, true']);
});

test('causes that a constraint, or the table that settles them, rules out are no gap', () => {
  expect(gapsIn('constraint table (a, b) { (false, _) }\nconstraint table (a, x) { (false, true) }')).toEqual(
    [],
  );
  const chain = `constraint table (mode, fan) { (off, 0) (eco, 1) }
    constraint table (a, fan, x) { (_, 0, false) (true, 1, true) }`;
  expect(gapsIn(chain)).toEqual(['boost', 'false, 1']);
});

test('a table under `when` is reviewed where that holds', () => {
  const text = `when a { when b || mode == off {
      constraint table (mode, b, x) { (off, _, false) (eco, true, true) (eco, _, false) } } }
    when !a { constraint table (a, x) { (false, false) } }`;
  expect(gapsIn(text)).toEqual(['boost, _', [1, 2]]);
});

test('a gap in numbers is a range, which as a cell fills it', () => {
  const table = (rows) =>
    `constraint table (t, a, x) { (_, false, false) (0..19, true, false) (40..95, true, true) ${rows} }`;
  const gaps = gapsIn(table(''));
  expect(new Set(gaps)).toEqual(new Set(['-20..-1, true', '20..39, true', '96..100, true']));
  expect(findingsIn(table('')).map(({ message }) => message)).toContain(
    'No row applies where t is in 20..39 and a is true.',
  );
  expect(gapsIn(table(gaps.map((cells) => `(${String(cells)}, true)`).join(' ')))).toEqual([]);
  expect(gapsIn('constraint table (t + 1, x) { (-19..50, true) }')).toEqual(['51..101']);
});

test('a list that is cut off says so, and a full one does not', () => {
  const codesWith = (length) => {
    const rows = Array.from({ length }, (_, i) => `(${2 * i}, true)`);
    return findingsIn(`constraint table (t, x) { ${rows.join(' ')} }`).map(({ code }) => code);
  };
  expect(codesWith(7)).toEqual(Array(8).fill('table-gap'));
  expect(codesWith(8)).toEqual([...codesWith(7), 'table-cut-off']);
});

test('the last columns that only this table settles are all results', () => {
  const table = (rows) => `constraint table (mode, fan, x) { (off, 0, false) (eco, 1, false) ${rows} }\n`;
  const whole = table('(boost, 3, true)');
  expect(gapsIn(whole)).toEqual([]);
  expect(gapsIn(table('(eco, 2, false)'))).toEqual(['boost', [1, 2]]);
  expect(gapsIn(`when a { ${whole} }\nwhen !a { ${whole} }`)).toEqual([]);
  expect(gapsIn(`${whole}constraint table (a, fan, y) { (_, 0..1, true) }`)).toEqual(['_, 3']);
  expect(gapsIn(`${table('')}constraint fan == (mode == off ? 0 : 1)`)).toEqual(['boost, _']);
});
