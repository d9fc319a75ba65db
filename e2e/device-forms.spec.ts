import { expect, test } from './support/workbench.ts';

const traceIn = (page) => page.getByRole('grid', { name: 'Trace' });

/** The text of each row but the header, in the column with that name. */
async function columnOf(page, name) {
  const headers = await traceIn(page).getByRole('columnheader').allTextContents();
  return traceIn(page).locator(`[role=gridcell]:nth-child(${headers.indexOf(name) + 1})`);
}

/** Makes a move, and waits for its step. */
async function move(page, act) {
  const steps = Number(await traceIn(page).getAttribute('aria-rowcount'));
  await act();
  await expect(traceIn(page)).toHaveAttribute('aria-rowcount', String(steps + 1));
}

/** The text is drawn again as it gets its colours, and a click meanwhile misses. */
async function selectInText(workbench, word, line, title) {
  await expect(async () => {
    await workbench.clickWord(word, line);
    await expect(workbench.inspector.getByRole('heading')).toHaveText(title, { timeout: 2000 });
  }).toPass();
}

async function keepAsCertainTest(workbench) {
  await workbench.button('Keep as a test').click();
  await expect(workbench.goals.filter({ hasText: 'Walk' })).toContainText('certain');
}

test('a transition gets durations, a priority and tags, and each is one step back', async ({ workbench }) => {
  const { inspector } = workbench;
  await workbench.openExample('battery');
  const original = await workbench.text();
  await selectInText(workbench, 'park', 'park:', 'Transition');

  await workbench.button('Add a time that the condition holds').click();
  await workbench.enter('0', inspector.getByLabel('For: amount'));
  await expect(inspector.getByRole('alert')).toContainText('at least 1 ms');
  await workbench.enter('200', inspector.getByLabel('For: amount'));
  await inspector.getByLabel('For: unit').selectOption('ms');
  await workbench.button('Add a time in the state').click();
  await expect(workbench.section('Priority')).toContainText('Number 2 of 2');
  await workbench.button('Move earlier').click();
  await expect(workbench.section('Priority')).toContainText('Number 1 of 2');
  await workbench.button('Add a tag').click();
  await workbench.enter('BMS-7');
  expect(await workbench.text()).toContain(
    '  @req("BMS-7")\n  park:    Closed -> Standby after 1 s when !ignition for 200 ms\n  @req("BMS-12")\n',
  );

  await workbench.section('When').getByRole('button', { name: 'Remove' }).click();
  expect(await workbench.text()).toContain('Closed -> Standby after 1 s\n');
  for (let edits = 7; edits > 0; edits--) await workbench.button('Undo').click();
  expect(await workbench.text()).toBe(original);
});

test('a state gets an entry action, and moves into a group that loses its history', async ({ workbench }) => {
  const { inspector } = workbench;
  await workbench.openExample('washer');
  await workbench.state('Wash').click();
  await workbench.addPhrase('On entry', 'locked', 'becomes', 'true');
  await inspector.getByLabel('Running starts here').check();
  expect(await workbench.text()).toContain(
    '    state Fill\n    initial state Wash {\n      entry locked := true\n    }\n    state Spin\n',
  );

  await workbench.state('Paused').click();
  await inspector.getByRole('combobox', { name: 'Inside' }).selectOption('Running');
  await expect(inspector.getByLabel('Running starts here')).not.toBeChecked();
  await expect(inspector.getByRole('textbox', { name: 'Name', exact: true })).toHaveValue('Paused');
  await workbench.clickWord('Running', 'state Running');
  await inspector.getByLabel('History').uncheck();
  const text = await workbench.text();
  expect(text).toContain('    state Spin, Paused\n');
  expect(text).not.toContain('history');
});

test('an operation gets results, a handle and an answer for a refusal', async ({ page, workbench }) => {
  const { inspector } = workbench;
  await workbench.open('var busy: bool\ninit !busy\n\noperation Open {\n  do busy := true\n}\n');
  await inspector.getByRole('button', { name: 'Open', exact: true }).click();
  await workbench.button('Add a result').click();
  await workbench.enter('ok', inspector.getByLabel('Result name'));
  await workbench.button('Add a result').click();
  await workbench.section('Results').getByLabel('Type').last().selectOption('A new kind of handle');
  await workbench.enter('2', inspector.getByLabel('Handles in a test'));
  await inspector.getByLabel('Fresh').check();
  await workbench.addPhrase('Does', 'ok', 'becomes', 'true');
  await workbench.button('Add a pre-condition').click();
  await workbench.section('Pre-condition 1').getByLabel('Value').selectOption('false');
  await workbench.addPhrase('Else', 'ok', 'becomes', 'false');
  const text = await workbench.text();
  expect(text).toContain('type Id = handle(2)');
  expect(text).toContain(
    'returns (ok: bool, result: fresh Id) {\n  requires !busy else ok := false\n  do busy := true, ok := true\n}',
  );

  await workbench.button('Back to the model').click();
  await inspector.getByRole('button', { name: 'Add a goal' }).click();
  await workbench.addPhrase('Reached when', 'Open was just called', 'is', 'true');
  await workbench.addPhrase('Reached when', 'Open.ok', 'is', 'false');
  await expect(workbench.goals).toHaveText([/certain, 2 calls/]);
  await page.getByRole('tab', { name: 'Trace' }).click();
  await expect(await columnOf(page, 'Open.result')).toHaveText(['–', 'id1', '–']);
});

