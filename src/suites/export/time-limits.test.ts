import { expect, test } from 'vitest';
import { modelOf } from '../../language/testing/models.ts';
import { contractOf } from './contract.ts';
import { playwrightFiles } from './playwright.ts';
import { vitestFiles } from './vitest.ts';

const contract = contractOf(modelOf('operation Push {}'));
const push = { kind: 'do', invocation: { method: contract.calls.get('Push'), args: [] } };

function pushing(render, ...counts) {
  const scripts = counts.map((count) => ({
    name: 'Tour',
    notes: [],
    initial: {},
    statements: Array(count).fill(push),
  }));
  return render('button', contract, scripts)[0].text;
}

test('only a long Vitest test does without the time limit', () => {
  expect(pushing(vitestFiles, 10)).not.toContain('timeout');
  expect(pushing(vitestFiles, 5000)).toContain('{ timeout: 0 }');
});

test('a long Playwright test gets a second for each call', () => {
  expect(pushing(playwrightFiles, 10)).not.toContain('setTimeout');
  expect(pushing(playwrightFiles, 5000)).toContain('test.setTimeout(5030000);');
});

test('Playwright tests of one name get different titles', () => {
  expect(pushing(playwrightFiles, 1, 1).match(/(?<=^test\()".*"/gm)).toEqual(['"Tour"', '"Tour (2)"']);
});
