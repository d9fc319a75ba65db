import { randomBytes } from 'node:crypto';
import { expect, test, Workbench } from './support/workbench.ts';

const file = (name, content) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });

/** Every page of a headless browser has the focus all the time. */
const comeBackTo = (page) => page.evaluate(() => dispatchEvent(new Event('focus')));

const pick = (page, ...files) => page.locator('input[type=file]').first().setInputFiles(files);
const expectStored = (page) => expect(page.getByText('Stored in this browser')).toBeVisible();

test('even a broken text survives a reload, and the example stays as it was', async ({ page, workbench }) => {
  await workbench.openExample('toggle');
  const original = await workbench.text();
  await workbench.append('machine ->');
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
  await other.append('// second');
  await expect(other.page.getByText('Stored in this browser')).toBeVisible();
  await workbench.append('// first');
  await expect(page.getByText('your changes are kept in a copy')).toBeVisible();
  await expect(page.getByLabel('Model name')).toHaveValue('model-copy');
  await expectStored(page);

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

test('a tab that the user comes back to takes up what another has changed', async ({
  page,
  context,
  workbench,
}) => {
  await workbench.open('// both\n');
  await expect(page).toHaveURL(/#model=/);
  const other = new Workbench(await context.newPage());
  await other.page.goto(page.url());
  await other.append('// second\n');
  await expect(other.page.getByText('Stored in this browser')).toBeVisible();

  await comeBackTo(page);
  await expect(page.getByText('is now up to date here')).toBeVisible();
  await workbench.append('// first');
  expect(await workbench.text()).toBe('// both\n// second\n// first');
  expect(page.url()).toBe(other.page.url());
});

test('a full store says so, keeps the last text that fitted, and is tried again', async ({
  page,
  context,
  workbench,
  server,
}) => {
  const devTools = await context.newCDPSession(page);
  const origin = new URL(server.address).origin;
  await devTools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 400_000 });
  await workbench.open('// fits\n');
  await expect(page.getByText('Stored in this browser')).toBeVisible();
  const noise = Array.from({ length: 1000 }, () => `// ${randomBytes(450).toString('base64')}\n`).join('');
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate((text) => navigator.clipboard.writeText(text), noise);
  await workbench.editor.click();
  await page.keyboard.press('ControlOrMeta+V');
  await expect(page.getByText('cannot store the model: its storage is full')).toBeVisible();

  const other = new Workbench(await context.newPage());
  await other.page.goto(page.url());
  expect(await other.text()).toBe('// fits\n');

  const waysOut = [
    () => page.locator('input[type=file]').first().setInputFiles(file('other.tell', '// other')),
    () => page.evaluate(() => (location.hash = '#example=toggle')),
    () => page.evaluate(() => (location.hash = '#share=1.AA')),
    () => page.close({ runBeforeUnload: true }),
  ];
  for (const leave of waysOut) {
    await Promise.all([page.waitForEvent('dialog').then((question) => question.dismiss()), leave()]);
  }
  expect(await workbench.text()).toBe(`// fits\n${noise}`);

  await devTools.send('Storage.overrideQuotaForOrigin', { origin });
  await comeBackTo(page);
  await expect(page.getByText('Stored in this browser')).toBeVisible();
});

test('what a field has not yet committed survives the back button', async ({ page, workbench }) => {
  await workbench.open('// mine');
  await page.getByLabel('Model name').fill('half-typed');
  await page.goBack();
  await expect(page.getByRole('link', { name: 'half-typed' })).toBeVisible();
});

const FIRST_FORMAT = {
  format: 1,
  id: 'old',
  revision: 3,
  savedAt: 0,
  path: 'old.tell',
  text: 'import "lib.tell"\ngoal G: x',
  imports: [
    { importer: 'old.tell', wanted: 'lib.tell', file: { path: 'lib.tell', text: 'output x: bool\ninit x' } },
  ],
};

/** As the first release did. Its connection stays open for as long as the page. */
async function storeInFirstLayout(page, record) {
  await page.goto('/icon.svg');
  await page.evaluate(async (stored) => {
    const opening = indexedDB.open('telltale', 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore('models', { keyPath: 'id' }).put(stored);
    await new Promise((resolve) => (opening.onsuccess = resolve));
    window.connection = opening.result;
  }, record);
}

test('a model of the first release opens whole, once that release has let go of it', async ({
  page,
  context,
  workbench,
}) => {
  const earlier = await context.newPage();
  await storeInFirstLayout(earlier, FIRST_FORMAT);
  await page.goto('/');
  await expect(page.getByText('a tab with an earlier Telltale is in the way')).toBeVisible();
  await earlier.close();
  const link = page.getByRole('link', { name: 'old', exact: true });
  await expect.poll(() => comeBackTo(page).then(() => link.count())).toBe(1);
  await link.click();
  await expect(workbench.goals).toHaveText([/G.*certain/]);
  expect(await workbench.text()).toBe(FIRST_FORMAT.text);
});

test('an import that is missing can be opened later', async ({ page, workbench }) => {
  await workbench.open(FIRST_FORMAT.text);
  await expect(page.getByText('This model imports ‘lib.tell’, which is missing.')).toBeVisible();
  await expect(page.getByText('Double-click to draw')).toBeHidden();
  const [picker] = await Promise.all([
    page.waitForEvent('filechooser'),
    workbench.button('Open the missing file').click(),
  ]);
  await picker.setFiles(file('lib.tell', 'output x: bool\ninit x'));
  await expect(page.getByText('The model now has its import of lib.tell')).toBeVisible();
  await expect(page.getByText('Stored in this browser')).toBeVisible();
  await page.reload();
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

/** Another tab, with the list of models. */
async function listBeside(page) {
  await expectStored(page);
  const other = new Workbench(await page.context().newPage());
  await other.page.goto('/');
  return other;
}

test('a model that another tab has deleted for good is stored again', async ({ page, workbench }) => {
  await workbench.open('// the last copy');
  const other = await listBeside(page);
  await other.button('Delete model').click();
  await other.page.getByText('Bin: 1 model').click();
  other.page.once('dialog', (dialog) => dialog.accept());
  await other.button('Empty the bin').click();
  await expect(other.page.getByText('Bin: 1 model')).toBeHidden();

  await comeBackTo(page);
  await expect(page.getByText('It is stored again')).toBeVisible();
  await expectStored(page);
  await page.reload();
  expect(await workbench.text()).toBe('// the last copy');
});

test('a model that another tab has put in the bin says so, and is restored', async ({ page, workbench }) => {
  await workbench.open('// mine');
  const other = await listBeside(page);
  for (const restore of [() => workbench.button('Restore').click(), () => workbench.append('!')]) {
    await comeBackTo(other.page);
    await other.button('Delete model').click();
    await expect(other.page.getByText('Bin: 1 model')).toBeVisible();
    await comeBackTo(page);
    await expect(page.getByText('In the bin', { exact: true })).toBeVisible();
    await restore();
    await expectStored(page);
  }
  await expect(page.getByText('is among your models again')).toBeVisible();
});

test('an outdated list renames and duplicates a model as it is now', async ({ page, workbench }) => {
  await workbench.open('// old\n');
  const other = await listBeside(page);
  await other.button('Rename model').click();
  await workbench.append('// new\n');
  await expectStored(page);
  await other.enter('renamed', other.page.getByLabel('New name'));
  const names = other.page.getByRole('region', { name: 'Your models' }).getByRole('heading', { level: 3 });
  await expect(names).toHaveText(['renamed']);

  await comeBackTo(page);
  await expect(page.getByLabel('Model name')).toHaveValue('renamed');
  await workbench.append('// newer');
  await expectStored(page);
  await other.button('Duplicate renamed').click();
  await other.page.getByRole('link', { name: 'renamed-copy' }).click();
  expect(await other.text()).toBe('// old\n// new\n// newer');
});

test('a reload asks first while a field has a text that is not stored', async ({ page, workbench }) => {
  async function stayOnReload() {
    const question = page.waitForEvent('dialog').then((dialog) => dialog.dismiss());
    await page.evaluate(() => void setTimeout(() => location.reload()));
    await question;
  }
  await workbench.open('machine M {\n  initial state A\n  state Taken\n}\n');
  await workbench.state('A').click();
  const name = workbench.inspector.getByRole('textbox', { name: 'Name', exact: true });
  await name.fill('Taken');
  await stayOnReload();
  await name.fill('Typed');
  await stayOnReload();
  await expectStored(page);
  await page.reload();
  await expect(workbench.state('Typed')).toBeVisible();
});

test('a changed import updates the open model, which keeps its history and its earlier version', async ({
  page,
  workbench,
}) => {
  await workbench.open(FIRST_FORMAT.text.replace('lib.tell', 'parts/lib.tell'));
  await workbench.append(' // typed');
  await pick(page, file('lib.tell', 'output x: bool\ninit x'));
  await expect(workbench.goals).toHaveText([/G.*certain/]);
  const changed = file('lib.tell', 'output x: bool\nconstraint !x');
  await pick(page, changed);
  await expect(page.getByText('import of lib.tell is updated')).toBeVisible();
  await expect(workbench.goals).toHaveText([/G.*unreachable/]);
  await workbench.button('Undo').click();
  expect(await workbench.text()).not.toContain('typed');

  await workbench.button('Earlier versions').click();
  await expect(page.getByText('It has another version of parts/lib.tell')).toBeVisible();
  await workbench.button('Restore').click();
  await expectStored(page);
  await page.reload();
  await expect(workbench.goals).toHaveText([/G.*certain/]);

  await pick(page, file('lib.tell', 'output x: bool\r\ninit x'));
  await expect(page.getByLabel('Model name')).toHaveValue('lib');
});
