import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { runVitest, writeInto } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

const behavioursOf = (page) => page.getByRole('grid', { name: 'Behaviours' }).getByRole('row');
const plotOf = (page, name) => page.getByRole('img', { name: new RegExp(`^${name}: `) });

test('a bathtub that is drawn on the canvas has three behaviours', async ({ workbench, page }) => {
  const { inspector } = workbench;
  await page.goto('/#new');
  await workbench.button('Draw causes and effects instead').click();

  await workbench.drawQuantity('inflow', 90, 120, '0, TAP, inf');
  await inspector.getByLabel('Starts').selectOption({ label: 'at TAP' });
  await inspector.getByLabel('Changes').selectOption({ label: 'Never' });
  await workbench.drawQuantity('net', 290, 120, '-inf, 0, inf');
  await workbench.drawQuantity('outflow', 390, 300, '0, inf');
  await workbench.drawQuantity('amount', 490, 120, '0, FULL');
  await inspector.getByLabel('Starts').selectOption({ label: 'at 0' });
  await inspector.getByLabel('Role').selectOption({ label: 'Output' });

  await workbench.drawRelation('inflow', 'net', 'inflow adds to net');
  await workbench.drawRelation('outflow', 'net', 'outflow is taken from net');
  await workbench.drawRelation('net', 'amount', 'amount changes at the rate net');
  await workbench.drawRelation('amount', 'outflow', 'outflow rises exactly when amount does');
  await workbench.button('Add corresponding values').click();

  await workbench.button('Simulate').click();
  await expect(behavioursOf(page)).toHaveText([/quiescent/, /quiescent/, /exit/]);
  await behavioursOf(page).last().getByText('exit').click();
  await expect(plotOf(page, 'amount')).toHaveAccessibleName('amount: 0 ↑, 0..FULL ↑, FULL ↑');
  await page.getByRole('slider', { name: 'Step' }).fill('2');
  await expect(workbench.variable('amount')).toContainText('FULL ↑');
  expect(await workbench.text()).toContain(
    'constraint net == inflow - outflow\nconstraint rate(amount) == net\nconstraint M+(amount, outflow) through (0, 0)\n',
  );

  await workbench.variable('outflow').click();
  await page.keyboard.press('Delete');
  await expect(workbench.variable('outflow')).toBeHidden();
  expect(await workbench.text()).not.toContain('outflow');
});

test('NightDrain is green with a large battery and red with a small one', async ({ workbench, page }) => {
  await page.goto('/');
  await page.getByRole('region', { name: 'Examples' }).getByRole('link').first().click();
  await expect(workbench.goals.first()).toContainText('NightDrain');
  await expect(workbench.steps).toContainText([/day_time = night.*never battery_charge <= 5/, /for 10 h/]);

  await workbench.button('Export').click();
  const { bytes } = await workbench.download(() => workbench.button('Download the tests').click());
  const folder = test.info().outputPath();
  writeInto(folder, unzipSync(bytes));
  copyFileSync('e2e/systems/solar-tracker.adapter.ts', join(folder, 'solar-tracker.adapter.ts'));

  // The night takes 20 Wh, the covered day 28 Wh, and both together 48 Wh.
  expect(runVitest(folder, { CAPACITY_WH: '60' }).verdicts).toEqual(['passed', 'passed', 'passed']);
  expect(runVitest(folder, { CAPACITY_WH: '21.1' }).verdicts).toEqual(['passed', 'failed', 'failed']);
  const small = runVitest(folder, { CAPACITY_WH: '21' });
  expect(small.verdicts[0]).toBe('failed');
  expect(small.output).toContain('never battery_charge <= 5');
});

