import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { runVitest, telltale, writeInto } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

const TIMING_LINK = readFileSync('src/examples/timing-link.tell', 'utf8');

/** The first fails only after 2^12 steps, which takes more than the first turn of any engine. */
const SLOW_COUNTER = `MODULE main
VAR n : word[16];
ASSIGN init(n) := 0ud16_0; next(n) := n + 0ud16_1;
INVARSPEC NAME Low := n < 0ud16_4096
LTLSPEC NAME Wraps := G F n = 0ud16_0`;

test('timing-link goes from a failing property, through its correction, to a mapped script that runs', async ({
  page,
  workbench,
}, info) => {
  await workbench.open(TIMING_LINK.replace(/^map source.*$/m, ''), 'timing-link.tell');
  const staysOnA = workbench.verdicts.filter({ hasText: 'StaysOnA' });

  await test.step('see it fail', async () => {
    await expect(staysOnA).toContainText('fails, with a counterexample');
    await expect(page.locator('.statement mark')).toHaveText('(source == link_a)');
    await expect(page.getByRole('tabpanel', { name: 'Properties' })).toContainText(
      'In step 2, ‘(source == link_a)’ is false.',
    );
  });

  await test.step('correct it', async () => {
    await workbench.inspector.getByRole('button', { name: /^StaysOnA/ }).click();
    await workbench.addPhrase('Whenever', 'best', 'is', 'link_a');
    await expect(workbench.verdicts).toHaveText([/holds/, /holds/, /StaysOnA.*holds/, /holds/]);
  });

  await test.step('map what is unmapped', async () => {
    await workbench.inspector.getByRole('button', { name: /^Back/ }).click();
    await workbench.inspector.getByRole('button', { name: /^Mapping/ }).click();
    const dialog = page.getByRole('dialog');
    await expect(dialog.getByRole('status')).toHaveText('1 of 6 unmapped');
    await workbench.enter('node.activeSource()', dialog.getByLabel('Read source'));
    await expect(dialog.getByRole('status')).toHaveText('all mapped');
    await expect(dialog.getByRole('region', { name: 'Script' })).toContainText(
      /StaysOnA[^]*expect node.activeSource\(\) is link_a/,
    );
    await workbench.button('Close').click();
  });

  await test.step('run the script', async () => {
    await workbench.button('Export').click();
    const { bytes } = await workbench.download(() => workbench.button('Download the tests').click());
    const folder = info.outputPath('exported');
    const adapter = readFileSync('e2e/systems/timing-link.adapter.ts');
    writeInto(folder, { ...unzipSync(bytes), 'timing-link.adapter.ts': adapter });
    const { verdicts } = runVitest(folder);
    expect(new Set(verdicts)).toEqual(new Set(['passed']));
    expect(verdicts.length).toBeGreaterThanOrEqual(3);
    expect(runVitest(folder, { FAULT: 'B wins a tie' }).verdicts).toContain('failed');
  });
});

test('the grid of a table shows its gaps and overlaps, and fills a gap', async ({ page, workbench }) => {
  await workbench.open(TIMING_LINK.replace('(false, true,  _,     link_b)', '(true, _, true, link_b)'));
  await workbench.inspector.getByRole('button', { name: /^choose/ }).click();
  await expect(page.locator('tr.gap')).toHaveText([/false.*true.*any.*no row/]);
  await expect(page.locator('tr.overlap')).toHaveCount(3);
  await workbench.button('Remove row 3').click();
  await expect(page.locator('tr.overlap')).toHaveCount(0);
  await workbench.button('Add a row for gap 1').click();
  await page.getByLabel('best in row 5').selectOption('link_b');
  await expect(page.locator('tr.gap')).toHaveCount(0);
  expect(await workbench.text()).toMatch(/\(false, true, _, link_b\)/);
});

test('the grid of a table under `when` has several results, and its warnings are folded', async ({
  page,
  workbench,
}) => {
  await workbench.open(`input on: bool\ninput t: 0..99\noutput fan: 0..3\noutput lamp: bool
    when on { constraint cooling: table (t, fan, lamp) {\n(0..19, 0, false)\n(40..99, 3, true)\n} }`);
  await workbench.inspector.getByRole('button', { name: /^cooling/ }).click();
  await expect(page.locator('tr.gap')).toHaveText([/20\.\.39.*no row/]);
  await expect(page.locator('th.effect')).toHaveText(['fan', 'lamp']);
  const warning = workbench.inspector.getByText('No row applies where t is in 20..39.');
  await expect(warning).toBeHidden();
  await workbench.inspector.getByText('1 gap').click();
  await expect(warning).toBeVisible();
});

