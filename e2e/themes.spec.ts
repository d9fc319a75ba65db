import { expect, test } from './support/workbench.ts';

const SURFACE = { light: 'rgb(255, 255, 255)', dark: 'rgb(27, 31, 40)' };
const INK = { light: 'rgb(29, 36, 51)', dark: 'rgb(227, 231, 239)' };

async function expectTheme({ page, editor }, theme: 'light' | 'dark') {
  await expect(page.locator('html')).toHaveCSS('background-color', SURFACE[theme]);
  await expect(editor).toHaveCSS('background-color', SURFACE[theme]);
  await expect(page.locator('.react-flow__node text').first()).toHaveCSS('fill', INK[theme]);
}

async function choose(page, name: string) {
  await page.getByRole('button', { name: 'Theme' }).click();
  await page.getByRole('menuitemradio', { name }).click();
}

test('the page follows the system until a theme is chosen, and then has that one from its first paint', async ({
  page,
  context,
  workbench,
}) => {
  await workbench.openExample('toggle');
  await expectTheme(workbench, 'light');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectTheme(workbench, 'dark');
  await choose(page, 'Light');
  await expectTheme(workbench, 'light');

  const other = await context.newPage();
  await other.emulateMedia({ colorScheme: 'dark' });
  await other.route('**/assets/*.js', (route) => route.abort());
  await other.goto('/');
  await expect(other.locator('#root')).toBeEmpty();
  await expect(other.locator('html')).toHaveCSS('background-color', SURFACE.light);

  await other.unrouteAll();
  await other.reload();
  await choose(other, 'Follow the system');
  await expectTheme(workbench, 'dark');
});

test('a theme can be chosen where storage is blocked, and a saved picture is light all the same', async ({
  page,
  workbench,
}) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied.', 'SecurityError');
      },
    }),
  );
  await workbench.openExample('washer');
  await choose(page, 'Dark');
  await expectTheme(workbench, 'dark');

  await page.getByRole('button', { name: /picture/ }).click();
  const svg = String(
    (await workbench.download(() => page.getByRole('menuitem', { name: 'SVG' }).click())).bytes,
  );
  expect(svg).toMatch(new RegExp(`<rect class="paper"[^>]* fill="rgb\\(255, 255, 255\\)"`));
  expect(svg).toContain(`fill="${INK.light}">Idle<`);
  expect(svg).not.toContain('var(');
});
