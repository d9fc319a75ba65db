import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve, telltale, writeInto } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

const tank = (leak) => `<?xml version="1.0" encoding="utf-8"?>
<xmile version="1.0" xmlns="http://docs.oasis-open.org/xmile/ns/XMILE/v1.0">
  <model>
    <variables>
      <stock name="Water Level"><eqn>100</eqn><outflow>leak</outflow></stock>
      <flow name="leak"><eqn>${leak}</eqn></flow>
    </variables>
  </model>
</xmile>`;
const lift = (name, floor, rest) =>
  JSON.stringify({
    models: [
      {
        name,
        vertices: [
          { id: 'a', name: 'v_Lobby', sharedState: 'Lobby', properties: { x: 0, y: 0 } },
          { id: 'b', name: `v_${floor}`, properties: { x: 0, y: 160 } },
        ],
        edges: [
          { id: 'go', name: `e_To${floor}`, sourceVertexId: 'a', targetVertexId: 'b', actions: ['ring()'] },
          { id: 'back', name: 'e_Return', sourceVertexId: 'b', targetVertexId: 'a' },
        ],
        ...rest,
      },
    ],
  });
const FILES = {
  'up.json': lift('Up', 'Roof', { startElementId: 'a' }),
  'down.JSON': lift('Down', 'Cellar'),
  'tank.STMX': tank('water_level / 4'),
  'burst.xmile': tank('STEP(5, 2)'),
  'cut.xml': '<xmile>\n  <model>',
  'untidy.tell': 'var   x:bool',
};
const WARNING = '‘leak’ has no clear sign, because it depends on the time.';

function inFolder(...args) {
  writeInto(test.info().outputPath(), FILES);
  return telltale(args, test.info().outputPath());
}

test('the command line converts, simulates and tests an XMILE file', () => {
  const converted = inFolder('convert', 'tank.STMX', '--to', 'tell');
  expect(converted).toMatchObject({ status: 0, stderr: '' });
  expect(converted.stdout).toContain('constraint rate(Water_Level) == -leak');
  expect(inFolder('convert', 'tank.STMX', '--out', 'tank.tell').status).toBe(0);
  expect(readFileSync(test.info().outputPath('tank.tell'), 'utf8')).toBe(converted.stdout);
  expect(inFolder('convert', 'untidy.tell', '--to', 'tell').stdout).toBe('var x: bool\n');

  expect(inFolder('simulate', 'tank.STMX').stdout).toContain('1 behaviour: 1 quiescent.');
  const suite = JSON.parse(inFolder('generate', 'tank.STMX', '--cover', 'endings', '--json').stdout);
  expect(suite).toMatchObject({ model: 'tank', goals: [{ status: 'covered' }] });
  expect(inFolder('simulate', 'burst.xmile').stderr).toContain(`burst.xmile:6:25: warning: ${WARNING}`);
});

test('the command line refuses broken XML, and to write over a file', () => {
  expect(inFolder('convert', 'cut.xml')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('cut.xml:2:10: This is not well-formed XML.'),
  });
  expect(inFolder('convert', 'tank.STMX', '--out', './tank.STMX').status).toBe(2);
  expect(readFileSync(test.info().outputPath('tank.STMX'), 'utf8')).toBe(FILES['tank.STMX']);
});

test('the page opens an XMILE file, and says what has no clear sign', async ({ page, workbench }) => {
  const notice = page.locator('.notice');
  await workbench.open(FILES['burst.xmile'], 'burst.xmile');
  await expect(notice).toContainText(`burst.xmile:6:25: ${WARNING}`);
  const saved = await workbench.download(() => workbench.button('Save').click());
  expect(saved.name).toBe('burst.tell');
  expect(String(saved.bytes)).toBe(inFolder('convert', 'burst.xmile').stdout);

  await page.locator('input[type=file]').setInputFiles(test.info().outputPath('cut.xml'));
  await expect(notice).toContainText('cut.xml:2:10: This is not well-formed XML.');

  const server = await serve(join(test.info().outputPath(), 'burst.xmile'));
  try {
    await page.goto(server.address);
    await expect(workbench.editor).toContainText('Water_Level');
    await expect(notice).toContainText(WARNING);
  } finally {
    server.stop();
  }
});

test('the command line joins GraphWalker files, and no others', () => {
  const joined = inFolder('convert', 'up.json', 'down.JSON');
  expect(joined.stdout).toContain('v_Lobby -> v_Cellar on e_ToCellar');
  expect(joined.stderr).toMatch(/^down\.JSON:1:\d+: warning: The action ‘ring\(\)’ is not understood/m);
  expect(inFolder('convert', 'up.json', 'untidy.tell')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('untidy.tell:1:1: This cannot be joined with up.json.'),
  });
  const suite = JSON.parse(inFolder('generate', 'up.json', '--cover', 'transitions', '--json').stdout);
  expect(suite.goals.map(({ status }) => status)).toEqual(['covered', 'covered']);
  expect(suite.tests.at(-1).steps.at(-1).expect).toEqual({ vertex: 'v_Lobby' });
});

test('GraphWalker files that are dropped together become one diagram', async ({ page, workbench }) => {
  await page.goto('/');
  await expect(page.locator('input[type=file]')).toBeAttached();
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const name of ['up.json', 'down.JSON']) transfer.items.add(new File([files[name]], name));
    return transfer;
  }, FILES);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  for (const name of ['v_Lobby', 'v_Roof', 'v_Cellar']) await expect(workbench.state(name)).toBeVisible();
  await expect(page.locator('.notice')).toContainText(/up\.json:1:\d+: The action ‘ring\(\)’/);
  const saved = await workbench.download(() => workbench.button('Save').click());
  expect(saved.name).toBe('up.tell');
  expect(String(saved.bytes)).toContain('v_Cellar -> v_Lobby on e_Return');
});
