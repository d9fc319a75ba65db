import { readFileSync } from 'node:fs';
import { pipeline } from './bench/models.ts';
import { expect, test } from './support/workbench.ts';

test('every example in the gallery has a picture, and opens with its results', async ({
  page,
  workbench,
}) => {
  await page.goto('/');
  const cards = page.getByRole('region', { name: 'Examples' }).getByRole('link');
  await expect(cards.locator('svg')).toHaveCount(26);
  // The search that starts by itself may be cut short on a slow machine.
  await page.addLocatorHandler(workbench.button('Search without a time limit'), (button) => button.click());
  for (const card of await cards.all()) {
    // These two are about outcomes that cannot be seen or are left open, and get a warning for it.
    const hasWarnings = /Dosing pump|Faulty adder/.test(await card.textContent());
    await card.click();
    await expect(
      workbench.steps.or(workbench.verdicts).or(page.locator('.plots figure, .decisions table')).first(),
    ).toBeVisible();
    await expect(page.getByRole('tab', { name: hasWarnings ? /^Problems \d/ : /^Problems$/ })).toBeVisible();
    await page.goBack();
  }
});

test('the scrubber, the canvas, the table and the waveform stay in step', async ({ page, workbench }) => {
  await workbench.openExample('keypad');
  await workbench.goals.filter({ hasText: 'OpenAfterBlock' }).click();
  await page.getByRole('slider', { name: 'Step' }).fill('3');
  await expect(workbench.currentState).toHaveText('Blocked');
  await expect(page.locator('.edge-label.active')).toContainText('block');

  await page.getByRole('tab', { name: 'Trace' }).click();
  await expect(page.getByRole('row', { selected: true }).locator('mark')).toHaveText(['Blocked', 'true']);
  await page.getByRole('radio', { name: 'Waveform' }).click();
  await page.locator('.waveform .column', { hasText: 'MasterKey' }).click();
  await expect(workbench.currentState).toHaveText('Locked');
  await workbench.button('Play').click();
  await expect(workbench.currentState).toHaveText('Open');
});

test('an unreachable goal links to its causes', async ({ page, workbench }) => {
  await workbench.openExample('keypad');
  await workbench.goals.filter({ hasText: 'OpenAndAlarmed' }).click();
  await page.getByRole('button', { name: 'constraint alarm' }).click();
  await expect(workbench.editor.locator('.active-line-number')).toHaveText('25');
});

test('a walk with inputs goes on from a test, and is kept as one', async ({ workbench, page }) => {
  await workbench.openExample('lift');
  await workbench.steps.nth(5).click();
  await page.getByRole('tab', { name: 'Trace' }).click();
  await workbench.button('Step on from here').click();
  await expect(workbench.moves).toContainText('→ Closed');
  await workbench.moves.getByLabel('hold_button').click();
  await expect(workbench.moves).toContainText('→ Opening');
  await workbench.moves.getByRole('button', { name: 'tick' }).click();
  await expect(workbench.currentState).toHaveText('Opening');

  await workbench.button('Keep as a test').click();
  await expect(workbench.goals.last()).toHaveText(/Walk.*certain, 6 calls/);
  expect(await workbench.text()).toContain(
    'call tick given !blocked set hold_button := true expect motor == closing',
  );
});

test('an error in the model shows the steps that lead to it', async ({ page, workbench }) => {
  await workbench.open('output n: 0..2\ninit n == 0\noperation Up { do n := n + 1 }');
  await expect(page.getByText('‘Up’ is permitted when n is 2, but has no outcome')).toBeVisible();
  await workbench.button('Show the steps that lead there').click();
  await expect(page.getByRole('grid', { name: 'Trace' }).locator('mark')).toHaveText(['1', '2']);
});

test('a long search shows progress and partial results, leaves the page alive, and stops on Cancel', async ({
  page,
  workbench,
}) => {
  await workbench.open(pipeline(200).replace('goal', 'goal Started: s0.Cell == Busy\ngoal'));
  await expect(workbench.editor).toBeVisible();
  await workbench.button('Generate').click();
  await expect(page.locator('.results .status')).toContainText(
    /Searching for Delivered, \d+ steps deep \(1 of 2 answered\)/,
  );
  await expect(workbench.goals).toHaveText([/Started.*certain/, /Delivered.*undecided/]);
  await workbench.button('Simulate').click();
  await expect(workbench.moves.getByRole('button', { name: 'tick' })).toBeVisible();

  await workbench.button('Cancel').click();
  await expect(page.locator('.results .status')).toContainText(
    'Cancelled. What was still open is undecided.',
  );
});

test('no label of an automatic layout lies on another or on a state', async ({ page, workbench }) => {
  for (const [name, machine] of [
    ['timing-link', 'Switch'],
    ['timing-link', 'Restore'],
    ['ring', 'Ring'],
    ['keypad', 'Door'],
    ['lift', 'Door'],
  ]) {
    await workbench.open(
      readFileSync(`src/examples/${name}.tell`, 'utf8').replace(/layout \{[^]*/, ''),
      `${name}.tell`,
    );
    await page.getByRole('tab', { name: machine }).click();
    await expect(page.locator('.edge-label').first()).toBeVisible();
    const boxes = await page
      .locator('.edge-label, .react-flow__node')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const overlaps = (a, b) =>
      a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    expect(
      boxes.filter((a) => boxes.some((b) => overlaps(a, b))),
      machine,
    ).toEqual([]);
  }
});

test('a diagram saves as SVG and PNG, and a name stays text', async ({ page, workbench }) => {
  await workbench.open('machine M { initial state `<img src=x>` }');
  await expect(workbench.state('<img src=x>')).toBeVisible();
  async function saved(format) {
    await workbench.button('Save as a picture').click();
    return (await workbench.download(() => page.getByRole('menuitem', { name: format }).click())).bytes;
  }
  expect(String(await saved('SVG'))).toMatch(/^<svg xmlns=.*>&lt;img src=x&gt;<\/text>/);
  expect((await saved('PNG')).toString('latin1', 1, 4)).toBe('PNG');
});
