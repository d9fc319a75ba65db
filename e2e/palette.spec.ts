import { expect, test } from './support/workbench.ts';

test('the palette opens models, finds names and runs jobs', async ({ page, workbench }) => {
  await page.goto('/');
  await expect(page.getByRole('region', { name: 'Examples' })).toBeVisible();
  await workbench.command('door key');
  await expect(workbench.state('Blocked')).toBeVisible();

  await workbench.editor.click();
  await workbench.command('blocked');
  await expect(workbench.inspector.getByRole('textbox', { name: 'Name', exact: true })).toHaveValue(
    'Blocked',
  );
  await workbench.command('dark');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await workbench.command('simul');
  await expect(workbench.moves).toBeVisible();

  await workbench.command('duplicate the model');
  await expect(page.getByLabel('Model name')).toHaveValue('keypad-copy');
  await workbench.command('delete the model');
  await expect(page.getByText('Bin: 1 model')).toBeVisible();
  await workbench.command('no such thing');
  await expect(page.getByText('Nothing has such a name.')).toBeVisible();
});

test('shortcuts work from inside the text, and are listed', async ({ page, workbench }) => {
  const tab = (name) => page.getByRole('tab', { name });
  await workbench.openExample('keypad');
  const text = await workbench.text();
  await workbench.editor.click();
  await page.keyboard.press('ControlOrMeta+Shift+Enter');
  await expect(tab('Properties')).toHaveAttribute('aria-selected', 'true');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(tab('Tests')).toHaveAttribute('aria-selected', 'true');
  await expect(workbench.button('Export')).toBeEnabled();
  await page.keyboard.press('ControlOrMeta+E');
  await expect(page.getByRole('dialog', { name: 'Export tests' })).toBeVisible();
  await page.keyboard.press('Escape');
  expect(await workbench.text()).toBe(text);

  await workbench.append('// ');
  await page.keyboard.press('?');
  for (let panes = 0; panes < 3; panes++) await page.keyboard.press('F6');
  await expect(tab('Tests')).toBeFocused();
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Shortcuts' })).toContainText('Ctrl+Shift+Enter');
  await page.keyboard.press('Escape');
  await expect(tab('Tests')).toBeFocused();
  expect(await workbench.text()).toBe(`${text}// ?`);

  await page.keyboard.press('ControlOrMeta+B');
  await expect(workbench.editor).not.toBeInViewport();
});

test('the palette adds what the inspector adds, ready to be named', async ({ page, workbench }) => {
  await workbench.open('// mine\n');
  for (const kind of ['goal', 'property', 'variable', 'event', 'operation']) {
    await workbench.command(`add ${kind}`);
    await expect(workbench.inspector.getByRole('heading')).toHaveText(kind, { ignoreCase: true });
    await expect(workbench.inspector.getByRole('textbox', { name: 'Name', exact: true })).toBeFocused();
  }
  await workbench.command('add a machine');
  await expect(page.getByRole('tab', { name: 'New machine' })).toHaveAttribute('aria-selected', 'true');
});
