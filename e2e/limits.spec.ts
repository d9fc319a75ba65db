import { DEEPEST, IMPORTED, LIMIT_CASES } from '../src/jobs/testing/large-files.ts';
import { CLI, run, telltale, writeInto } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

/** One for each way that a refusal takes to the user. */
const REFUSED = ['large.tell', 'large.smv', 'large.json', 'large.xmile', 'large.mmd', 'large.dot'].map(
  (path) => LIMIT_CASES.find((each) => each.path === path && /^Nesting|^States/.test(each.what)),
);

const NEAR_AND_FAR = `frozen var wide: bool[400]\noutput n: 0..20000\ninit n == 0
  operation Up { requires n < 20000  do n := n + 1 }
  goal Near: n == 2\ngoal Far: n == 20000`;

const FACTORS = `frozen var a, b: 0..16777215\ninput go: bool
  goal Easy: go\ngoal Hard: a * b == 16777213 * 16777199`;

function folderWith(files) {
  writeInto(test.info().outputPath(), files);
  return test.info().outputPath();
}

test('the command line names the limit that a file passes', () => {
  const imports = LIMIT_CASES.find(({ what }) => what.startsWith('Imported'));
  const huge = { path: 'huge.tell', most: '15,000,000', beyond: () => ' '.repeat(15_000_001) };
  for (const { path, most, beyond } of [...REFUSED, imports, huge]) {
    const { status, stderr } = telltale(['check', path], folderWith({ ...IMPORTED, [path]: beyond() }));
    expect(stderr).toMatch(new RegExp(`^\\S+:\\d+:\\d+: .*limit of ${most} `));
    expect(status).toBe(2);
  }
});

test('the page names the limit that a file passes', async ({ page, workbench }) => {
  await workbench.open('input b: bool');
  for (const { path, most, beyond } of REFUSED) {
    await page
      .locator('input[type=file]')
      .first()
      .setInputFiles({ name: path, mimeType: 'text/plain', buffer: Buffer.from(beyond()) });
    const isEdited = /tell|smv/.test(path);
    if (isEdited) await page.getByRole('tab', { name: /^Problems/ }).click();
    // Two formats have the same limit, and the message about the last file is still there.
    const message = new RegExp(`${isEdited ? '' : `${path}:.*`}This passes the limit of ${most} `);
    await expect(page.getByText(message).first()).toBeVisible();
  }
});

test('the deepest .tell model fits the stack of a worker', async ({ page, workbench }) => {
  await workbench.open(DEEPEST['deep.tell']);
  await workbench.button('Generate').click();
  await expect(workbench.goals.filter({ hasText: 'Sum' })).toContainText('certain', { timeout: 90_000 });
  await expect(workbench.goals.filter({ hasText: 'Defines' })).toContainText('certain');
  await expect(workbench.goals.filter({ hasText: 'undecided' })).toHaveCount(0);
  await page.getByRole('tab', { name: /^Properties/ }).click();
  await workbench.button('Check').click();
  await expect(workbench.verdicts).toContainText([/Next.*holds/, /Branches.*holds/], { timeout: 90_000 });
});

test('the deepest SMV file fits the stack of a worker', async ({ page, workbench }) => {
  await workbench.open(DEEPEST['deep.smv'], 'deep.smv');
  await page.getByRole('tab', { name: /^Properties/ }).click();
  await workbench.button('Check').click();
  await expect(workbench.verdicts).toContainText(Array(7).fill(/holds/), { timeout: 90_000 });
});

test('a heap that fills up leaves the command line with the answers so far', () => {
  const args = ['--max-old-space-size=64', CLI, 'generate', 'far.tell', '--json'];
  const { status, stdout } = run(process.execPath, args, folderWith({ 'far.tell': NEAR_AND_FAR }));
  expect(JSON.parse(stdout).goals).toMatchObject([
    { status: 'covered' },
    { status: 'undecided', reason: 'The search ran out of memory.' },
  ]);
  expect(status).toBe(3);
});

test.describe('in a worker', () => {
  test.use({ serviceWorkers: 'block' });

  /** Puts a line before the code of each worker of the jobs that starts from now on. */
  function startWorkersWith(context, line) {
    return context.route(/jobs\.worker.*\.js$/, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `${line};\n${await response.text()}` });
    });
  }

  async function expectNextJobToWork(workbench) {
    await workbench.page
      .locator('input[type=file]')
      .first()
      .setInputFiles({
        name: 'next.tell',
        mimeType: 'text/plain',
        buffer: Buffer.from('input b: bool\ngoal Next: b'),
      });
    await expect(workbench.goals).toHaveText([/Next.*certain/]);
  }

  test('an allocation that fails gives undecided, and the next job works', async ({ context, workbench }) => {
    // Chromium itself refuses the size that this asks for.
    const greedy = 'new kind(args[0] > 2e6 ? 2 ** 33 : args[0])';
    await startWorkersWith(
      context,
      `Int32Array = new Proxy(Int32Array, { construct: (kind, args) => args.length > 1 ? new kind(...args) : ${greedy} })`,
    );
    await workbench.open(FACTORS);
    await workbench.button('Generate').click();
    await expect(workbench.button('Cancel')).toBeHidden({ timeout: 90_000 });
    await expect(workbench.goals).toHaveText([/Easy.*certain/, /Hard.*undecided/]);
    await workbench.goals.last().click();
    await expect(workbench.page.getByText('The search ran out of memory.').first()).toBeVisible();
    await expectNextJobToWork(workbench);
  });

  test('death leaves the answers so far, and the next job works', async ({ page, workbench }) => {
    await page.addInitScript(() => {
      window.workers = [];
      const construct = (kind, args) => window.workers[window.workers.push(new kind(...args)) - 1];
      window.Worker = new Proxy(Worker, { construct });
    });
    await workbench.open(FACTORS);
    await workbench.button('Generate').click();
    await expect(page.getByText('(1 of 2 answered)')).toBeVisible({ timeout: 90_000 });
    await page.evaluate(() => window.workers.at(-1).dispatchEvent(new Event('error')));
    await expect(page.getByText('It stopped early. What was still open is undecided.')).toBeVisible();
    await expect(workbench.goals).toHaveText([/Easy.*certain/, /Hard.*undecided/]);
    await expectNextJobToWork(workbench);
  });
});
