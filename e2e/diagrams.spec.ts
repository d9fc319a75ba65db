import { telltale, writeInto } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

const PLAYER = `stateDiagram-v2
  [*] --> Stopped
  state Active {
    [*] --> Playing
    Playing --> Paused : pause
    Paused --> Playing : play
  }
  Stopped --> Active : play [disc is in] / spin up
  Active --> Stopped : stop
  Paused --> Stopped : after 5 min`;
const GATE =
  'State\tEvent\tNext state\tExpected output\nLocked\tcoin\tOpen\tgreen\nOpen\tpush\tLocked\tred\n';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+V');
}

test('the command line tests a table, and draws a diagram again', () => {
  const folder = test.info().outputPath();
  writeInto(folder, { 'gate.tsv': GATE, 'player.mmd': PLAYER });
  const tests = telltale(['generate', 'gate.tsv', '--cover', 'transitions'], folder);
  expect(tests).toMatchObject({ status: 0, stdout: expect.stringContaining('state = Open, output = green') });
  expect(telltale(['convert', 'player.mmd', '--to', 'dot'], folder)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('label="Active"'),
    stderr: expect.stringContaining('player.mmd:8:3: warning: The guard ‘disc is in’'),
  });
});

test('a pasted diagram becomes a model, which is saved as Mermaid and as DOT', async ({
  page,
  workbench,
}) => {
  await page.goto('/');
  await expect(page.getByText(/paste .* a Mermaid/)).toBeVisible();
  await paste(page, PLAYER);
  await expect(workbench.state('Paused')).toBeVisible();
  await expect(page.locator('.notice')).toContainText('pasted.mmd:8:3: The guard ‘disc is in’');

  for (const [format, name, line] of [
    ['Mermaid', 'pasted.mmd', 'state "Active" as s2 {'],
    ['DOT', 'pasted.dot', 'subgraph cluster_s2 {'],
  ]) {
    await workbench.button('Save in another format').click();
    const saved = await workbench.download(() =>
      page.getByRole('menuitem', { name: `Save as ${format}` }).click(),
    );
    expect(saved.name).toBe(name);
    expect(String(saved.bytes)).toContain(line);
  }
});

test('an empty editor takes a table as a model, and one with text takes it as text', async ({
  page,
  workbench,
}) => {
  await page.goto('/#new');
  await workbench.editor.click();
  await paste(page, GATE);
  await expect(workbench.state('Locked')).toBeVisible();

  await workbench.editor.click();
  await paste(page, GATE);
  await expect(workbench.editor).toContainText('Expected output');
});

test('an empty editor keeps pasted text that is in the language', async ({ page, workbench }) => {
  const text = 'input a, b: bool\ninput c, d: bool\n';
  await page.goto('/#new');
  await workbench.editor.click();
  await paste(page, text);
  await expect(workbench.editor).toContainText('input c, d');
});

test('a dropped PlantUML file becomes a model', async ({ page, workbench }) => {
  await page.goto('/');
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['@startuml\n[*] -> Off\nOff -> On : press\n@enduml'], 'lamp.puml'));
    return transfer;
  });
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await expect(workbench.state('On')).toBeVisible();
});
