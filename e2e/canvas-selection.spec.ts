import { readFileSync } from 'node:fs';
import { expect, test } from './support/workbench.ts';

const LIFT = readFileSync('src/examples/lift.tell', 'utf8');

const selected = (page) => page.locator('.react-flow__node.selected');
const press = (page, key) => page.keyboard.press(`ControlOrMeta+${key}`);

async function openLift(workbench) {
  await workbench.open(LIFT);
  await expect(workbench.state('Closed')).toBeVisible();
}

async function boxAround(page, workbench, first, last) {
  const [from, to] = await Promise.all([first, last].map((name) => workbench.state(name).boundingBox()));
  await page.keyboard.down('Shift');
  await workbench.drag({ x: from.x - 12, y: from.y - 12 }, { x: to.x + to.width, y: to.y + to.height });
  await page.keyboard.up('Shift');
}

test('several states are selected, and moved or deleted in one step', async ({ page, workbench }) => {
  await openLift(workbench);
  await workbench.state('Closed').click();
  await workbench.state('Open').click({ modifiers: ['Shift'] });
  await workbench.state('Closing').click({ modifiers: ['ControlOrMeta'] });
  await workbench.state('Closed').click({ modifiers: ['Shift'] });
  await expect(selected(page)).toHaveText(['Open', 'Closing']);

  await boxAround(page, workbench, 'Opening', 'Open');
  await expect(selected(page)).toHaveText(['Opening', 'Open']);
  const from = await workbench.centreOf('Open');
  await workbench.drag(from, { x: from.x - 40, y: from.y });
  const moved = await workbench.text();
  const [, x, y] = /Door.Open +at \((\d+), (\d+)\)/.exec(moved).map(Number);
  expect(x).toBeLessThan(440);
  expect(moved).toBe(LIFT.replace('(440, 340)', `(${x}, ${y})`).replace('(440, 100)', `(${x}, ${y - 240})`));
  await workbench.button('Undo').click();
  expect(await workbench.text()).toBe(LIFT);

  await workbench.button('Delete the selection').click();
  await expect(page.locator('.react-flow__node')).toHaveText(['Closed', 'Closing']);
  await press(page, 'Z');
  expect(await workbench.text()).toBe(LIFT);
});

test('states are duplicated beside their originals, in their group', async ({ page, workbench }) => {
  await workbench.openExample('washer');
  await workbench.state('Wash').click();
  await workbench.state('Spin').click({ modifiers: ['Shift'] });
  await press(page, 'D');
  await expect(selected(page)).toHaveText(['Wash2', 'Spin2']);
  expect(await workbench.text()).toContain('    state Wash2, Spin2\n    Wash2 -> Spin2 after 20 min\n  }');
  const [original, copy] = await Promise.all(['Wash', 'Wash2'].map((name) => workbench.centreOf(name)));
  expect(Math.hypot(copy.x - original.x, copy.y - original.y)).toBeGreaterThan(original.width);
  await workbench.button('Undo').click();
  expect(await workbench.text()).toBe(readFileSync('src/examples/washer.tell', 'utf8'));
});

test('what is cut in one tab is pasted in another, with what it mentions', async ({
  page,
  context,
  workbench,
}) => {
  await openLift(workbench);
  await boxAround(page, workbench, 'Opening', 'Open');
  await press(page, 'X');
  await expect(workbench.state('Open')).toBeHidden();

  const other = new workbench.constructor(await context.newPage());
  await other.page.goto('/#new');
  await expect(other.editor).toBeVisible();
  await press(other.page, 'V');
  await expect(selected(other.page)).toHaveText(['Opening', 'Open']);
  await expect(other.page.getByRole('alert').filter({ hasText: 'came along' })).toContainText('‘waited’');
  const text = await other.text();
  for (const part of [
    'var waited: 0..2',
    'init waited == 0',
    'initial state Opening',
    'Open -> Open when waited < 2',
  ]) {
    expect(text).toContain(part);
  }
  await expect(other.button('Generate')).toBeEnabled();
});

test('quantities are copied with their relations, onto the diagram that shows them', async ({
  page,
  workbench,
}) => {
  await workbench.openExample('bathtub');
  await workbench.variable('amount').click();
  await workbench.variable('outflow').click({ modifiers: ['Shift'] });
  await press(page, 'C');
  await page.getByRole('tab', { name: 'Cause and effect' }).click();
  await workbench.button('Add a machine').click();
  await press(page, 'V');
  await expect(selected(page)).toHaveText(['amount2', 'outflow2']);
  expect(await workbench.text()).toContain('constraint drain2: M+(amount2, outflow2) through (0, 0)');

  await workbench.variable('net').click();
  await press(page, 'A');
  await page.keyboard.press('Delete');
  await expect.poll(() => workbench.text()).not.toMatch(/^(var|output|constraint|init|refine|layout)/m);
});

