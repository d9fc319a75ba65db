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
const FILES = {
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