test('a goal injects a fault, and outputs and results are refined', async ({ workbench }) => {
  const { inspector } = workbench;
  await workbench.openExample('window');
  await inspector.getByRole('button', { name: /^Reverses/ }).click();
  await workbench.section('Injects').getByLabel('SensorDead').check();
  await workbench.button('Back to the model').click();
  await inspector.getByRole('button', { name: /^Refinement/ }).click();
  await workbench.enter('100 ms', inspector.getByLabel('Changes within, for motor'));
  const text = await workbench.text();
  expect(text).toContain('motor == lowering injecting SensorDead');
  expect(text).toContain('refine motor { within 100 ms }');

  await workbench.openExample('booking');
  await inspector.getByRole('button', { name: /^Refinement/ }).click();
  await workbench.enter('3', inspector.getByLabel('Tolerance, for Book.status'));
  expect(await workbench.text()).toContain('refine Book.status { tolerance 3 }');
});

test('a variable that leaves a shared declaration stays in the form', async ({ workbench }) => {
  const { inspector } = workbench;
  await workbench.open('input a, b: bool\n');
  await inspector.getByRole('button', { name: /^a input/ }).click();
  await inspector.getByLabel('Type', { exact: true }).selectOption('An array');
  await workbench.enter('record { on: bool }[3]', inspector.getByLabel('Type as text'));
  await expect(inspector.getByRole('textbox', { name: 'Name' })).toHaveValue('a');
  expect(await workbench.text()).toContain('input a: record { on: bool }[3]');
});

test('a walk through an hour and 50 ms has a time axis, and is kept as a test', async ({
  page,
  workbench,
}) => {
  const { moves } = workbench;
  await workbench.openExample('battery');
  await workbench.button('Simulate').click();
  await workbench.enter('1', moves.getByLabel('Time to wait: amount'));
  await moves.getByLabel('Time to wait: unit').selectOption('h');
  await move(page, () => workbench.button('Wait').click());
  await move(page, () => moves.getByLabel('link_ok').click());
  await moves.getByLabel('Change them in the same step').check();
  await moves.getByLabel('ignition').click();
  await expect(workbench.currentState).toContainText('Closed');
  await moves.getByLabel('Change them in the same step').uncheck();
  await move(page, () => workbench.enter('4300', moves.getByRole('textbox', { name: 'cell_mv' })));
  await move(page, () => workbench.button('Wait until the next deadline (50 ms)').click());

  await expect(await columnOf(page, 'time')).toHaveText(['0', '1 h', '1 h', '1 h', '1 h 50 ms']);
  await expect(await columnOf(page, 'fired')).toHaveText(['', '', 'wake, close', '', 'trip']);
  await expect(page.getByRole('radio', { name: 'Plots' })).toHaveCount(0);
  await page.getByRole('radio', { name: 'Waveform' }).click();
  await expect(page.locator('.waveform time')).toHaveText(['0', '1 h', '1 h 50 ms']);
  await keepAsCertainTest(workbench);
});

test('a walk goes on from the middle of a chain of transitions in a behaviour', async ({
  page,
  workbench,
}) => {
  await workbench.openExample('washer');
  await page.getByRole('tab', { name: 'Behaviours' }).click();
  await page
    .getByRole('row')
    .filter({ hasText: /quiescentStart$/ })
    .last()
    .getByText('quiescent')
    .click();
  await traceIn(page).getByText('Start', { exact: true }).click();
  await workbench.button('Step on from here').click();
  await expect(workbench.button('Wait until the next deadline (20 min)')).toBeVisible();
  await expect(await columnOf(page, 'fired')).toHaveText(['', '', 'Idle → Fill, Fill → Wash']);
  await move(page, () => workbench.moves.getByRole('button', { name: 'Pause' }).click());
  await keepAsCertainTest(workbench);
});

test('a walk offers only the handles that have been issued', async ({ page, workbench }) => {
  const { moves } = workbench;
  await workbench.openExample('booking');
  await workbench.button('Simulate').click();
  await expect(moves.getByRole('button', { name: 'Cancel' })).toBeDisabled();
  await move(page, () => moves.getByRole('button', { name: 'Book' }).click());
  await move(page, () => moves.getByRole('button', { name: 'Book' }).click());
  await expect(moves.getByRole('combobox', { name: 'id' }).getByRole('option')).toHaveText(['id1']);
  await expect(await columnOf(page, 'Book.status')).toHaveText(['–', '201', '409']);
  await keepAsCertainTest(workbench);
});
