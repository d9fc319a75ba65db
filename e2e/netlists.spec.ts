import { runVitest, telltale, writeInto } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

const door = (answer) => `digraph {
  __start0 -> shut
  shut -> open [label="push / creak"]
  open -> shut [label="push / ${answer}"]
}`;
const FILES = {
  'latch.bench': 'INPUT(a)\nINPUT(b)\nOUTPUT(a)\nOUTPUT(q)\nq = DFF(d)\nd = NAND(a, b)\n',
  'broken.bench': 'INPUT(a)\nOUTPUT(y)\ny = NOT(x)\n',
  'door.dot': door('slam!'),
  'quiet.GV': door('click'),
};
const ADAPTER = `export class Adapter {
  a = false; b = false; q = false;
  setup() {}
  teardown() {}
  setA(value) { this.a = value; }
  setB(value) { this.b = value; }
  tick() { this.q = !(this.a && this.b); }
  readQ() { return this.q; }
  readA() { return this.a && !process.env.OPEN_PIN; }
}`;

function inFolder(...args) {
  writeInto(test.info().outputPath(), FILES);
  return telltale(args, test.info().outputPath());
}

test('the tests of a netlist set and read a pin that is both an input and an output', () => {
  const { goals, tests } = JSON.parse(inFolder('distinguish', 'latch.bench', '--json').stdout);
  expect(goals.map(({ discrimination }) => discrimination)).toEqual(Array(8).fill('definite'));
  for (const step of tests.flatMap(({ steps }) => steps)) {
    expect(step.expect).toEqual({ a: step.set.a, q: expect.any(Boolean) });
  }

  expect(inFolder('distinguish', 'latch.bench', '--format', 'vitest', '--out', 'out').status).toBe(0);
  const folder = test.info().outputPath('out');
  writeInto(folder, { 'latch.adapter.ts': ADAPTER });
  expect(runVitest(folder, {}).verdicts).toEqual(tests.map(() => 'passed'));
  expect(runVitest(folder, { OPEN_PIN: '1' }).verdicts).toContain('failed');
});

test('the command line tells two Mealy machines apart', () => {
  const { tests } = JSON.parse(inFolder('distinguish', 'door.dot', 'quiet.GV', '--json').stdout);
  expect(tests[0].steps.map((step) => step.expect.output)).toEqual(['(start)', 'creak', 'slam!']);
});

for (const [file, converted] of [
  ['latch.bench', 'latch.tell'],
  ['door.dot', 'door.tell'],
]) {
  test(`the page opens ${file}, and refuses a broken netlist`, async ({ page, workbench }) => {
    await workbench.open(FILES[file], file);
    const saved = await workbench.download(() => workbench.button('Save').click());
    expect(saved.name).toBe(converted);
    expect(String(saved.bytes)).toBe(inFolder('convert', file).stdout);

    await page.locator('input[type=file]').setInputFiles(test.info().outputPath('broken.bench'));
    await expect(page.locator('.notice')).toContainText('broken.bench:3:9: ‘x’ is neither');
  });
}
