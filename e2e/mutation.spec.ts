import { telltale } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

const SHIPPING = 'src/examples/shipping.tell';
const TANK = `output full: bool
var level: 0..3
init level == 0
constraint full == (level >= 2)
operation Fill { requires level < 3  do level := level + 1 }
operation Drain { requires level > 0  do level := 0 }
goal Full: full
`;

test('the tests are scored, a survivor leads to its line, and the added tests are exported', async ({
  page,
  workbench,
}, info) => {
  await workbench.open(TANK);
  await page.getByRole('tab', { name: 'Mutation' }).click();
  await page.getByRole('button', { name: 'Score 1 test' }).click();
  const survivor = page
    .getByRole('grid', { name: 'Mutants' })
    .getByRole('row', { name: /Drain: does nothing/ });
  await expect(survivor).toContainText('survives');
  await survivor.getByRole('button', { name: 'line 6' }).click();
  await expect(page.locator('.monaco-editor .active-line-number')).toHaveText('6');
  await page.screenshot({ path: info.outputPath('survivors.png') });

  await page.getByRole('button', { name: /^Add \d+ tests?$/ }).click();
  await expect(page.getByText(/^100 %/)).toBeVisible();
  await page.getByRole('button', { name: 'Show the tests' }).click();
  await page.getByRole('row', { name: /Drain: does nothing/ }).click();
  await expect(workbench.steps.last()).toContainText('Drain');
  await page.getByRole('button', { name: 'Export' }).click();
  await expect(page.getByRole('dialog')).toContainText('Drain: does nothing');
});

test('on the command line, an extended suite is read back and leaves no survivor', () => {
  const folder = test.info().outputPath();
  const weak = telltale(['mutate', SHIPPING]);
  expect([weak.status, weak.stdout]).toEqual([
    1,
    expect.stringMatching(/shipping\.tell:\d+:\d+: .*: survives/),
  ]);
  expect(telltale(['mutate', SHIPPING, '--extend', '--out', folder]).status).toBe(0);
  const again = telltale(['mutate', SHIPPING, '--suite', `${folder}/shipping.suite.json`, '--json']);
  expect([again.status, JSON.parse(again.stdout).mutation.score]).toEqual([0, 1]);
  expect(telltale(['mutate', SHIPPING, '--suite', SHIPPING]).status).toBe(2);
  expect(telltale(['mutate', 'src/examples/bathtub.tell']).stderr).toContain('without quantities');
});