test('gates are copied by the buttons, and keep their inputs', async ({ page, context, workbench }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await workbench.openExample('shipping');
  await workbench.variable('discounted').click();
  await workbench.variable('member').click({ modifiers: ['Shift'] });
  await workbench.button('Copy').click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain('input member: bool');
  await press(page, 'V');
  await expect(selected(page)).toHaveCount(3);
  expect(await workbench.text()).toContain('constraint discounted2 == (premium || (member2 && large_order))');
  await workbench.button('Delete the selection').click();
  await expect.poll(() => workbench.text()).not.toMatch(/discounted2|member2/);
});

test('a large machine opens at its start, and is sketched from afar', async ({ page, workbench }) => {
  const names = Array.from({ length: 500 }, (_, i) => `S${i}`);
  const arrows = names.map((name, i) => `  ${name} -> ${names[(i + 1) % names.length]} on Go`);
  await workbench.open(
    `event Go\nmachine M {\n  initial state S0\n  state ${names.slice(1).join(', ')}\n${arrows.join('\n')}\n}\n`,
  );
  await expect(workbench.state('S0')).toBeInViewport();
  expect(await page.locator('.react-flow__node').count()).toBeLessThan(100);
  await workbench.button('Show everything').click();
  await expect(page.locator('.react-flow__node')).toHaveCount(0);
  await expect(page.locator('.sketch .outline').first()).toBeVisible();
  await press(page, 'A');
  await expect(page.getByRole('toolbar', { name: 'Selection' })).toHaveText('500 selected');
  await page.locator('.react-flow__pane').dblclick();
  await expect(page.locator('.react-flow__node').first()).toBeAttached();
});

const GATE = `event Go
machine Gate {
  initial state Down
  state Busy {
    initial state Rising
    state Up, Falling
    Rising -> Up on Go
    Up -> Falling on Go
  }
  Down -> Busy on Go
}
`;

async function cutStates(page, workbench, names) {
  await workbench.open(GATE);
  for (const name of names) await workbench.state(name).click({ modifiers: ['Shift'] });
  await press(page, 'X');
  await expect(workbench.state(names[0])).toBeHidden();
}

for (const names of [
  ['Rising', 'Up'],
  ['Down', 'Rising'],
  ['Rising', 'Up', 'Falling'],
]) {
  test(`${names.join(', ')} go back to where they were cut, initial as before`, async ({
    page,
    workbench,
  }) => {
    await cutStates(page, workbench, names);
    await press(page, 'V');
    await expect(selected(page)).toHaveCount(names.length);
    const text = await workbench.text();
    const [group] = /state Busy \{[^}]*\}/.exec(text);
    expect(group).toContain('initial state Rising');
    expect(group).toMatch(/state.* Up/);
    expect(text.replace(group, '').match(/initial state \w+/g)).toEqual(['initial state Down']);
    await expect(workbench.button('Generate')).toBeEnabled();
  });
}

test('a cut says how many arrows it removes and does not hold', async ({ page, workbench }) => {
  await cutStates(page, workbench, ['Rising', 'Up']);
  await expect(page.getByText('The cut also removed 1 arrow')).toBeVisible();
});

test('imported variables and the relations to them come along where they are missing', async ({
  page,
  workbench,
}) => {
  const files = {
    'tank.tell':
      'import "rain.tell"\noutput level: quantity(0, BRIM)\nconstraint rate(level) == fall\ninit level == 0\n',
    'rain.tell': 'input raining: bool\nvar fall: quantity(0, inf)\nconstraint (fall > 0) == raining\n',
  };
  await page.goto('/');
  await page.locator('input[type=file]').setInputFiles(
    Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: 'text/plain',
      buffer: Buffer.from(text),
    })),
  );
  await workbench.variable('level').click();
  for (const key of ['A', 'C', 'V']) await press(page, key);
  await expect(selected(page)).toHaveText([/level2/]);
  const twice = await workbench.text();
  expect(twice).toContain('constraint rate(level2) == fall\n');
  expect(twice).not.toMatch(/fall2|raining2/);

  await page.goto('/#new');
  await expect(page.getByText('Double-click to draw')).toBeVisible();
  await press(page, 'V');
  await expect(workbench.variable('raining')).toBeVisible();
  const text = await workbench.text();
  expect(text).toContain('constraint rate(level) == fall');
  expect(text).toContain('constraint (fall > 0) == raining');
});

test('a paste says which names stand for something else here', async ({ page, workbench }) => {
  await workbench.open('const WAIT = 2\nmachine M {\n  initial state A\n  A -> A after WAIT s\n}\n');
  await workbench.state('A').click();
  await press(page, 'C');
  await workbench.open('const WAIT = 600\nmachine N {\n  initial state Z\n}\n');
  await workbench.state('Z').click();
  await press(page, 'V');
  await expect(page.getByText('means something else by ‘WAIT’, so the paste has ‘WAIT2’')).toBeVisible();
});
