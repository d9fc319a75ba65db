import { readdirSync } from 'node:fs';
import { telltale } from './support/processes.ts';
import { staticHost } from './support/static-host.ts';
import { expect, test } from './support/workbench.ts';

const TOGGLE = 'src/examples/toggle.tell';

function derivationIn(page) {
  const lines = page.getByRole('grid', { name: 'Lines of the derivation' });
  const choices = page.getByRole('group', { name: 'Next choice' });
  return {
    lines,
    choices,
    last: lines.locator('.contract').last(),
    standing: page.locator('.derivation').getByRole('status'),
    choose: (name) => choices.getByRole('button', { name, exact: true }).click(),
  };
}

test('Init; Set is derived automatically, and saved as the command line writes it', async ({
  page,
  workbench,
}) => {
  await workbench.openExample('toggle');
  await page.getByRole('tab', { name: 'Derivation' }).click();
  const { lines, last, standing } = derivationIn(page);
  await expect(last).toHaveText('Init; Set');
  await expect(standing).toHaveText('Every line is proved: the test is certain.');
  await lines.getByRole('row').nth(4).click();
  await expect(lines.getByRole('definition').first()).toHaveText('x == 0 ⇒ x == 0');

  for (const [label, format] of [
    ['Markdown', 'markdown'],
    ['LaTeX', 'latex'],
  ]) {
    await workbench.button('Save the derivation').click();
    const { bytes } = await workbench.download(() => page.getByRole('menuitem', { name: label }).click());
    expect(String(bytes)).toBe(
      telltale(['derive', TOGGLE, '--goal', 'BeforeUnset', '--format', format]).stdout,
    );
  }
});

test('Init; Set is derived by hand, after a false start', async ({ page, workbench }) => {
  await workbench.openExample('toggle');
  await page.getByRole('tab', { name: 'Derivation' }).click();
  await page.getByRole('radio', { name: 'By hand' }).click();
  const { lines, choices, last, standing, choose } = derivationIn(page);
  await expect(choices).toContainText('enabled(Unset) remains to be shown');

  await choose('Set');
  await expect(lines).toContainText('It fails where x is 1.');
  await workbench.button('Undo the choice').click();
  await expect(standing).toHaveText('Every line so far is proved.');
  await choose('Init');
  await expect(choices).toContainText('From x == 0');
  await choose('Let the search finish');
  await expect(last).toHaveText('Init; Set');

  await workbench.button('Undo the choice').click();
  await choose('Set');
  await expect(choices).toContainText('enabled(Unset) follows');
  await choose('End here');
  await expect(last).toHaveText('Init; Set');
  await expect(standing).toHaveText('Every line is proved: the test is certain.');
});

test('the account is solved on a host that sends nothing but files', async ({ page, workbench }) => {
  const { address, asked, stop } = await staticHost();
  const open = (name) => page.goto(`${address}#example=${name}`);
  try {
    await open('toggle');
    await expect(workbench.goals).toHaveText([/certain/, /certain/]);
    expect(asked.filter((url) => /z3-.*\.(js|wasm)$/.test(url))).toEqual([]);

    await open('account');
    // The search that starts by itself may be cut short on a slow machine.
    await expect(workbench.goals.first()).toContainText('TestUpgrade', { timeout: 60_000 });
    await workbench.button('Generate').click();
    await expect(workbench.goals).toHaveText([/TestUpgrade.*certain, 5 calls/, /Overdrawn.*unreachable/], {
      timeout: 60_000,
    });
    await workbench.goals.last().click();
    await expect(page.getByText('The invariant ‘balance >= 0’')).toBeVisible();
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  } finally {
    stop();
  }
});

test('partitions are covered and drawn, and contracts are checked', async ({ page, workbench }) => {
  await workbench.open(`output n: 0..5\ninit n == 0
    operation Up { do n := min(n + 2, 5) }\noperation Down { requires n == 3  do n := 0 }\ninvariant Even: n % 2 == 0`);
  await page.getByRole('tab', { name: 'Tests' }).click();
  await page.getByLabel('Coverage').selectOption({ label: 'Cover every case and boundary' });
  const capped = workbench.goals.filter({ hasText: /^Up where n \+ 2 > 5/ });
  await expect(capped).toContainText('certain');
  await capped.click();
  await page.getByRole('tab', { name: 'Abstract states' }).click();
  await expect(workbench.currentState).toHaveText('n <= 2');
  await expect(workbench.state('n >= 4')).toBeVisible();

  await page.getByRole('tab', { name: 'Properties' }).click();
  await expect(workbench.verdicts).toHaveText([
    /Even.*fails/,
    /operation Up keeps Even.*example of 4/,
    /operation Down.*fails/,
  ]);
});

test('the command line derives by hand, and writes a file for each goal', () => {
  const derived = (...args) => telltale(['derive', TOGGLE, ...args]);
  const byHand = derived('--goal', 'Unset', '--step', 'Set', '--end', 'open', '--json');
  expect(byHand.status).toBe(1);
  expect(JSON.parse(byHand.stdout).derivations).toMatchObject([
    { status: 'unproved', branches: [{ remains: ['called(Unset)'] }] },
  ]);
  expect(derived('--step', 'Set(1)')).toMatchObject({
    status: 2,
    stderr: '‘Set’ takes 0 values, and ‘Set(1)’ gives 1.\n',
  });

  const folder = test.info().outputPath();
  expect(derived('--format', 'latex', '--out', folder).status).toBe(0);
  expect(readdirSync(folder)).toEqual(['derivation-BeforeUnset.tex', 'derivation-TestUnset.tex']);
});
