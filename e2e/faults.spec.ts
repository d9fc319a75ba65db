import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runVitest, telltale, writeInto } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

const CIRCUIT = 'src/examples/circuit.tell';

const faultsIn = (page) => page.getByRole('grid', { name: 'Faults', exact: true }).getByRole('row');
const show = (page, view) => page.getByRole('radio', { name: view, exact: true }).click();

async function giveRole(page, name, role) {
  await page.getByRole('group', { name: new RegExp(`^(input|hidden) ${name}$`) }).click();
  await page.getByRole('menuitem', { name: role }).click();
}

test('the paper is reproduced by clicking: a pattern, then a strategy, then nothing definite', async ({
  page,
  workbench,
}) => {
  await workbench.openExample('circuit');
  await expect(faultsIn(page)).toHaveText([/AdderStuck.*definite, one pattern/, /DiffStuck.*possible/]);
  await expect(workbench.steps).toHaveText([/set x = L, y = H, z = H; expect v = H/]);
  await expect(workbench.variable('v')).toContainText('H / L');
  await show(page, 'Correct and faulty');
  await expect(page.getByRole('grid', { name: 'Trace' }).getByRole('gridcell').nth(2)).toHaveText('H/ L');

  await giveRole(page, 'x', 'Uncontrolled');
  await expect(faultsIn(page).first()).toContainText('strategy, 2 branches');
  await expect(page.getByText('For a definite test, control ‘x’.')).toBeVisible();
  await show(page, 'Strategy');
  const bdd = page.getByRole('group', { name: 'The strategy as a BDD' });
  const answer = page.getByRole('status', { name: 'What to set' });
  const litLeaves = bdd.locator('.node.current', { hasText: /^(yes|no)$/ });
  await expect(answer).toHaveText('Set y = H, z = H');
  await expect(litLeaves).toHaveText(['yes']);
  await bdd.locator('.answer', { hasText: 'H' }).click();
  await expect(answer).toHaveText('Set y = L, z = H');
  await expect(litLeaves).toHaveText(['yes', 'no']);
  await page.getByLabel('Complemented arcs').check();
  await expect(litLeaves).toHaveText(['yes']);
  await expect(bdd.locator('.answer.current', { hasText: 'not' })).toHaveCount(1);
  await page.getByRole('group', { name: 'What you see' }).getByLabel('x').selectOption('L');
  await expect(answer).toHaveText('Set y = H, z = H');

  await giveRole(page, 'y', 'Uncontrolled');
  await expect(faultsIn(page).first()).toContainText('possible');
  await expect(page.getByText('75 % of its outcomes tell the two apart.')).toBeVisible();
  expect(await workbench.text()).toContain('uncontrolled y: Level');
});

test('many faults have a matrix, a diagnosis, and tests to export', async ({ page, workbench }) => {
  await workbench.openExample('keypad');
  await workbench.button('Distinguish').click();
  await page.getByLabel('Add stuck-at faults').check();
  await expect(page.getByText('11 faults: 11 definite. 2 tests.')).toBeVisible();
  await show(page, 'Matrix');
  await expect(page.getByRole('grid', { name: 'Fault matrix' }).getByRole('row').nth(2)).toHaveText(
    'NeverOpens.x',
  );
  await show(page, 'Diagnosis');
  await expect(page.getByRole('grid', { name: 'Diagnosis' })).toContainText(
    'NoLockout or attempts/0, which no test tells apart',
  );
  await workbench.button('Export').click();
  await expect(page.getByRole('dialog', { name: 'Export tests for faults' })).toContainText(
    'test("NoLockout"',
  );
});

test('a model is told from another file, by a test that is drawn as a tree', async ({ page, workbench }) => {
  await workbench.openExample('hidden-latch');
  await page.getByRole('tab', { name: 'Faults' }).click();
  const jammed = readFileSync('src/examples/hidden-latch.tell', 'utf8').replace(
    "ensures opened'",
    "ensures !opened'",
  );
  await expect(workbench.button('Compare with a file')).toBeVisible();
  await page
    .locator('.results input[type=file]')
    .setInputFiles({ name: 'jammed.tell', mimeType: 'text/plain', buffer: Buffer.from(jammed) });
  await expect(faultsIn(page)).toHaveText([/jammed.*strategy, 2 branches of up to 2 calls/]);
  await show(page, 'Strategy');
  const tree = page.getByRole('group', { name: 'Decision tree' });
  await tree.getByText('seen = right').click();
  await expect(tree.locator('.node.current')).toHaveText([/Look/, /Pull\(right\)/]);
});

const ADAPTER = `import { Contract } from './circuit.contract.js';

const { X, FAULT } = process.env;

export class Adapter extends Contract {
  y = '';
  z = '';
  setup() {}
  setY(value) { this.y = value; }
  setZ(value) { this.z = value; }
  readX() { return X; }
  readV() { return !FAULT && X !== this.y && this.z === 'H' ? 'H' : 'L'; }
}`;

test('an exported strategy reads, then sets, then checks', () => {
  const folder = test.info().outputPath();
  telltale([
    'distinguish',
    CIRCUIT,
    '--fault',
    'AdderStuck',
    '--uncontrolled',
    'x',
    '--format',
    'vitest',
    '--out',
    folder,
  ]);
  expect(readFileSync(join(folder, 'circuit.test.ts'), 'utf8')).toMatch(/readX[^]*setY[^]*readV/);
  writeInto(folder, { 'circuit.adapter.ts': ADAPTER });
  for (const X of ['L', 'H']) {
    expect(runVitest(folder, { X }).verdicts).toEqual(['passed']);
    expect(runVitest(folder, { X, FAULT: 'stuck' }).verdicts).toEqual(['failed']);
  }
});
