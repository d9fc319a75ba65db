import { readFileSync } from 'node:fs';
import { AxeBuilder } from '@axe-core/playwright';
import { findMisfits } from './support/clipping.ts';
import { diagramsOf, dialogsOf, formsOf, resultsOf, settled, walkOf } from './support/views.ts';
import { expect, test } from './support/workbench.ts';

// No view has an axe violation in either theme, and none has a clipped control at 1280×720.

const CIRCUIT = readFileSync('src/examples/circuit.tell', 'utf8').replace(
  'input x,',
  'uncontrolled x: Level\ninput',
);

test.use({ viewport: { width: 1280, height: 720 } });

async function violationsOf(axe: AxeBuilder): Promise<string[]> {
  // The page has no frames, so axe needs no second page to join their results in.
  const { violations } = await axe.setLegacyMode().analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}

/** The themes differ only in their colours, so the second gets only the rules about those. */
async function flawsOf(page): Promise<string[]> {
  const newAxe = () => new AxeBuilder({ page }).options({ resultTypes: ['violations'] });
  await page.emulateMedia({ colorScheme: 'light' });
  const inLight = await violationsOf(newAxe());
  await page.emulateMedia({ colorScheme: 'dark' });
  const inDark = await violationsOf(newAxe().withRules(['color-contrast', 'link-in-text-block']));
  return [...inLight, ...inDark.map((text) => `dark ${text}`), ...(await page.evaluate(findMisfits))];
}

async function inspect(page, view: string) {
  expect.soft(await flawsOf(page), view).toEqual([]);
}

/** `expected` names the views, so that none is left out unnoticed. */
async function inspectAll(page, views: AsyncIterable<string>, expected: string) {
  const seen: string[] = [];
  for await (const view of views) {
    await inspect(page, view);
    seen.push(view);
  }
  expect(seen.join('; ')).toBe(expected);
}

test.beforeEach(() => test.slow());

test('flaws are found where there are some', async ({ page, workbench }) => {
  await workbench.openExample('toggle');
  await workbench.button('Simulate').evaluate((button) => (button.style.color = '#555'));
  await page.getByRole('tablist', { name: 'Results' }).evaluate((tabs) => (tabs.style.width = '400px'));
  await page.getByLabel('Coverage', { exact: true }).evaluate((select) => {
    select.style.width = '60px';
    select.removeAttribute('aria-label');
  });
  const flaws = (await flawsOf(page)).join('\n');
  for (const flaw of [
    /^select-name/m,
    /^dark color-contrast/m,
    /^cut off: Problems/m,
    /^too narrow: Only/m,
  ]) {
    expect(flaws).toMatch(flaw);
  }
});

test('the results of a machine', async ({ page, workbench }) => {
  await workbench.openExample('keypad');
  await inspectAll(
    page,
    resultsOf(workbench),
    'Tests; Properties; Faults; Faults, Correct and faulty; Faults, Matrix; Faults, Diagnosis; Mutation; ' +
      'Behaviours; Behaviours, Graph; Trace; Trace, Waveform; Derivation; Derivation, By hand; Problems',
  );
  await inspectAll(page, walkOf(workbench), 'Walk');
  await inspectAll(page, dialogsOf(workbench), 'Export; Mapping');
});

test('the forms', async ({ page, workbench }) => {
  await workbench.openExample('timing-link');
  await inspectAll(
    page,
    formsOf(workbench, ['Properties', 'Tables', 'arrow', 'node']),
    'Form Property; Form Relation; Form Transition; Form State',
  );
  await workbench.openExample('bathtub');
  await inspectAll(
    page,
    formsOf(workbench, ['Goals', 'Variables', 'In real tests', 'arrow']),
    'Form Goal; Form Variable; Form Refinement; Form Relation',
  );
  await workbench.openExample('booking');
  await inspectAll(page, formsOf(workbench, ['Operations']), 'Form Operation');
  await workbench.openExample('washer');
  await inspectAll(page, formsOf(workbench, ['Events']), 'Form Event');
  await inspectAll(page, walkOf(workbench), 'Walk');
  await page.getByRole('radio', { name: 'Waveform' }).click();
  await inspect(page, 'A waveform with a time axis');
});

test('plots, decision tables, strategies and SMV files', async ({ page, workbench }) => {
  await workbench.openExample('thermostat');
  await inspectAll(page, resultsOf(workbench, ['Behaviours']), 'Behaviours; Behaviours, Graph');
  await page.getByRole('radio', { name: 'Tree' }).click();
  await page.getByRole('radio', { name: 'Witness' }).click();
  await inspect(page, await settled(page, 'Witness'));

  await workbench.openExample('shipping');
  await expect(page.getByRole('table', { name: 'Decision table' })).toBeVisible();
  await inspect(page, 'Decision table');

  await workbench.openExample('hidden-latch');
  await page.getByRole('radio', { name: 'Tree' }).click();
  await inspect(page, await settled(page, 'Decision tree'));

  await workbench.open(CIRCUIT);
  await page.getByRole('radio', { name: 'Strategy' }).click();
  await inspect(page, await settled(page, 'Strategy'));

  await workbench.openExample('crossing.smv');
  await inspectAll(page, resultsOf(workbench, ['Properties']), 'Properties');
  await inspectAll(page, formsOf(workbench, ['node']), 'Form Variable');
  await inspectAll(page, diagramsOf(workbench), 'Diagram Dependencies; Diagram States');
});

test('an empty model, a broken one, the menus, the dialogs and the first page', async ({
  page,
  workbench,
}) => {
  await page.goto('/#new');
  await expect(workbench.editor).toBeVisible();
  await inspect(page, 'An empty model');

  await workbench.openExample('toggle');
  await page.getByRole('tab', { name: 'Abstract states' }).click();
  await expect(workbench.goals).toHaveCount(2);
  await inspect(page, await settled(page, 'Abstract states'));
  await workbench.append('\ngoal Broken: (');
  await expect(page.getByText(/^Stale/)).toHaveCSS('opacity', '1');
  await inspect(page, 'Stale results');
  await page.getByRole('tab', { name: 'Problems' }).click();
  await inspect(page, 'Problems');

  const [menu, dialog] = [page.getByRole('menu'), page.getByRole('dialog')];
  for (const [name, opened] of [
    ['Theme', menu],
    ['Share', dialog.getByRole('textbox')],
    ['Earlier versions', dialog.getByText(/version/).last()],
  ] as const) {
    await workbench.button(name).click();
    await expect(opened).toBeVisible();
    await inspect(page, name);
    await page.keyboard.press('Escape');
  }
  for (const keys of ['ControlOrMeta+K', '?']) {
    await page.keyboard.press(keys);
    await expect(dialog).toBeVisible();
    await inspect(page, `The dialog of ${keys}`);
    await page.keyboard.press('Escape');
  }

  await page.getByRole('link', { name: 'Models' }).click();
  await expect(page.getByRole('region', { name: 'Your models' })).toContainText('toggle');
  await inspect(page, 'The first page');
  const buffer = Buffer.from('p cnf 1 1\ne 1 0\n1 0\n');
  await page.locator('input[type=file]').setInputFiles({ name: 'f.qdimacs', mimeType: 'text/plain', buffer });
  await expect(dialog).toContainText('The formula is true');
  await inspect(page, 'A solved formula');
});
