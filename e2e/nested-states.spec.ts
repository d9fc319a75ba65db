import { readFileSync } from 'node:fs';
import { expect, test } from './support/workbench.ts';

const PRINTER = readFileSync('e2e/systems/printer.tell', 'utf8');
const WASHER = readFileSync('src/examples/washer.tell', 'utf8');

const boxOf = (workbench, name) => workbench.state(name).boundingBox();
const labelOf = (page, text) => page.locator('.edge-label', { hasText: text });
const withoutLayout = (text) => text.replace(/\nlayout \{[^]*/, '');

const touches = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const holds = (a, b) =>
  a.x < b.x && a.y < b.y && a.x + a.width > b.x + b.width && a.y + a.height > b.y + b.height;

async function expectInside(workbench, group, state, isInside = true) {
  const relation = isInside ? holds : touches;
  await expect
    .poll(async () => relation(await boxOf(workbench, group), await boxOf(workbench, state)))
    .toBe(isInside);
}

/** A free spot in a group, near its bottom left corner. */
async function cornerOf(workbench, group) {
  const { x, y, height } = await boxOf(workbench, group);
  return { x: x + 14, y: y + height - 14 };
}

test('in an automatic layout, nothing lies on a label, a state or a border', async ({ page, workbench }) => {
  const examples = ['battery', 'window'].map((name) => readFileSync(`src/examples/${name}.tell`, 'utf8'));
  for (const text of [...examples, WASHER, PRINTER]) {
    await workbench.open(text);
    await expect(page.locator('.edge-label').first()).toBeVisible();
    const boxes = await page.locator('.edge-label, .react-flow__node').evaluateAll((all) =>
      all.map((each) => ({
        ...each.getBoundingClientRect().toJSON(),
        text: each.textContent,
        isGroup: each.matches('.open-group'),
      })),
    );
    const clash = (a, b) =>
      a !== b && touches(a, b) && !(a.isGroup && holds(a, b)) && !(b.isGroup && holds(b, a));
    expect(boxes.filter((a) => boxes.some((b) => clash(a, b))).map((box) => box.text)).toEqual([]);
  }
  await expectInside(workbench, 'On', 'Busy');
  await expectInside(workbench, 'Busy', 'Printing');
  await expectInside(workbench, 'Printing', 'Drying');
  await expectInside(workbench, 'On', 'Broken', false);
});

test('a group shows its actions, is painted with its state, folds, and is in a saved picture', async ({
  page,
  workbench,
}) => {
  await workbench.openExample('washer');
  const running = workbench.state('Running');
  await expect(running).toContainText('entry locked := true');
  await expect(running.getByRole('img', { name: 'history' })).toBeVisible();
  await workbench.steps.last().click();
  await expect(workbench.currentState).toContainText(['Running', 'Spin']);
  await expect(page.locator('.edge-label.active')).toHaveText('Resume');

  await workbench.button('Save as a picture').click();
  const picture = await workbench.download(() => page.getByRole('menuitem', { name: 'SVG' }).click());
  expect(String(picture.bytes)).toMatch(/Running.*exit locked := false.*after 20 min.*Wash/);

  await workbench.button('Fold Running').click();
  await expect(workbench.state('Spin')).toBeHidden();
  await expect(workbench.currentState.locator('.value')).toHaveText('Spin');
  await expect(page.getByLabel('from Running to Idle, after 5 min, from Spin')).toBeAttached();
  await expect(labelOf(page, 'after 20 min')).toBeHidden();
  await workbench.button('Unfold Running').click();
  await expect(workbench.state('Spin')).toBeVisible();
  expect(await workbench.text()).toBe(WASHER);

  await workbench.button('Fold Running').click();
  await workbench.clickWord('Wash', /state\sWash/);
  await expect(workbench.state('Wash')).toHaveClass(/selected/);
  await workbench.clickWord('history', 'history');
  await expect(running).toHaveClass(/selected/);
});

test('groups are drawn, filled, moved, left and deleted without syntax', async ({ page, workbench }) => {
  const expectMachine = async (...lines) =>
    expect(withoutLayout(await workbench.text())).toBe(
      `machine M {\n${lines.map((line) => line && `  ${line}`).join('\n')}\n}\n`,
    );
  const layout = 'layout { M.Off at (0, 0)  M.On at (300, 0)  M.Spare at (0, 300)  M.Far at (600, 400) }\n';
  const original = `machine M {\n  initial state Off\n  state On, Spare, Far\n}\n\n${layout}`;
  await workbench.open(original);

  await workbench.state('On').click();
  await workbench.button('Turn into a group').click();
  await expect(page.getByLabel('State name')).toBeFocused();
  await workbench.enter('Low');
  const corner = await cornerOf(workbench, 'On');
  await page.mouse.dblclick(corner.x, corner.y);
  await expect(page.getByLabel('State name')).toBeFocused();
  await workbench.enter('High');
  await expectInside(workbench, 'On', 'High');
  await expectInside(workbench, 'High', 'Low', false);

  await workbench.drag(await workbench.centreOf('Spare'), await cornerOf(workbench, 'On'));
  await expect(workbench.editor).toContainText('state High, Spare');
  await expectInside(workbench, 'On', 'Spare');
  // Its rim moves once the group has grown around the state.
  await expect(async () => {
    await workbench.connect('On', 'Off');
    await expect(workbench.inspector.getByLabel('To', { exact: true })).toHaveValue('Off', { timeout: 5000 });
  }).toPass({ timeout: 30_000 });
  await expectMachine(
    'initial state Off',
    'state On {',
    '  initial state Low',
    '  state High, Spare',
    '}',
    'state Far',
    '',
    'On -> Off',
  );

  const [group, before] = [await boxOf(workbench, 'On'), await boxOf(workbench, 'High')];
  // The other corner is next to the rim of Spare.
  const grip = { x: group.x + group.width - 20, y: group.y + group.height - 20 };
  await workbench.drag(grip, { x: grip.x + 10, y: grip.y + 80 });
  await expect.poll(async () => (await boxOf(workbench, 'High')).y).toBeGreaterThan(before.y + 40);

  const far = await workbench.centreOf('Far');
  await workbench.drag(await workbench.centreOf('Low'), { x: far.x, y: far.y - 300 });
  await expectInside(workbench, 'On', 'Low', false);
  await expectMachine(
    'initial state Off',
    'state On {',
    '  initial state High',
    '  state Spare',
    '}',
    'state Far, Low',
    '',
    'On -> Off',
  );

  await workbench.state('On').getByText('On', { exact: true }).dblclick({ force: true });
  await workbench.enter('Running');
  await expect(workbench.state('Running')).toHaveClass(/selected/);
  await page.keyboard.press('Delete');
  await expectMachine('initial state Off', 'state Far, Low');
  expect(await workbench.text()).not.toContain('High');

  while (await workbench.button('Undo').isEnabled()) await workbench.button('Undo').click();
  expect(await workbench.text()).toBe(original);
});

test('a group that loses its only state is a plain state in that place', async ({ page, workbench }) => {
  const model = (state, positions) =>
    `component C() {\n  machine M {\n    initial state A\n    ${state}\n  }\n}\npart p = C()\n\nlayout {\n  p.M.A at (0, 0)\n  ${positions}\n}\n`;
  await workbench.open(model('state G { history  initial state B }', 'p.M.B at (300, 200)'));
  await workbench.state('B').click();
  await page.keyboard.press('Delete');
  expect(await workbench.text()).toBe(model('state G', 'p.M.G at (300, 200)'));

  await workbench.button('Undo').click();
  const from = await workbench.centreOf('B');
  await workbench.drag(from, { x: from.x - 330, y: from.y });
  await expect(workbench.button('Fold G')).toBeHidden();
  expect(await workbench.text()).toMatch(/state G\n\s+state B\n[^]*p\.M\.G at \(300, 200\)/);
});

test('a state typed into a group appears there, and no other moves', async ({ page, workbench }) => {
  await workbench.openExample('washer');
  const boxes = () =>
    Promise.all(['Idle', 'Paused', 'Fill', 'Wash', 'Spin'].map((name) => boxOf(workbench, name)));
  await expect(workbench.steps.first()).toBeVisible();
  const before = await boxes();
  await workbench.clickWord('Wash', /state\sWash/);
  await page.keyboard.press('End');
  await page.keyboard.type(', Rinse');
  await expectInside(workbench, 'Running', 'Rinse');
  for (const name of ['Idle', 'Paused']) await expectInside(workbench, 'Running', name, false);
  expect(await boxes()).toEqual(before);
});

test('labels show durations, tags, and priorities where arrows compete', async ({ page, workbench }) => {
  await workbench.openExample('battery');
  await expect(labelOf(page, 'trip').locator('text')).toHaveText([
    '1',
    'trip',
    'when cell_mv > 4250 for 50 ms',
    'code := overvoltage',
    '@req BMS-12',
  ]);
  await expect(labelOf(page, 'give_up: after 2 s').locator('.priority')).toHaveText('2');
  await expect(
    page.getByLabel('from Sleep to Precharge, wake, when ignition', { exact: true }),
  ).toBeAttached();
});

test('overlapping arrows are both flagged in a model without goals, until it is ordered', async ({
  page,
  workbench,
}) => {
  await workbench.open(PRINTER);
  const flagged = page.locator('.edge-label', { has: page.getByRole('img', { name: 'overlaps' }) });
  await expect(flagged.locator('title')).toHaveText([/can both be enabled/, /can both be enabled/]);
  await flagged.first().click();
  await expect(page.locator('.flow').getByRole('status')).toContainText('for example when hot is true');

  await workbench.state('Off').click();
  await workbench.clickWord('machine', 'machine');
  await page.keyboard.press('Home');
  await page.keyboard.type('ordered ');
  await expect(labelOf(page, 'Print').locator('.priority')).toHaveText(['1', '2']);
  await expect(flagged).toHaveCount(0);
});

test('the overview shows results on their operation, a record as one node, and what a fault breaks', async ({
  page,
  workbench,
}) => {
  await workbench.openExample('booking');
  await workbench.steps.last().click();
  await expect(page.locator('.react-flow__node')).toHaveText([
    /^Book.*returns status.*returns fresh id.*409$/,
    /^Cancel.*returns status$/,
    /^bookings/,
  ]);
  await expect(workbench.variable('bookings').locator('.value')).toHaveAttribute('title', /owner is alice/);

  await workbench.openExample('window');
  await page.getByRole('tab', { name: 'Cause and effect' }).click();
  await expect(page.getByLabel('from call SensorDead to variable sensor_ok, breaks')).toBeAttached();
});
