import { expect } from './workbench.ts';

// Each of these brings the views of the open model on the screen in turn, and yields their names.

const UNFINISHED = '.spinner, .stale, .picture:empty, [role=tabpanel][data-state=active]:empty';

export async function settled(page, name: string): Promise<string> {
  await expect(
    page.locator(UNFINISHED).or(page.getByText(/^Sampling and|^Splitting the|still being made/)),
  ).toHaveCount(0, {
    timeout: 60_000,
  });
  return name;
}

/** The view as it is, and then with each of its other toggles on. */
async function* looksOf(page, name: string) {
  yield await settled(page, name);
  const toggles = page.locator('.results').getByRole('radio', { checked: false });
  for (const look of await toggles.allTextContents()) {
    const toggle = toggles.filter({ hasText: look });
    if ((await toggle.count()) === 0) continue;
    await toggle.click();
    yield await settled(page, `${name}, ${look}`);
  }
}

export async function* resultsOf({ page }, only?: string[]) {
  const tabs = page.getByRole('tablist', { name: 'Results' }).getByRole('tab');
  await tabs.first().waitFor();
  const names = only ?? (await tabs.allTextContents()).map((text) => text.replace(/\d+$/, ''));
  for (const name of names) {
    if (name === 'Trace') await tabs.first().click();
    await tabs.filter({ hasText: name }).click();
    await settled(page, name);
    const score = page.getByRole('button', { name: /^Score \d/ });
    if (await score.isVisible()) await score.click();
    yield* looksOf(page, name);
  }
}

export async function* walkOf({ page, moves }) {
  await page.getByRole('tab', { name: 'Tests' }).click();
  await page.getByRole('tab', { name: 'Trace' }).click();
  await page.getByRole('button', { name: /^Step (on from here|by hand)/ }).click();
  await expect(moves).toBeVisible();
  yield await settled(page, 'Walk');
}

export async function* diagramsOf({ page }) {
  const tabs = page.getByRole('tablist', { name: 'Diagrams' }).getByRole('tab');
  for (const tab of await tabs.all()) {
    await tab.click();
    await expect(page.locator('.react-flow__node, [role=tabpanel] > .empty').first()).toBeVisible();
    yield await settled(page, `Diagram ${await tab.textContent()}`);
  }
}

const SUBJECTS = [
  'Goals',
  'Properties',
  'Variables',
  'Events',
  'Operations',
  'Tables',
  'In real tests',
  'arrow',
  'node',
];

/** The form of the first thing in each section of the inspector, and of an arrow and a node of the diagram. */
export async function* formsOf({ page, inspector }, subjects = SUBJECTS) {
  const back = inspector.getByRole('button', { name: 'Back to the model' });
  const drawn = { arrow: page.locator('.react-flow__edge'), node: page.locator('.react-flow__node') };
  await drawn.node.first().waitFor();
  for (const name of subjects) {
    const things = drawn[name] ?? inspector.getByRole('group', { name, exact: true }).locator('.entry');
    if ((await things.count()) === 0) continue;
    await things.first().press('Enter');
    await back.waitFor();
    yield await settled(page, `Form ${await inspector.getByRole('heading').first().textContent()}`);
    await back.click();
  }
}

export async function* dialogsOf({ page }) {
  const dialog = page.getByRole('dialog');
  await page.getByRole('tab', { name: 'Tests' }).click();
  const exporter = page.getByRole('button', { name: 'Export', exact: true });
  if (await exporter.isEnabled()) {
    await exporter.click();
    await dialog.getByRole('radio', { name: 'Gherkin' }).click();
    await expect(dialog.locator('pre')).toBeVisible();
    yield 'Export';
    await page.keyboard.press('Escape');
  }
  const mapping = page.getByRole('button', { name: /^Mapping/, disabled: false });
  if (await mapping.isVisible()) {
    await mapping.click();
    await expect(dialog.locator('pre, .empty')).not.toBeEmpty();
    yield 'Mapping';
    await page.keyboard.press('Escape');
  }
}
