import { expect, test } from './support/workbench.ts';

const LAMP = `// Whether it shines.
output lit: bool
event Press
machine Lamp {
  initial state Off
  state On
  Off -> On on Press
}
constraint lit == (Lamp == On)
goal Lit: lit
`;

test.beforeEach(({ workbench }) => workbench.open(LAMP));

async function typeAtEnd({ editor, page }, text) {
  await editor.click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type(text);
}

test('names are coloured by what they are', async ({ workbench }) => {
  const line = workbench.editor.locator('.view-line', { hasText: /Off\s->/ });
  await expect(line.getByText('Press')).toHaveCSS('color', 'rgb(116, 66, 200)');
  await expect(line.getByText('on', { exact: true })).toHaveCSS('color', 'rgb(47, 95, 208)');
});

test('an error is marked as it is typed, makes the results stale, and can be fixed with a click', async ({
  page,
  workbench,
}) => {
  await expect(workbench.goals).toHaveCount(1);
  await typeAtEnd(workbench, 'goal Dark: Lmap == Off ');
  await expect(workbench.editor.locator('.squiggly-error')).toHaveCount(1);
  await expect(page.getByRole('status')).toContainText(['Stale']);
  await expect(workbench.button('Export')).toBeDisabled();

  await page.getByRole('tab', { name: 'Problems' }).click();
  await expect(page.getByRole('listitem')).toContainText('Did you mean ‘Lamp’?');
  await workbench.button('Change to Lamp').click();
  await page.getByRole('tab', { name: 'Tests' }).click();
  await expect(workbench.goals).toHaveText([/Lit/, /Dark.*0 calls/]);
});

test('completion offers the names of the model', async ({ page, workbench }) => {
  await typeAtEnd(workbench, 'goal Pressed: called(Pr');
  await expect(page.locator('.suggest-widget .monaco-list-row')).toHaveText([/Press/]);
  await page.keyboard.press('Tab');
  expect(await workbench.text()).toMatch(/called\(Press\)$/);
});

test('hover shows the declaration, and go to definition leads there', async ({ page, workbench }) => {
  const { x, y } = await workbench.wordAt('lit', 'goal');
  await page.mouse.move(x - 2, y);
  await page.mouse.move(x, y);
  await expect(page.locator('.monaco-hover').filter({ hasText: 'Whether it shines.' })).toContainText(
    /output\slit:\sbool/,
  );
  await page.mouse.click(x, y);
  await page.keyboard.press('F12');
  await expect(workbench.editor.locator('.active-line-number')).toHaveText('2');
});

test('rename changes every use, and the canvas keeps the state in its place', async ({ page, workbench }) => {
  const before = await workbench.centreOf('On');
  await workbench.clickWord('On', 'constraint');
  await page.keyboard.press('F2');
  await expect(page.locator('.rename-input')).toBeFocused();
  await workbench.enter('Up');
  await expect(workbench.state('Up')).toBeVisible();
  expect(await workbench.centreOf('Up')).toEqual(before);
  expect(await workbench.text()).toBe(LAMP.replace(/\bOn\b/g, 'Up'));
});

test('format tidies the text', async ({ workbench }) => {
  await typeAtEnd(workbench, 'goal   Dark :! lit ');
  await workbench.button('Format the text').click();
  await expect.poll(() => workbench.text()).toBe(`${LAMP}goal Dark: !lit\n`);
});

test('while the text is broken, the canvas keeps the last good picture and refuses to change it', async ({
  page,
  workbench,
}) => {
  await workbench.clickWord('state', /state\sOn/);
  await page.keyboard.type('(');
  await expect(page.getByText('this is the last good picture')).toBeVisible();
  await expect(workbench.state('On')).toBeVisible();
  const broken = await workbench.text();
  await workbench.button('Add a state').click();
  await expect(page.getByText('Mend the text first')).toBeVisible();
  expect(await workbench.text()).toBe(broken);
});

test('typing and drawing share one history', async ({ page, workbench }) => {
  await workbench.drag(await workbench.centreOf('On'), { x: 600, y: 480 });
  const dragged = await workbench.text();
  expect(dragged).toContain('Lamp.On at');
  await typeAtEnd(workbench, '// typed');
  await workbench.state('Off').click();
  await page.keyboard.press('Delete');
  await expect(workbench.state('Off')).toHaveCount(0);

  await workbench.editor.click();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(workbench.state('Off')).toBeVisible();
  expect(await workbench.text()).toBe(`${dragged}// typed`);
  while (await workbench.button('Undo').isEnabled()) await page.keyboard.press('ControlOrMeta+Z');
  expect(await workbench.text()).toBe(LAMP);
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  expect(await workbench.text()).toBe(dragged);
});

test('selecting on one side reveals it on the other', async ({ page, workbench }) => {
  await workbench.clickWord('Press', /Off\s->/);
  await expect(page.locator('.edge-label.selected')).toHaveText('Press');
  await expect(workbench.inspector.getByLabel('Event', { exact: true })).toHaveValue('Press');
  await workbench.state('On').click();
  const [mark, word] = [
    await workbench.editor.locator('.selected-text').boundingBox(),
    await workbench.wordAt('On', /state\sOn/),
  ];
  expect(Math.hypot(mark.x + mark.width / 2 - word.x, mark.y + mark.height / 2 - word.y)).toBeLessThan(4);
});
