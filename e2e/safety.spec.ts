import { readFileSync } from 'node:fs';
import { runVitest, telltale, writeInto } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

const TANK = `output level: 0..5
init level == 0
operation Fill { requires level < 2 do level := level + 1 }
hazard Spills: level == 3
`;

const ADAPTER = `import { Contract } from './tank.contract.js';
export class Adapter extends Contract {
  level = 0;
  setup() {}
  readLevel() { return this.level; }
  fill() {
    if (this.level < 2 || process.env.GUARD === 'lacks') this.level += 1;
    else if (process.env.GUARD === 'throws') throw new Error('The tank is full.');
  }
}`;

test('a hazard that cannot happen offers its safety tests with one click', async ({ page, workbench }) => {
  await workbench.open(readFileSync('src/examples/battery.tell', 'utf8'));
  await workbench.goals.filter({ hasText: 'ClosedOnFault' }).click();
  await workbench.button('Make safety tests').click();
  await expect(page.getByText('6 barriers and 4 safety tests')).toBeVisible();

  await workbench.goals.filter({ hasText: /^‘-> Tripped’ in Pack.trip/ }).click();
  await expect(workbench.steps.first()).toContainText('never contactor && code in');
  await workbench.steps.last().click();
  await expect(workbench.currentState).toHaveText('Tripped');
  await page.getByRole('button', { name: /^line \d+\s*-> Tripped/ }).click();
  await expect(workbench.editor.locator('.view-line', { hasText: 'trip:' })).toBeVisible();

  await workbench.goals.filter({ hasText: /^ClosedOnFault/ }).click();
  await workbench.button('Remove the safety tests').click();
  await expect(workbench.goals).toHaveCount(4);
});

test('the page covers hazards with quantities', async ({ page, workbench }) => {
  await workbench.openExample('thermostat');
  await page.getByLabel('Coverage').selectOption({ label: 'Cover every hazard' });
  await workbench.goals.filter({ hasText: 'Heater.stop is taken' }).click();
  await expect(workbench.steps.first()).toContainText('never temperature >= 30');
});

test('safety tests are exported from the page like any other', async ({ page, workbench }) => {
  await workbench.open(TANK);
  await workbench.button('Make safety tests').click();
  await workbench.goals.filter({ hasText: 'level < 2' }).click();
  await expect(workbench.steps.last()).toContainText('may be refused');
  await workbench.button('Export').click();
  await expect(page.getByRole('dialog')).toContainText('Spills: ‘level < 2’ in Fill');
});

test('an exported safety test passes whether the system throws or ignores the call, and fails without the guard', () => {
  const folder = test.info().outputPath();
  writeInto(folder, { 'tank.tell': TANK });
  const { status } = telltale(
    ['generate', 'tank.tell', '--cover', 'hazards', '--format', 'vitest', '--out', '.'],
    folder,
  );
  expect(status).toBe(0);
  writeInto(folder, { 'tank.adapter.ts': ADAPTER });
  const verdicts = ['throws', 'ignores', 'lacks'].flatMap((GUARD) => runVitest(folder, { GUARD }).verdicts);
  expect(verdicts).toEqual(['passed', 'passed', 'failed']);
});

test('the exit status says whether the news is good', () => {
  const folder = test.info().outputPath();
  const models = {
    'good.tell': `${TANK}input a, b: bool\nconstraint !(a && b)\nhazard Both: a && b`,
    'bad.tell': `${TANK}hazard Wet: level == 1`,
    'none.tell': TANK.replace('hazard', 'goal'),
    'open.tell': TANK.replace('level < 2', 'level < 2 && level <= 1 && level != 2 && 2 > level'),
  };
  writeInto(folder, models);
  const statuses = Object.keys(models).map(
    (name) => telltale(['generate', name, '--cover', 'hazards'], folder).status,
  );
  expect(statuses).toEqual([0, 1, 2, 3]);
});
