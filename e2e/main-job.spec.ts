import { unzipSync } from 'fflate';
import { runVitest, writeInto } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

const DOOR = `export class Door {
  state = "locked";
  failures = 0;
  type(code: number) {
    if (this.state !== "locked") return;
    this.failures = code === 4711 ? 0 : this.failures + 1;
    this.state = code === 4711 ? "open" : this.failures >= Number(process.env.ALLOWED_FAILURES) ? "blocked" : "locked";
  }
}`;

/** Fills in the skeleton as its user would: each line that throws becomes the real call. */
function bound(skeleton) {
  const bodies = {
    setup: 'this.door = new Door();',
    'the call Enter': 'this.door.type(code);',
    'reading unlocked': 'return this.door.state === "open";',
    'reading alarm': 'return this.door.state === "blocked";',
  };
  const filled = skeleton.replace(
    /throw new MissingBinding\("(.*)"\);/g,
    (line, what) => bodies[what] ?? line,
  );
  return `import { Door } from "./door.js";\n${filled}`;
}

test('a newcomer draws a keypad, steps through it, and exports a test that catches a fault', async ({
  page,
  workbench,
}, info) => {
  const { inspector } = workbench;
  const back = () => workbench.button('Back to the model').click();

  await test.step('draw the states', async () => {
    await page.goto('/');
    await page.getByRole('link', { name: 'New model' }).click();
    await expect(page.getByText('Double-click to draw a state')).toBeVisible();
    await workbench.enter('keypad', page.getByLabel('Model name'));
    await workbench.drawState('Locked', 330, 200);
    await workbench.drawState('Open', 130, 440);
    await workbench.drawState('Blocked', 530, 440);
    await workbench.enter('Door', inspector.getByLabel('Machine name'));
    await back();
  });

  await test.step('add the variables and an event with a parameter', async () => {
    for (const [output, state] of [
      ['unlocked', 'Open'],
      ['alarm', 'Blocked'],
    ]) {
      await workbench.button('Add a variable').click();
      await workbench.enter(output);
      await workbench.addPhrase('Is true exactly when', 'Door', 'is', state);
      await back();
    }
    await workbench.button('Add a variable').click();
    await workbench.enter('attempts');
    await inspector.getByLabel('Role').selectOption('Hidden');
    await inspector.getByLabel('Type', { exact: true }).selectOption('A whole number');
    await workbench.enter('2', inspector.getByLabel('Highest'));
    await expect(inspector.getByLabel('Starts as')).toHaveValue('0');
    await back();

    await workbench.button('Add an event').click();
    await workbench.enter('Enter');
    await workbench.button('Add a parameter').click();
    await workbench.enter('code', inspector.getByLabel('Parameter name'));
    await workbench.enter('9999', inspector.getByLabel('Highest'));
  });

  await test.step('draw the transitions', async () => {
    const event = inspector.getByLabel('Event', { exact: true });
    await workbench.drawTransition('Locked', 'Open');
    await event.selectOption('Enter');
    await workbench.addPhrase('When', 'code', 'is', 4711);
    await workbench.addPhrase('Then', 'attempts', 'becomes', 0);

    await workbench.drawTransition('Locked', 'Locked');
    await event.selectOption('Enter');
    await workbench.addPhrase('When', 'code', 'is not', 4711);
    await workbench.addPhrase('When', 'attempts', 'is below', 2);
    await workbench.addPhrase('Then', 'attempts', 'rises by', 1);

    await workbench.drawTransition('Locked', 'Blocked');
    await event.selectOption('Enter');
    await workbench.addPhrase('When', 'code', 'is not', 4711);
    await workbench.addPhrase('When', 'attempts', 'is', 2);

    // Upwards at once: near the canvas's lower edge the view would pan, and take the target along.
    await workbench.drawTransition('Open', 'Locked', -40);
    await event.selectOption('A new event…');
    await workbench.enter('Close');
    await back();
  });

  await test.step('step through it', async () => {
    await workbench.button('Simulate').click();
    await expect(workbench.currentState).toHaveText('Locked');
    await expect(workbench.moves.getByRole('button', { name: 'Close' })).toBeDisabled();
    await expect(workbench.moves).toContainText('‘Close’ needs ‘Door == Open’');
    await workbench.moves.locator('.move', { hasText: '→ Open' }).getByRole('button').click();
    await expect(workbench.currentState).toHaveText('Open');
    await workbench.moves.getByRole('button', { name: 'Close' }).click();
    await expect(workbench.currentState).toHaveText('Locked');
    await workbench.button('Step back').click();
    await expect(workbench.currentState).toHaveText('Open');
  });

  await test.step('add a goal and get the shortest test', async () => {
    await workbench.button('Add a goal').click();
    await workbench.enter('Alarmed');
    await workbench.addPhrase('Reached when', 'alarm', 'is', 'true');
    await workbench.button('Generate').click();
    await expect(workbench.goals).toHaveText([/Alarmed.*certain, 3 calls/]);
    await expect(workbench.steps).toHaveText([
      /start/,
      /Enter\(0\)/,
      /Enter\(0\)/,
      /Enter\(0\).*expect alarm = true/,
    ]);
    await expect(page.getByRole('tab', { name: 'Problems', exact: true })).toBeVisible();
  });

  await test.step('export it and run it', async () => {
    await workbench.button('Export').click();
    await expect(page.getByRole('dialog')).toContainText('await system.enter(0);');
    const tests = await workbench.download(() => workbench.button('Download the tests').click());
    const skeleton = await workbench.download(() =>
      workbench.button('Download the adapter skeleton').click(),
    );
    const folder = info.outputPath('exported');
    writeInto(folder, { ...unzipSync(tests.bytes), [skeleton.name]: skeleton.bytes, 'door.ts': DOOR });
    expect(runVitest(folder)).toEqual({
      verdicts: ['failed'],
      output: expect.stringContaining('Bind setup in keypad.adapter.ts'),
    });

    writeInto(folder, { [skeleton.name]: bound(String(skeleton.bytes)) });
    expect(runVitest(folder, { ALLOWED_FAILURES: '3' }).verdicts).toEqual(['passed']);
    expect(runVitest(folder, { ALLOWED_FAILURES: '4' })).toEqual({
      verdicts: ['failed'],
      output: expect.stringContaining('expected false to be true'),
    });
  });
});
