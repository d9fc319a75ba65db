import { readFileSync } from 'node:fs';
import { expect, test } from './support/workbench.ts';

const example = (name) => readFileSync(`src/examples/${name}.tell`, 'utf8');

/** What a row reads as: the chosen option of each list, and the text of each field. */
function wordsOf(row) {
  return row
    .locator('select, input')
    .evaluateAll((fields) => fields.map((field) => field.selectedOptions?.[0].text ?? field.value).join(' '));
}

test('a newcomer builds three contracts and a goal, and gets Init; Set', async ({ page, workbench }) => {
  const { inspector } = workbench;
  const back = () => workbench.button('Back to the model').click();
  await page.goto('/');
  await page.getByRole('link', { name: 'New model' }).click();

  await workbench.button('Add a variable').click();
  await workbench.enter('x');
  await inspector.getByLabel('Type', { exact: true }).selectOption('A whole number');
  await workbench.enter('1', inspector.getByLabel('Highest'));
  await inspector.getByLabel('Starts as').fill('');
  await page.keyboard.press('Enter');
  await back();

  for (const { name, before, after } of [
    { name: 'Init', after: 0 },
    { name: 'Set', before: 0, after: 1 },
    { name: 'Unset', before: 1, after: 0 },
  ]) {
    await workbench.button('Add an operation').click();
    await workbench.enter(name);
    await workbench.addPhrase('Ensures', 'x afterwards', 'is', after);
    if (before !== undefined) await workbench.addPhrase('Requires', 'x', 'is', before);
    await back();
  }

  await inspector.getByRole('button', { name: 'Add a goal' }).click();
  await workbench.enter('BeforeUnset');
  await workbench.addPhrase('Reached when', 'Unset is enabled', 'is', 'true');
  await expect(workbench.goals).toHaveText([/BeforeUnset.*certain, 2 calls/]);
  await expect(workbench.steps).toHaveText([/start/, /Init/, /Set/]);
  expect(await workbench.text()).toContain("operation Set {\n  requires x == 0\n  ensures x' == 1\n}");

  await back();
  await workbench.section('Operations').getByRole('button', { name: 'Unset' }).click();
  await workbench.enter('Clear', inspector.getByLabel('Name', { exact: true }));
  expect(await workbench.text()).toContain('goal BeforeUnset: enabled(Clear)');
});

test('a loose post-condition is edited in rows, and the rest of the text stays', async ({
  page,
  workbench,
}) => {
  const original = example('dosing');
  const rows = workbench.section('Ensures').locator('.row');
  await workbench.open(original);
  await workbench.editor.getByText('requires').click();
  await expect(workbench.inspector.getByRole('heading')).toHaveText('Operation');
  expect(await wordsOf(rows.first())).toBe('level afterwards is at least level + units - 2');
  expect(await wordsOf(rows.last())).toBe('level afterwards is at most level + units');

  await workbench.enter('level + units - 5', rows.first().getByLabel('Value'));
  await rows.last().getByLabel('Relation').selectOption('is below');
  await workbench.addPhrase('Ensures', 'level afterwards', 'is at least', -7);
  const added = rows.last().getByLabel('Value');
  await expect(rows.last().locator('datalist option')).toHaveText(['units', 'level before']);
  await workbench.enter('units', added);
  await workbench.enter('dose', workbench.inspector.getByLabel('Parameter name'));
  const changed = original
    .replace('(units: int)', '(dose: int)')
    .replace(/requires .*/, 'requires 1 <= dose && dose <= 100')
    .replace(/ensures .*/, "ensures level + dose - 5 <= level' && level' < level + dose && level' >= dose");
  expect(await workbench.text()).toBe(changed);

  await workbench.enter('dose > 3 ? 3 : 0', added);
  expect(await workbench.text()).toContain("level' >= (dose > 3 ? 3 : 0)\n");
  await page.keyboard.press('ControlOrMeta+Z');
  expect(await workbench.text()).toBe(changed);

  await workbench.button('Delete this operation').click();
  expect(await workbench.text()).toBe(original.replace(/operation [^}]*}\n\n/, ''));
});

test('variables and parameters can be unbounded', async ({ workbench }) => {
  const { inspector } = workbench;
  const makeUnbounded = () => inspector.getByLabel('Type', { exact: true }).selectOption('Any whole number');
  await workbench.open('output total: 0..9\ninit total == 3\n');
  await workbench.section('Variables').getByRole('button', { name: 'total' }).click();
  await makeUnbounded();
  await expect(inspector.getByLabel('Starts as')).toHaveValue('3');
  await workbench.button('Back to the model').click();

  await workbench.button('Add an operation').click();
  await workbench.enter('Add');
  await workbench.button('Add a parameter').click();
  await makeUnbounded();
  await workbench.addPhrase('Requires', 'amount', 'is not', -1_000_000);
  await workbench.addPhrase('Does', 'total', 'rises by', 2);
  await workbench.enter('amount', inspector.getByLabel('New value'));
  const text = await workbench.text();
  expect(text).toContain('output total: int\n');
  expect(text).toContain(
    'operation Add(amount: int) {\n  requires amount != -1000000\n  do total := total + amount\n}',
  );
});
