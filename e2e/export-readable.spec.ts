import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { expectStrictTypes, exported, FAIL, PASS, SKIP } from './support/exported.ts';
import { telltale } from './support/processes.ts';
import { runCucumber, runRobot } from './support/readable-runners.ts';

const SYSTEMS = 'e2e/systems';

type Case = [subject: string, what: string, environment: object, verdicts: (string | string[])[]];

/** A list in the verdicts is an adaptive test: its scenarios, of which Robot Framework runs the one that applies. */
const CASES: Case[] = [
  ['awkward', 'odd names, and one that loses a space', { FAULT: 'squeezing' }, [FAIL, PASS, PASS, PASS]],
  ['awkward --cover hazards', 'a system that refuses what it should', {}, [PASS]],
  ['awkward --cover hazards', 'a system without its safeguard', { FAULT: 'unguarded' }, [FAIL]],
  [
    'safe',
    'other choices that the model allows',
    { SIDE: 'right', FILL: '100', WEATHER: 'dry' },
    [[SKIP, PASS], PASS, PASS, SKIP, SKIP, SKIP],
  ],
  [
    'safe',
    'a broken relation, and a hazard',
    { SIDE: 'left', FILL: '300', WEATHER: 'wet"\\', FAULT: 'apart' },
    [[PASS, SKIP], PASS, FAIL, FAIL, PASS, FAIL],
  ],
  ['depot', 'records and handles, within a tolerance', { ERROR: '2' }, [PASS, [PASS, SKIP]]],
  ['depot', 'an id that is given twice', { FAULT: 'reusing', FREE: 'R' }, [FAIL, [SKIP, PASS]]],
  ['meter', 'a meter that gains what it was not given', { START: '0', LOSS: '-1' }, [FAIL, FAIL, PASS, PASS]],
  ['boiler', 'a correct boiler', {}, [PASS, PASS, PASS]],
  ['boiler', 'a heater that never stops', { FAULT: 'welded' }, [PASS, FAIL, PASS]],
  ['boiler', 'an early valve, too quick to be watched', { FAULT: 'early', SPEED: '100' }, [SKIP, SKIP, FAIL]],
  ['battery', 'a debounce that is too short', { FAULT: 'jumpy' }, [PASS, FAIL, PASS]],
];

const TARGETS = [
  {
    format: 'gherkin',
    suffix: '.adapter.ts',
    execute: runCucumber,
    verdictsOf: (verdicts) => verdicts.flat(),
  },
  {
    format: 'robot',
    suffix: '_adapter.py',
    execute: runRobot,
    verdictsOf: (verdicts) =>
      verdicts.map((each) => [each].flat().find((verdict) => verdict !== SKIP) ?? SKIP),
  },
];

function exportOf(name, format, options = []) {
  const folder = test.info().outputPath();
  const model = join(name === 'battery' ? 'src/examples' : SYSTEMS, `${name}.tell`);
  expect(telltale(['generate', model, ...options, '--format', format, '--out', folder]).stderr).toContain(
    'Wrote',
  );
  return folder;
}

function bound(subject, format, suffix) {
  const [name, ...options] = subject.split(' ');
  const folder = exportOf(name, format, options);
  for (const file of [name + suffix, 'simulation.ts']) copyFileSync(join(SYSTEMS, file), join(folder, file));
  return folder;
}

for (const { format, suffix, execute, verdictsOf } of TARGETS) {
  test.describe(format, () => {
    test.skip(
      format === 'robot' && !process.env.ROBOT,
      'ROBOT does not name the command of Robot Framework.',
    );

    for (const [subject, what, environment, expected] of CASES) {
      test(`judges ${what}`, () => {
        const { status, verdicts, output } = execute(bound(subject, format, suffix), environment);
        expect(verdicts, output).toEqual(verdictsOf(expected));
        expect(status !== 0).toBe(verdicts.includes(FAIL));
      });
    }

    test('with the bare skeleton, every test fails for want of a binding', () => {
      const { verdicts, output } = execute(exported(`${SYSTEMS}/meter.tell`, format));
      expect(verdicts).toEqual(Array(4).fill(FAIL));
      expect(output).toContain(`Bind setup in meter${suffix}.`);
    });
  });
}

test('the step definitions pass a strict type check', () => {
  for (const name of ['awkward', 'safe', 'depot']) bound(name, 'gherkin', '.adapter.ts');
  expectStrictTypes(test.info().outputPath(), '--types', 'node');
});

test('the procedure shows names as text, and its matrix leads to the tests', async ({ page }) => {
  await page.goto(pathToFileURL(join(exportOf('awkward', 'procedure'), 'awkward.procedure.html')).href);
  await expect(page.locator('#T1 h2')).toHaveText('T1: *** ${x}  <script>alert(1)</script>');
  await expect(page.locator('script, b')).toHaveCount(0);
  await page
    .getByRole('row', { name: /^R-2 Fired/ })
    .getByRole('link')
    .click();
  await expect(page.locator(':target h2')).toHaveText('T4: Fired');
});
