import { expect, test, Workbench } from './support/workbench.ts';

const file = (name, content) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });

async function append(workbench, text) {
  await workbench.editor.click();
  await workbench.page.keyboard.press('ControlOrMeta+End');
  await workbench.page.keyboard.insertText(text);
}

test('even a broken text survives a reload, and the example stays as it was', async ({ page, workbench }) => {
  await workbench.openExample('toggle');
  const original = await workbench.text();
  await append(workbench, 'machine ->');
  await expect(page.getByText('Stored in this browser')).toBeVisible();
  await page.reload();
  expect(await workbench.text()).toBe(`${original}machine ->`);

  await page.getByRole('link', { name: 'Models' }).click();
  await expect(
    page.getByRole('region', { name: 'Your models' }).getByRole('heading', { level: 3 }),
  ).toHaveText(['toggle']);
  await workbench.openExample('toggle');
  expect(await workbench.text()).toBe(original);
});

test('the same model in two tabs loses the changes of neither', async ({ page, context, workbench }) => {
  await workbench.open('// both\n');
  await expect(page).toHaveURL(/#model=/);
  const other = new Workbench(await context.newPage());
  await other.page.goto(page.url());
  await append(other, '// second');
  await expect(other.page.getByText('Stored in this browser')).toBeVisible();
  await append(workbench, '// first');
  await expect(page.getByText('your changes are kept in a copy')).toBeVisible();

  await Promise.all([page.reload(), other.page.reload()]);
  expect([await workbench.text(), await other.text()]).toEqual(['// both\n// first', '// both\n// second']);
});

test('a browser that cannot store says so, and the model can still be saved', async ({ page, workbench }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Storage is off', 'SecurityError');
    };
  });
  await workbench.open('// precious');
  await expect(page.getByText('Not stored: save it as a file')).toBeVisible();
  page.once('dialog', (dialog) => dialog.dismiss());
  await page.getByRole('link', { name: 'Models' }).click();
  expect(await workbench.text()).toBe('// precious');
});

test('a model stored in format 1 opens whole', async ({ page, workbench }) => {
  await page.goto('/');
  await expect(page.getByRole('region', { name: 'Examples' })).toBeVisible();
  const imports = [
    { importer: 'old.tell', wanted: 'lib.tell', file: { path: 'lib.tell', text: 'output x: bool\ninit x' } },
  ];
  const record = {
    format: 1,
    id: 'old',
    revision: 3,
    savedAt: 0,
    path: 'old.tell',
    text: 'import "lib.tell"\ngoal G: x',
    imports,
  };
  await page.evaluate(async (stored) => {
    const settled = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await settled(indexedDB.open('telltale'));
    await settled(database.transaction('models', 'readwrite').objectStore('models').put(stored));
  }, record);
  await page.goto('/#model=old');
  await expect(workbench.goals).toHaveText([/G.*certain/]);
});

test('files that are opened together import each other, whatever their line ends', async ({
  page,
  workbench,
}) => {
  await page.goto('/');
  const files = [
    file('lib.tell', '\uFEFFoutput x: bool\r\ninit x\r\n'),
    file('top.tell', 'import "parts/lib.tell"\r\ngoal G: x'),
  ];
  await page.locator('input[type=file]').setInputFiles(files);
  await expect(page.getByLabel('Model name')).toHaveValue('top');
  await expect(workbench.goals).toHaveText([/G.*certain/]);
});

test('a file that is not text is refused, and the open model stays', async ({ page, workbench }) => {
  await workbench.open('// mine');
  await page.locator('input[type=file]').setInputFiles(file('photo.tell', [0xff, 0xd8, 0xff]));
  await expect(page.getByText('photo.tell cannot be read: it is not UTF-8 text')).toBeVisible();
  expect(await workbench.text()).toBe('// mine');
});
