import { expect, test } from './support/workbench.ts';

const namesIn = (page) =>
  page.getByRole('region', { name: 'Your models' }).getByRole('heading', { level: 3 });

test('models are renamed, duplicated, deleted and brought back', async ({ page, workbench }) => {
  await workbench.open('// pump', 'pump.tell');
  await page.getByRole('link', { name: 'Models' }).click();
  await workbench.button('Rename pump').focus();
  await page.keyboard.press('Enter');
  await workbench.enter('<b>valve');
  await expect(workbench.button('Rename <b>valve')).toBeFocused();
  await workbench.button('Duplicate <b>valve').click();
  await expect(namesIn(page)).toHaveText(['<b>valve-copy', '<b>valve']);

  await workbench.button('Delete <b>valve').click();
  await expect(namesIn(page)).toHaveText(['<b>valve-copy']);
  await workbench.button('Undo').click();
  await expect(namesIn(page)).toHaveCount(2);

  await workbench.button('Delete <b>valve').click();
  await workbench.button('Delete <b>valve-copy').click();
  await expect(page.getByText('Bin: 2 models')).toBeVisible();
  await page.reload();
  await page.getByText('Bin: 2 models').click();
  await workbench.button('Restore <b>valve-copy').click();
  await expect(page.getByText('Bin: 1 model')).toBeVisible();
  page.once('dialog', (question) => question.accept());
  await workbench.button('Empty the bin').click();
  await expect(page.getByText('Bin:')).toBeHidden();
  await page.getByRole('link', { name: '<b>valve-copy' }).click();
  expect(await workbench.text()).toBe('// pump');
});

test('earlier versions outlast a reload, and restoring one loses nothing', async ({ page, workbench }) => {
  const stored = () => expect(page.getByText('Stored in this browser')).toBeVisible();
  // Playwright's own clock breaks the text editor's use of `performance`.
  const setTime = (time) => page.evaluate((now) => void (Date.now = () => now), Date.parse(time));
  await page.addInitScript(() => void (Date.now = () => Date.parse('2030-01-01T10:00:30Z')));
  await workbench.open('// as opened\n');
  await workbench.button('Earlier versions').click();
  await expect(page.getByText('There is no earlier version yet')).toBeVisible();
  await page.keyboard.press('Escape');

  await workbench.append('// soon\n');
  await stored();
  await workbench.append('// sooner than a version is due\n');
  await stored();
  await setTime('2030-01-01T10:06:00Z');
  await workbench.append('// later\n');
  await stored();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.insertText('// oops');
  await stored();
  await page.reload();

  const versions = page.getByRole('radio');
  await workbench.button('Earlier versions').click();
  await expect(versions).toHaveText([/4 lines/, /3 lines/, /1 line/]);
  await versions.last().click();
  await expect(page.locator('mark')).toHaveText('// as opened');
  await workbench.button('Restore').click();
  expect(await workbench.text()).toBe('// as opened\n');

  const address = page.url();
  await workbench.button('Earlier versions').click();
  await expect(versions).toHaveCount(4);
  await workbench.button('Open as a copy').click();
  await expect(page.getByLabel('Model name')).toHaveValue('model-copy');
  expect(await workbench.text()).toBe('// oops');
  await page.goto(address);
  await expect(page.getByLabel('Model name')).toHaveValue('model');
  expect(await workbench.text()).toBe('// as opened\n');
});

test('a model cannot take the name of its import', async ({ page, workbench }) => {
  await workbench.openExample('solar-tracker');
  await workbench.enter('sky', page.getByLabel('Model name'));
  await expect(page.getByText('One of its imports has that name.')).toBeVisible();
});

test('of two files that are opened one after the other, the later stays open', async ({
  page,
  workbench,
}) => {
  await workbench.open('input b: bool');
  await page.evaluate(() => {
    const released = new Promise((resolve) => (window.release = resolve));
    File.prototype.arrayBuffer = async function () {
      if (this.name === 'slow.tell') await released;
      return Blob.prototype.arrayBuffer.call(this);
    };
  });
  for (const name of ['slow', 'quick']) {
    await page
      .locator('input[type=file]')
      .first()
      .setInputFiles({
        name: `${name}.tell`,
        mimeType: 'text/plain',
        buffer: Buffer.from(`input ${name}: bool`),
      });
  }
  await page.evaluate(() => void setTimeout(() => window.release(), 500));
  await expect(workbench.editor).toContainText('quick');
  await page.getByRole('link', { name: 'Models' }).click();
  await expect(namesIn(page)).toHaveText(['quick', 'slow', 'model']);
});
