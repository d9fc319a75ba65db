import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './support/workbench.ts';

const canvasOf = (page) => page.getByRole('group', { name: 'Canvas', exact: true });
const selected = (page) => page.locator('.react-flow__node.selected');

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Goes down the open menu. */
async function pick(page, name) {
  const item = page.getByRole('menuitem', { name }).first();
  await expect(page.getByRole('menu').locator(':scope:focus-within')).toBeVisible();
  await expect(async () => {
    if (!(await item.evaluate((element) => element.matches(':focus')))) await press(page, 'ArrowDown');
    await expect(item).toBeFocused({ timeout: 500 });
  }).toPass({ intervals: [0] });
  await press(page, 'Enter');
}

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).include('.flow').analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
}

test('a machine is drawn, changed and looked at by keys alone', async ({ page, workbench }) => {
  await page.goto('/#new');
  await page.getByRole('tab', { name: 'New machine' }).focus();
  await press(page, 'Tab');
  await expect(canvasOf(page)).toBeFocused();
  for (const name of ['Off', 'On']) {
    await press(page, 'n');
    await expect(page.getByLabel('State name')).toBeFocused();
    await workbench.enter(name);
  }
  await press(page, 'Control+ArrowLeft', 'c');
  await pick(page, 'On');
  await expect(page.locator('.react-flow__edge.selected')).toHaveAccessibleName(/from Off to On/);
  await expect(canvasOf(page)).toBeFocused();

  await press(page, 'Control+ArrowRight', 'F2');
  await workbench.enter('Lit');
  await press(page, 'ArrowDown', 'Shift+ArrowDown');
  await expect(workbench.editor).toContainText('Machine.Lit at (460, 170)');
  await press(page, 'Shift+N');
  await workbench.enter('Dim');
  await press(page, 'Control+ArrowUp', 'f');
  await expect(workbench.state('Dim')).toBeHidden();
  await expectAccessible(page);
  await press(page, 'f', 'a', 'Delete');
  await expect(workbench.state('Dim')).toBeVisible();
  await expect(page.locator('.react-flow__edge')).toHaveCount(0);

  const width = async () => (await workbench.centreOf('Off')).width;
  await press(page, '0');
  await expect(workbench.state('Off')).toBeInViewport({ ratio: 0.99 });
  const fitted = await width();
  await press(page, '-');
  await expect.poll(width).toBeLessThan(fitted);

  await press(page, 'Tab', 'Enter', 'Tab', 'Shift+Enter');
  await expect(selected(page)).toHaveCount(2);
  await expect(workbench.state('Lit')).toBeFocused();
  await expectAccessible(page);
});

test('quantities are related by keys alone', async ({ page, workbench }) => {
  await workbench.openExample('bathtub');
  await canvasOf(page).focus();
  await press(page, 'Control+ArrowRight', 'c');
  await pick(page, 'inflow');
  await pick(page, /M−/);
  await expect(workbench.editor).toContainText('M-(amount, inflow)');
  await expect(canvasOf(page)).toBeFocused();
  await press(page, 'Escape', 'Control+ArrowRight', 'F2');
  await workbench.enter('level');
  await expect(workbench.variable('level')).toBeVisible();
  await expect(canvasOf(page)).toBeFocused();
  await expectAccessible(page);
});

test('causes are toggled and gates added by keys alone', async ({ page, workbench }) => {
  await workbench.open('input a: bool\noutput e: bool\nconstraint e == a\n');
  await expect(workbench.variable('a')).toContainText('F');
  await canvasOf(page).focus();
  await press(page, 'Control+ArrowRight', 'Enter');
  await expect(workbench.variable('e')).toContainText('T');
  await expectAccessible(page);
  await press(page, 'n');
  await pick(page, 'NOT gate');
  await expect(workbench.inspector.getByRole('textbox', { name: 'Name' })).toBeFocused();
  await workbench.enter('inverse');
  await expect(canvasOf(page)).toBeFocused();
  await press(page, 'c');
  await pick(page, /^e$/);
  await pick(page, 'needed too');
  await expect(workbench.editor).toContainText('e == (a && inverse)');
});

test('the connect menu says what it asks, and Enter takes the first other state', async ({
  page,
  workbench,
}) => {
  await workbench.open('machine M {\n  initial state A\n  state B, C\n}\n');
  await workbench.state('A').click();
  await press(page, 'c');
  await expect(page.getByRole('menu').getByText('Connect A to')).toBeVisible();
  await expect(page.getByRole('menuitem')).toHaveText(['B', 'C', 'A']);
  await expect(page.getByRole('menuitem', { name: 'B' })).toBeFocused();
  await press(page, 'Enter');
  await expect(workbench.editor).toContainText('A -> B');
});

test('a state that is given a long name stays in view', async ({ page, workbench }) => {
  await page.goto('/#new');
  await canvasOf(page).focus();
  for (const name of ['Idle', 'Brewing', 'Out of beans and out of water']) {
    await press(page, 'n');
    await expect(page.getByLabel('State name')).toBeFocused();
    await workbench.enter(name);
    await expect(workbench.state(name)).toBeInViewport({ ratio: 0.99 });
  }
});

test('a state that is added while several are selected is ready to be named', async ({ page, workbench }) => {
  await workbench.open('machine M {\n  initial state A\n  state B\n}\n');
  await workbench.state('A').click();
  await press(page, 'ControlOrMeta+A', 'n');
  await expect(page.getByLabel('State name')).toBeFocused();
  await workbench.enter('C');
  await expect(workbench.editor).toContainText('state B, C');
});
