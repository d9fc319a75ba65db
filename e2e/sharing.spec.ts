import { randomBytes } from 'node:crypto';
import { strFromU8, unzipSync } from 'fflate';
import { telltale, writeInto } from './support/processes.ts';
import { expect, test, Workbench } from './support/workbench.ts';

const FILES = {
  'models/top.tell': '// Grüße\nimport "../lib/a.tell"\ngoal G: a && b\n',
  'lib/a.tell': 'import "deep/a.tell"\noutput a: bool\ninit a\n',
  'lib/deep/a.tell': 'output b: bool\ninit b\n',
};

const expectSolved = (workbench) => expect(workbench.goals).toHaveText([/G.*certain/]);

test('a model and its imports travel by link and by archive, between the page and the command line', async ({
  page,
  browser,
  workbench,
  server,
}, { outputDir }) => {
  writeInto(outputDir, FILES);
  await page.goto(telltale(['share', 'models/top.tell', '--site', server.address], outputDir).stdout.trim());
  await expectSolved(workbench);

  await workbench.button('Share').click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.keyboard.press('Escape');
  const colleague = new Workbench(await browser.newPage({ serviceWorkers: 'block' }));
  await colleague.page.goto(link);
  await expectSolved(colleague);
  const { name, bytes } = await colleague.download(() => colleague.button('Save').click());
  await colleague.page.close();

  expect(name).toBe('top.zip');
  writeInto(outputDir, { [name]: bytes });
  expect(telltale(['generate', name], outputDir)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/G.*certain/),
  });
  const unpacked = unzipSync(bytes);
  expect(Object.values(unpacked).map((content) => strFromU8(content))).toEqual(Object.values(FILES));
  writeInto(`${outputDir}/unpacked`, unpacked);
  expect(telltale(['generate', 'unpacked/top/top.tell'], outputDir).status).toBe(0);

  expect(telltale(['share', 'models/top.tell', '--out', 'packed.zip'], outputDir).status).toBe(0);
  expect(telltale(['share', 'models/top.tell', '--out', 'packed.zip'], outputDir).stderr).toContain(
    'it exists',
  );
  await page.goto('/');
  await page.locator('input[type=file]').setInputFiles(`${outputDir}/packed.zip`);
  await expectSolved(workbench);
  expect(await workbench.text()).toBe(FILES['models/top.tell']);
});

test('a link that is pasted opens beside the work in hand, whatever its site', async ({
  page,
  context,
  workbench,
}) => {
  const link = telltale(['share', 'src/examples/crossing.smv', '--site', 'https://example.org/']).stdout;
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await workbench.open('// mine');
  await page.getByRole('link', { name: 'Models' }).click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), link);
  await page.keyboard.press('ControlOrMeta+V');
  await expect(page.getByLabel('Model name')).toHaveValue('crossing');

  await workbench.button('Share').click();
  await workbench.button('Copy the link').click();
  await expect(workbench.button('Copied')).toBeVisible();
  await expect(page.getByRole('textbox', { name: 'Link' })).toHaveValue(
    await page.evaluate(() => navigator.clipboard.readText()),
  );
  await page.goBack();
  await page.getByRole('link', { name: 'model', exact: true }).click();
  expect(await workbench.text()).toBe('// mine');
});

test('a link that is too long is not made, and one that was cut short says so', async ({ page, workbench }, {
  outputDir,
}) => {
  const text = Array.from({ length: 2000 }, () => `// ${randomBytes(45).toString('base64')}\n`).join('');
  await workbench.open(text);
  await workbench.button('Share').click();
  await expect(page.getByText(/too large to share.*the limit is 100,000/)).toBeVisible();
  writeInto(outputDir, { 'large.tell': text });
  const refused = telltale(['share', 'large.tell'], outputDir);
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining('the limit is 100,000')]);

  await page.goto(`/#${telltale(['share', 'src/examples/toggle.tell']).stdout.split('#')[1].slice(0, -9)}`);
  await expect(page.getByText('the link is damaged or was cut short')).toBeVisible();
});
