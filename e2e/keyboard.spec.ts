import { unzipSync } from 'fflate';
import { expect, test } from './support/workbench.ts';

// Nothing here clicks, or sets the focus by script.

const MOST_STOPS = 120;

const LAMP = `output lit: bool
init !lit
event Press
machine Lamp { initial state Dark state Bright
Dark -> Bright on Press do lit := true
Bright -> Dark on Press do lit := false }
`;

/** Each stop on the way must show that it has the focus. */
async function tabTo(target, key = 'Tab') {
  const page = target.page();
  await target.waitFor();
  for (let stop = 0; stop < MOST_STOPS; stop++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
    const unmarked = await page.evaluate(() => {
      const element = document.activeElement!;
      const hasOwnMark = element === document.body || element.closest('.monaco-editor, .react-flow');
      return hasOwnMark || getComputedStyle(element).outlineStyle !== 'none' ? undefined : element.outerHTML;
    });
    expect(unmarked).toBeUndefined();
  }
  throw new Error(`${key} never reaches ${target}.`);
}

async function activate(target, key?: string) {
  await tabTo(target, key);
  await target.page().keyboard.press('Enter');
}

test('a model is written, given a goal, stepped through and exported by keyboard alone', async ({
  page,
  workbench,
}) => {
  const { keyboard } = page;
  const { inspector } = workbench;
  await page.goto('/');
  await activate(page.getByRole('link', { name: 'New model' }));
  await tabTo(page.getByRole('textbox', { name: 'Model text' }));
  await keyboard.press('End');
  await keyboard.insertText(LAMP);
  await keyboard.press('Escape');

  await activate(inspector.getByRole('button', { name: 'Add a goal' }));
  await workbench.enter('Shines');
  await activate(inspector.getByRole('button', { name: 'Add a condition' }));
  const variable = inspector.getByLabel('Variable');
  await tabTo(variable, 'Shift+Tab');
  await keyboard.type('Lamp');
  await tabTo(inspector.getByLabel('Value'));
  await keyboard.type('Bright');
  await expect(workbench.goals).toHaveText([/Shines.*1 call/]);

  await tabTo(page.getByRole('grid', { name: 'Steps of the test' }));
  await keyboard.press('ArrowDown');
  await expect(workbench.steps.nth(1)).toHaveAttribute('aria-selected', 'true');
  await tabTo(page.getByRole('tab', { name: 'Tests' }), 'Shift+Tab');
  await keyboard.press('End');
  for (const name of ['Problems', 'Derivation']) {
    await expect(page.getByRole('tab', { name })).toBeFocused();
    await keyboard.press('ArrowLeft');
  }
  await activate(workbench.button('Step on from here'));
  await activate(workbench.moves.getByRole('button', { name: 'Press' }), 'Shift+Tab');
  await expect(page.getByRole('slider', { name: 'Step' })).toHaveValue('2');
  await expect(workbench.moves.getByRole('button', { name: 'Press' })).toBeFocused();
  await activate(workbench.button('Keep as a test'));
  await expect(workbench.goals).toHaveCount(2);

  await activate(workbench.button('Export'));
  await tabTo(page.getByRole('tab', { name: /test\.ts/ }));
  await keyboard.press('ArrowDown');
  await expect(page.getByRole('tab', { name: /contract/ })).toHaveAttribute('aria-selected', 'true');
  const { bytes } = await workbench.download(() => activate(workbench.button('Download the tests')));
  expect(new TextDecoder().decode(Object.values(unzipSync(bytes))[0])).toMatch(/Shines[^]*Walk/);
  await keyboard.press('Escape');
  await expect(workbench.button('Export')).toBeFocused();
});

test('the focus stays near after a deletion, a form, a dialog and the last step', async ({
  page,
  workbench,
}) => {
  const { keyboard } = page;
  const { inspector } = workbench;
  const entry = (name: string) => inspector.getByRole('button', { name: new RegExp(`^${name}`) });
  await workbench.openExample('keypad');
  await activate(entry('OpenAndAlarmed'));
  await expect(inspector.getByLabel('Name')).toBeFocused();
  await activate(workbench.section('Reached when').getByRole('button', { name: 'Remove' }).last());
  await expect(workbench.section('Reached when').getByRole('button', { name: /^Add/ })).toBeFocused();
  await activate(workbench.button('Back to the model'), 'Shift+Tab');
  await expect(entry('OpenAndAlarmed')).toBeFocused();
  await keyboard.press('Enter');
  await activate(workbench.button('Delete this goal'), 'Shift+Tab');
  await expect(entry('Alarmed')).toBeFocused();

  await activate(entry('Mapping'));
  await expect(page.getByRole('dialog')).toBeVisible();
  await keyboard.press('Escape');
  await expect(entry('Mapping')).toBeFocused();

  const divider = page.getByRole('separator', { name: 'Height of the results' });
  await tabTo(divider);
  const { y } = await divider.boundingBox();
  await keyboard.press('ArrowUp');
  await expect.poll(async () => (await divider.boundingBox()).y).toBeLessThan(y);

  await tabTo(workbench.button('Step forward'));
  for (let i = 0; i < 4; i++) await keyboard.press('Enter');
  await expect(page.getByRole('slider', { name: 'Step' })).toHaveValue('3');
  await expect(workbench.button('Step forward')).toBeFocused();
});

test('Tab passes through the text, indents once it is being edited, and leaves after Escape', async ({
  page,
  workbench,
}) => {
  const text = page.getByRole('textbox', { name: 'Model text' });
  await workbench.open('event Go\n');
  await tabTo(text);
  await page.keyboard.press('Tab');
  await expect(text).not.toBeFocused();
  for (const key of ['Shift+Tab', 'Home', 'Tab', 'Escape', 'Tab']) await page.keyboard.press(key);
  await expect(text).not.toBeFocused();
  const saved = await workbench.download(() => page.keyboard.press('ControlOrMeta+S'));
  expect(String(saved.bytes)).toBe('  event Go\n');
});
