import { telltale } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

const SHIPPING = 'src/examples/shipping.tell';

const valueOf = (workbench, name) => workbench.variable(name).locator('.value');
const edgeOf = (page, source, target) =>
  page.getByRole('group', { name: new RegExp(`^from ${source} to ${target}(,|$)`) });

async function clickEdge(page, source, target) {
  const { x, y } = await edgeOf(page, source, target)
    .locator('.line')
    .evaluate((line: SVGPathElement) => {
      const point = line.getPointAtLength(line.getTotalLength() / 2).matrixTransform(line.getScreenCTM());
      return { x: point.x, y: point.y };
    });
  await page.mouse.click(x, y);
}

test('values flow from a clicked cause, and from a column of the decision table', async ({
  page,
  workbench,
}) => {
  await workbench.openExample('shipping');
  const table = page.getByRole('table', { name: 'Decision table' });
  await expect(workbench.goals.filter({ hasText: 'member → free_delivery' })).toContainText('shown by');

  const rows = await table.locator('tbody tr').all();
  for (const number of [2, 5]) {
    await workbench.button(`Column ${number}`).click();
    for (const row of rows) {
      const expected = await row
        .getByRole('cell')
        .nth(number - 1)
        .textContent();
      await expect(valueOf(workbench, await row.getByRole('rowheader').textContent())).toHaveText(expected);
    }
  }

  async function set(values) {
    for (const [name, value] of Object.entries(values)) {
      if ((await valueOf(workbench, name).textContent()) !== value) await workbench.variable(name).click();
      await expect(valueOf(workbench, name)).toHaveText(String(value));
    }
  }
  await set({ domestic: 'T', abroad: 'F', pickup: 'F', member: 'T', premium: 'T', hazardous: 'F' });
  await expect(valueOf(workbench, 'free_delivery')).toHaveText('T');
  await expect(edgeOf(page, 'pickup', 'refused')).toHaveClass(/active/);
  await set({ hazardous: 'T' });
  await expect(valueOf(workbench, 'free_delivery')).toHaveText('F');
  const alert = page.locator('.flow').getByRole('alert');
  await expect(alert).toHaveCount(0);
  await set({ member: 'F' });
  await expect(alert).toContainText('premium -> member');

  await workbench.button('Export').click();
  await expect(page.getByRole('dialog')).toContainText('Column 1');
});

test('a graph is drawn without syntax', async ({ page, workbench }) => {
  await page.goto('/#new');
  await workbench.button('Draw a Boolean graph instead').click();
  async function add(kind, name, x, y) {
    await page.locator('.react-flow__pane').dblclick({ position: { x, y } });
    await page.getByRole('menuitem', { name: kind }).click();
    await expect(workbench.inspector.getByRole('textbox', { name: 'Name' })).toBeFocused();
    await workbench.enter(name);
    await expect(workbench.variable(name)).toBeVisible();
  }
  async function connect(source, target, choice?) {
    await workbench.connect(source, target);
    if (choice) await page.getByRole('menuitem', { name: choice }).click();
  }
  const bar = page.getByRole('toolbar', { name: 'Selection' });

  await add('Cause', 'known', 200, 120);
  await add('Cause', 'guest', 200, 240);
  await add('Cause', 'locked', 200, 380);
  await add('AND gate', 'valid', 380, 170);
  await add('Effect', 'admit', 570, 170);
  await add('Effect', 'alarm', 570, 380);
  await connect('known', 'valid');
  await connect('guest', 'valid');
  await connect('valid', 'admit');
  await connect('locked', 'alarm');
  await connect('guest', 'alarm', /needed too/);
  await clickEdge(page, 'guest', 'alarm');
  await bar.getByRole('button', { name: 'Negate' }).click();
  await workbench.variable('valid').click();
  await bar.getByRole('radio', { name: 'OR', exact: true }).click();
  await connect('alarm', 'admit', /Masks/);
  await connect('known', 'guest', /Exclusive/);
  await expect(page.getByRole('group', { name: 'constraint E' })).toBeVisible();
  await connect('locked', 'known', /Requires/);
  await connect('admit', 'valid');
  await expect(page.getByText('That would close a loop.')).toBeVisible();

  const constraints = async () => (await workbench.text()).match(/(?<=^constraint ).*/gm);
  const drawn = [
    'valid == (known || guest)',
    'admit == (alarm ? false : valid)',
    'alarm == (locked && !guest)',
    'count(known, guest) <= 1',
    'locked -> known',
  ];
  expect(await constraints()).toEqual(drawn);
  await workbench.goals.filter({ hasText: 'guest → alarm' }).click();
  const pair = page.getByRole('complementary', { name: 'The chosen pair' });
  await expect(pair).toContainText('infeasible');
  await expect(pair).toContainText('locked -> known');

  await clickEdge(page, 'alarm', 'admit');
  await page.keyboard.press('Delete');
  await workbench.variable('guest').click();
  await page.keyboard.press('Delete');
  expect(await constraints()).toEqual([
    'valid == known',
    'admit == valid',
    'alarm == locked',
    'locked -> known',
  ]);
  await page.keyboard.press('ControlOrMeta+Z');
  await page.keyboard.press('ControlOrMeta+Z');
  expect(await constraints()).toEqual(drawn);
});

test('a model that is no Boolean graph is told so', async ({ page, workbench }) => {
  await workbench.openExample('keypad');
  await page.getByLabel('Coverage').selectOption('causes');
  await expect(page.getByText('This model is no Boolean cause-effect graph')).toBeVisible();

  const { status, stderr } = telltale(['generate', 'src/examples/keypad.tell', '--cover', 'causes']);
  expect(status).toBe(2);
  expect(stderr).toMatch(/keypad.tell:\d+:\d+: This model is no Boolean cause-effect graph: it takes steps/);
});

test('the command line prints the decision table, and its columns as a suite', () => {
  const { stdout } = telltale(['generate', SHIPPING, '--cover', 'causes']);
  const { tests } = JSON.parse(telltale(['generate', SHIPPING, '--cover', 'causes', '--json']).stdout);
  const rowOf = (name) => new RegExp(`^  ${name} +(.*)`, 'm').exec(stdout)[1].split(/ +/);
  const letters = (values) => values.map((value) => (value ? 'T' : 'F'));
  expect(rowOf('member')).toEqual(letters(tests.map(({ steps }) => steps[0].set.member)));
  expect(rowOf('refused')).toEqual(letters(tests.map(({ steps }) => steps[0].expect.refused)));
  expect(stdout).toMatch(/abroad → customs_form: shown by \d+ and \d+, with (domestic|pickup)/);
});
