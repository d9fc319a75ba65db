import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { expectStrictTypes, exported, FAIL, PASS, type System } from './support/exported.ts';
import { runPlaywright } from './support/playwright.ts';
import { telltale } from './support/processes.ts';
import { modelOf, SAFES, TANKS } from './systems/verdicts.ts';

/** The verdicts are those of Alarmed and OpenAfterBlock. */
const KEYPADS: System[] = [
  ['a correct page', {}, [PASS, PASS]],
  ['a page that allows a fourth code', { FAULT: 'lenient' }, [FAIL, FAIL]],
];

// Each run starts a browser. Vitest, whose statements are the same, judges the other systems.
const CASES = [
  { name: 'keypad', adapter: 'keypad.page.adapter.ts', systems: KEYPADS, options: [] },
  { name: 'safe', adapter: 'safe.adapter.ts', systems: SAFES.slice(0, 2), options: [] },
  { name: 'tank', adapter: 'tank.adapter.ts', systems: TANKS.slice(0, 2), options: ['--cover', 'hazards'] },
];

for (const { name, adapter, systems, options } of CASES) {
  for (const [what, environment, expected] of systems) {
    test(`Playwright tests judge ${what}`, () => {
      const folder = test.info().outputPath();
      copyFileSync(join('e2e/systems', adapter), join(folder, `${name}.adapter.ts`));
      telltale(['generate', modelOf(name), '--format', 'playwright', '--out', folder, ...options]);
      const { verdicts, output } = runPlaywright(folder, environment);
      expect(verdicts, output).toEqual(expected);
    });
  }
}

test('with the bare skeleton, every Playwright test fails for want of a binding', () => {
  const { verdicts, output } = runPlaywright(exported(modelOf('keypad'), 'playwright'));
  expect(verdicts).toEqual([FAIL, FAIL]);
  expect(output).toContain('Bind setup in keypad.adapter.ts.');
});

test('Playwright tests pass a strict type check, and get the time that their waits need', () => {
  for (const name of ['safe', 'boiler', 'depot', 'battery']) exported(modelOf(name), 'playwright');
  expectStrictTypes(test.info().outputPath(), '--types', 'node');
  const dozes = readFileSync(test.info().outputPath('battery.spec.ts'), 'utf8').split('test("Dozes"')[1];
  const [, limit] = /test\.setTimeout\((\d+)\)/.exec(dozes);
  expect(Number(limit)).toBeGreaterThan(3_600_000);
});