test('SMV is known under any extension, and says why a variable has no diagram', async ({
  page,
  workbench,
}, info) => {
  const text = '-- A latch\nMODULE main IVAR go : boolean; VAR x : boolean; INIT x & !x';
  writeInto(info.outputPath(), { 'latch.txt': text });
  expect(telltale(['check', 'latch.txt', '--count'], info.outputPath()).stdout).toContain('0 states');
  await workbench.open(text, 'latch.txt');
  await page.getByRole('tab', { name: 'States' }).click();
  await expect(page.getByText(/Its states cannot be drawn.*first state/)).toBeVisible();
  await page.getByLabel('Variable whose states are drawn').selectOption('go');
  await expect(page.getByText('‘go’ is an input of each step, not part of a state.')).toBeVisible();
});

test('an SMV file is drawn, checked, edited with live errors, and given roles', async ({
  page,
  workbench,
}) => {
  await workbench.openExample('crossing.smv');
  await workbench.button('Check').click();
  await expect(workbench.verdicts).toHaveText([/Safe.*holds/, /holds/, /holds/, /Reopens.*fails/]);
  await page.getByLabel('Count the states').check();
  await expect(page.getByText(/\d+ states can be reached/)).toBeVisible();

  await workbench.inspector.getByLabel('Role of north.train').selectOption('hidden');
  expect(await workbench.text()).toContain('-- telltale: hidden north.train');
  await workbench.inspector.getByRole('button', { name: 'gate', exact: true }).click();
  await workbench.button('Draw its states').click();
  await expect(page.locator('.react-flow__node')).toContainText(['up', 'lowering', 'down', 'raising']);

  await workbench.clickWord('busy', 'busy := train');
  await page.keyboard.press('End');
  await page.keyboard.type(' idle := arr');
  await expect(page.getByRole('tab', { name: /^Problems \d/ })).toBeVisible();
  await expect(page.locator('.suggest-widget')).toContainText('arrives');
  await page.keyboard.press('Tab');
  await page.keyboard.type(';');
  await expect(page.getByRole('tab', { name: 'Problems', exact: true })).toBeVisible();
});

test('a hard problem is raced in workers', async ({ workbench }) => {
  await workbench.open(SLOW_COUNTER, 'counter.smv');
  await workbench.button('Check').click();
  await expect(workbench.verdicts).toHaveText([/Low.*counterexample of 4,097 states/, /Wraps.*holds/]);
});

test('the page saves and opens traces and SMV as the command line does', async ({ page, workbench }) => {
  const saved = async (menu, item) => {
    await workbench.button(menu).click();
    const { bytes } = await workbench.download(() => page.getByRole('menuitem', { name: item }).click());
    return String(bytes);
  };
  const openTrace = (text) =>
    page
      .getByRole('tabpanel', { name: /^(Properties|Trace)/ })
      .locator('input[type=file]')
      .setInputFiles({ name: 't.txt', mimeType: 'text/plain', buffer: Buffer.from(text) });
  const path = 'src/examples/timing-link.tell';

  await workbench.openExample('timing-link');
  expect(await saved('Save in another format', 'SMV')).toBe(
    telltale(['convert', path, '--to', 'smv']).stdout,
  );
  await workbench.button('Check').click();
  await expect(page.locator('.statement mark')).toBeVisible();
  expect(await saved('Save the trace', 'VCD')).toContain('$enddefinitions');
  const trace = await saved('Save the trace', 'NuSMV text');

  await openTrace(trace);
  await expect(page.getByText(/This is a run of \d+ states that breaks 1 property/)).toBeVisible();
  await expect(page.getByText('StaysOnA: In step 2')).toBeVisible();

  await openTrace(trace.replace('source = link_a', 'source = link_b'));
  await expect(page.getByText('This is not a run of this model.')).toBeVisible();
  await expect(page.getByText(/t\.txt:\d+:\d+: State 2/)).toBeVisible();
});