test('a verdict on a test is kept in the text', async ({ workbench, page }) => {
  await workbench.openExample('solar-tracker');
  await expect(workbench.steps.first()).toContainText('weather_condition = sunny, cover_condition = no');
  await workbench.button('Reject').click();
  await expect(workbench.steps.first()).not.toContainText('weather_condition = sunny, cover_condition = no');
  const offered = await workbench.steps.first().textContent();
  await workbench.button('Accept').click();
  await expect(page.getByText('certain, accepted, with a numeric witness')).toBeVisible();
  expect(await workbench.text()).toMatch(/rejected for NightDrain \{[^]*accepted for NightDrain \{/);

  await page.reload();
  await expect(workbench.steps.first()).toHaveText(offered);
  await page.getByLabel('Tests for each goal').selectOption('3');
  await expect(page.getByLabel('Test', { exact: true }).getByRole('option')).toHaveCount(3);
});

test('the refinement form makes an abstract test concrete, and names an entry that is out of order', async ({
  workbench,
  page,
}) => {
  const { inspector } = workbench;
  await workbench.open(
    'output level: quantity(LOW, HIGH) saturating\nconstraint rate(level) > 0\ninit level == LOW\ngoal Full: level == HIGH\n',
  );
  await workbench.button('Refine').click();
  await workbench.enter('10', inspector.getByLabel('LOW of level is'));
  await expect(inspector).toContainText('has no number for ‘HIGH’');
  await workbench.enter('2', inspector.getByLabel('HIGH of level is'));
  await expect(inspector).toContainText('This breaks the order of values');
  await workbench.enter('20', inspector.getByLabel('HIGH of level is'));
  await workbench.enter('l', inspector.getByLabel('Unit of level'));
  await workbench.enter('5 min', inspector.getByLabel('Changes within, for level'));
  await expect(workbench.steps).toContainText(['level = 10', 'level = 10..20', 'level = 20']);
  await expect(page.getByRole('tab', { name: 'Problems' })).toHaveText('Problems');
  expect(await workbench.text()).toContain('refine level in "l" { LOW = 10, HIGH = 20, within 5 min }');
});

test('the tree is filtered, compared, folded and shown as a graph', async ({ workbench, page }) => {
  await workbench.openExample('bathtub');
  await workbench.button('Simulate').click();
  await page.getByLabel('Filter by goal').selectOption('Overflow');
  await expect(behavioursOf(page)).toHaveText([/exit/]);
  await page.getByRole('radio', { name: 'Witness' }).click();
  await expect(page.getByRole('img', { name: 'amount in numbers' })).toBeVisible();

  await workbench.button('Compare other behaviours with this one').click();
  await page.getByLabel('Filter by goal').selectOption('');
  await behavioursOf(page).nth(1).getByText('quiescent').click();
  await expect(page.getByText('parts from the compared one at step 2')).toBeVisible();
  await expect(page.getByText('does not prove that a behaviour is spurious')).toBeVisible();

  await workbench.button('Fold what follows this state').click();
  await expect(behavioursOf(page)).toHaveCount(1);
  await workbench.button('Unfold').click();
  await expect(behavioursOf(page)).toHaveCount(3);
  await page.getByRole('radio', { name: 'Graph' }).click();
  await expect(page.getByText('5 states and 4 edges.')).toBeVisible();
});

test('a tree that is cut off can be expanded by hand', async ({ workbench, page }) => {
  await workbench.openExample('spring');
  await expect(behavioursOf(page)).toHaveText([/cycle to 0/]);
  await page.getByLabel('New landmarks').check();
  const limit = page.getByText(/cut off at \d+ states/);
  await expect(limit).toContainText('200 states', { timeout: 60_000 });
  await workbench.button('Expand').first().click();
  await expect(limit).toContainText('400 states', { timeout: 60_000 });
});

test('stepping by hand changes inputs and lets time pass, and the walk can be kept', async ({
  workbench,
  page,
}) => {
  const { moves } = workbench;
  await workbench.openExample('solar-tracker');
  await page.getByRole('tab', { name: 'Trace' }).click();
  await workbench.button('Step on from here').click();
  await moves.getByRole('button', { name: 'time passes' }).click();
  await expect(workbench.variable('battery_charge')).toContainText('medium ↓');
  await moves.getByLabel('power_consumption').selectOption('no');
  await expect(workbench.variable('battery_charge')).toContainText('medium ○');
  await moves.getByLabel('day_time').selectOption('day');
  await expect(workbench.variable('battery_charge')).toContainText('medium ↑');
  await expect(page.getByRole('grid', { name: 'Trace' }).locator('code')).toHaveText([
    'start',
    'interval',
    'inputs change',
  ]);
  await workbench.button('Keep as a test').click();
  await expect(workbench.goals.last()).toHaveText(/Walk.*3 states/);
});

test('a model that cannot start names the constraints at fault', async ({ workbench, page }) => {
  await workbench.open(
    'var a, b, c: quantity(0, inf)\nconstraint M+(a, b) through (0, 0)\nconstraint constant(c)\ninit a == 0\ninit b > 0\n',
  );
  const reason = page.locator('.results .reason');
  await expect(reason.getByRole('button')).toHaveCount(3);
  await expect(reason).not.toContainText('constant');
});

test('a table is drawn and filled in without syntax', async ({ workbench }) => {
  await workbench.open(
    'input sky: {clear, cloudy}\ninput night: bool\noutput light: {dim, bright}\nvar q: quantity(0, inf)\nconstraint constant(q)\ngoal G: light == bright\n',
  );
  await workbench.drawRelation('sky', 'light', 'a table gives light');
  await workbench.inspector.getByLabel('light in row 1').selectOption('bright');
  await workbench.drawRelation('night', 'light', 'a table gives light');
  await workbench.inspector.getByLabel('night in row 1').selectOption('false');
  await workbench.button('Add a row').click();
  expect(await workbench.text()).toContain(
    'table (sky, night, light) {\n  (clear, false, bright)\n  (cloudy, _, _)\n  (_, _, _)\n}',
  );
});
