import { copyFileSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseXml } from '@rgrove/parse-xml';
import { exported } from './support/exported.ts';
import { CLI, run, serve, telltale, writeInto } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

const KEYPAD = resolve('src/examples/keypad.tell');

/** `masterKey` is called by the second test alone. */
const keypad = (masterKey = '', name = 'readAlarm') => `export class Adapter {
  state = 'locked';
  attempts = 0;
  setup() { process.stdout.write('{"id":"telltale-2","result":null'); }
  enter(code) {
    if (code === 4711) this.state = 'open';
    else if (++this.attempts === 3) this.state = 'blocked';
  }
  close() { this.state = 'locked'; }
  async masterKey() { ${masterKey}; this.state = 'locked'; this.attempts = 0; }
  readUnlocked() { return this.state === 'open'; }
  ${name}() { return this.state === 'blocked'; }
}`;

const COUNTER = `output count: 0..9\ninit count == 0
operation Up { requires count < 9  do count := count + 1 }
operation Down { requires count > 0  do count := count - 1 }
goal Long: count == 1 via count == 9`;

const SKIPPING = `export default {
  setup() { this.count = 0; },
  up() { this.count += 1; },
  down() { this.count -= this.count >= 3 ? 2 : 1; },
  readCount() { return this.count; },
};`;

function newFolder(files = {}) {
  const folder = test.info().outputPath();
  writeInto(folder, files);
  return folder;
}

function runIn(folder, args, env = {}) {
  const ran = run(process.execPath, [CLI, 'run', ...args, '--json'], folder, env);
  const tests = ran.stdout ? JSON.parse(ran.stdout).tests : [];
  return { ...ran, tests, verdicts: tests.map(({ verdict }) => verdict) };
}

test('a suite finds its model, passes whatever the adapter prints, and is shared out', () => {
  const folder = newFolder({ 'a.mjs': keypad() });
  copyFileSync(KEYPAD, join(folder, 'keypad.tell'));
  telltale(['generate', 'keypad.tell', '--out', 's.json'], folder);
  const args = ['s.json', '--adapter', 'a.mjs'];
  expect(runIn(folder, args)).toMatchObject({ status: 0, verdicts: ['passed', 'passed'] });
  expect(runIn(folder, [...args, '--reuse'])).toMatchObject({ status: 0, verdicts: ['passed', 'passed'] });
  const shards = [1, 2, 3].map((i) => runIn(folder, [...args, '--shard', `${i}/3`]));
  expect(shards).toMatchObject([
    { status: 0, tests: [{ name: 'Alarmed' }] },
    { status: 0, tests: [{ name: 'OpenAfterBlock' }] },
    { status: 0, tests: [] },
  ]);
});

for (const [kind, code] of [
  ['hung', 'for (;;);'],
  ['hung', 'await new Promise(() => {})'],
  ['crashed', 'process.exit(0)'],
  ['crashed', 'await new Promise(() => setTimeout(() => { throw new Error("late"); }))'],
  ['threw', 'throw new Error("no key")'],
]) {
  test(`an adapter that does ‘${code}’ fails that test only`, () => {
    const model = `${readFileSync(KEYPAD, 'utf8')}\ngoal Opened: unlocked`;
    const folder = newFolder({ 'a.mjs': keypad(code), 'm.tell': model });
    const options = ['--call-timeout', '2', '--shrink', '0', '--reuse'];
    const { status, verdicts, tests } = runIn(folder, ['m.tell', '--adapter', 'a.mjs', ...options]);
    expect([status, verdicts]).toEqual([1, ['passed', 'failed', 'passed']]);
    expect(tests[1].finding).toMatchObject({ kind, subject: 'masterKey' });
  });
}

test('an empty or misspelt adapter never passes', () => {
  const folder = newFolder({
    'empty.mjs': '',
    'bare.mjs': 'export class Adapter {}',
    'misspelt.cjs': keypad('', 'readAlrm').replace('export class', 'exports.Adapter = class'),
    'broken.mjs': 'export class {',
    'silent.cjs': '',
    'echo.cjs': `require('readline').createInterface({ input: process.stdin })
      .on('line', (line) => console.log(JSON.stringify({ id: JSON.parse(line).id, result: null })));`,
  });
  const ran = (...args) => runIn(folder, [KEYPAD, ...args]);
  for (const [args, words] of [
    [['--adapter', 'empty.mjs'], 'must export a class'],
    [['--adapter', 'broken.mjs'], 'does not start'],
    [['--adapter', 'none.mjs'], 'no such file'],
    [['--command', 'node silent.cjs'], 'ended with status 0'],
    [['--command', 'node echo.cjs'], 'a list of names'],
    [[], '--adapter FILE'],
  ]) {
    expect(runIn(folder, [KEYPAD].concat(args))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(words),
    });
  }
  expect(ran('--adapter', 'bare.mjs')).toMatchObject({ status: 1, verdicts: ['failed', 'failed'] });
  expect(ran('--adapter', 'misspelt.cjs').tests[0].finding.message).toBe(
    'The adapter lacks readAlarm. It has readAlrm, which may be a misspelling.',
  );
});

test('a suite that does not fit its model, and a file of the user’s, are refused', () => {
  const text = readFileSync(KEYPAD, 'utf8');
  const folder = newFolder({ 'a.mjs': keypad(), 'other.tell': text.replaceAll('MasterKey', 'Reset') });
  telltale(['generate', KEYPAD, '--out', 's.json'], folder);
  for (const [args, words] of [
    [[], 'no ‘keypad.tell’ beside this suite'],
    [['--model', 'other.tell'], 'step 4 of ‘OpenAfterBlock’ calls ‘MasterKey’'],
    [['--model', KEYPAD, '--result', 's.json'], 'not a report of an earlier run'],
  ]) {
    expect(runIn(folder, ['s.json', '--adapter', 'a.mjs'].concat(args))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(words),
    });
  }
});

test('no text steers the terminal or breaks the XML', () => {
  const hostile = String.raw`"\x1b[2J\x9b\0\ud800\uffff]]></failure>&\""`;
  const folder = newFolder({
    'a.mjs': keypad(`console.log(${hostile}); throw new Error(${hostile})`),
    'm.tell': readFileSync(KEYPAD, 'utf8').replace('OpenAfterBlock', '`<a b="&">`'),
  });
  const { stdout } = telltale(['run', 'm.tell', '--adapter', 'a.mjs', '--junit', 'out/j.xml'], folder);
  expect(stdout).toContain('✗ <a b="&">: failed at step 4');
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
  const elementsOf = ({ children }) => children.filter(({ type }) => type === 'element');
  const [suite] = elementsOf(parseXml(readFileSync(join(folder, 'out/j.xml'), 'utf8')).root);
  const [, failed] = elementsOf(suite);
  expect(suite.attributes).toMatchObject({ tests: '2', failures: '1', skipped: '0' });
  expect(failed.attributes.name).toBe('<a b="&">');
  expect(elementsOf(failed)[0].attributes.message).toContain(']]></failure>&"');
});

test('handles may be objects, and `map` needs only `real`', () => {
  const folder = newFolder({
    'a.mjs': `export class Adapter {
      live = new Map();
      setup() {}
      real = { api: {
        book: (user, room) => {
          if ([...this.live.values()].some((each) => each.room === room)) return { status: 409 };
          const id = Object.create(null);
          this.live.set(id, { user, room });
          return { status: 201, id };
        },
        cancel: (user, id) => {
          const owner = this.live.get(id)?.user;
          if (owner === user) this.live.delete(id);
          return new Response(null, { status: !owner ? 404 : owner === user ? 204 : 403 });
        },
      } };
    }`,
  });
  const { status, verdicts } = runIn(folder, [resolve('src/examples/booking.tell'), '--adapter', 'a.mjs']);
  expect([status, verdicts]).toEqual([0, ['passed', 'passed', 'passed']]);
});

test('an exported adapter gives the verdicts of the exported tests, with a simulated clock too', () => {
  const folder = exported('src/examples/battery.tell', 'vitest');
  for (const name of ['battery.adapter.ts', 'simulation.ts']) {
    copyFileSync(join('e2e/systems', name), join(folder, name));
  }
  const bundling = ['battery.adapter.ts', '--platform', 'node', '--file', 'a.mjs'];
  expect(run(resolve('node_modules/.bin/rolldown'), bundling, folder).status).toBe(0);
  const verdictsWith = (env) =>
    runIn(folder, [resolve('src/examples/battery.tell'), '--adapter', 'a.mjs'], env).verdicts;
  expect(verdictsWith({})).toEqual(['passed', 'passed', 'passed']);
  expect(verdictsWith({ FAULT: 'jumpy' })).toEqual(['passed', 'failed', 'passed']);
});

test('a Python program is driven over JSON lines', { tag: '@pytest' }, () => {
  const args = [KEYPAD, '--adapter', resolve('e2e/systems/keypad_program.py'), '--call-timeout', '2'];
  const kindsWith = (FAULT) =>
    runIn('.', [...args, '--shrink', '0'], { FAULT }).tests.map(({ finding }) => finding?.kind ?? 'passed');
  expect(['none', 'lenient', 'exits', 'raises', 'hangs'].map(kindsWith)).toEqual([
    ['passed', 'passed'],
    ['mismatch', 'mismatch'],
    ['passed', 'crashed'],
    ['passed', 'threw'],
    ['passed', 'hung'],
  ]);
});

test('a result opens in the workbench at the failing step', async ({ page, workbench }) => {
  const folder = newFolder({ 'counter.tell': COUNTER, 'a.mjs': SKIPPING });
  const { stdout } = telltale(['run', 'counter.tell', '--adapter', 'a.mjs', '--result', 'r.json'], folder);
  expect(stdout).toContain('Shrunk to 4 steps. No shorter sequence fails in this way.');
  const current = page.getByRole('grid', { name: 'Trace' }).getByRole('row', { selected: true });

  const server = await serve(join(folder, 'counter.tell'), '--result', join(folder, 'r.json'));
  try {
    await page.goto(server.address);
    await expect(current).toHaveText(/^4Down\s*fails2but 1$/);
    await expect(page.getByText('Expected count = 2, but got 1.')).toBeVisible();
    await page.getByRole('grid', { name: 'Tests of the run' }).getByText('Long', { exact: true }).click();
    await expect(current).toHaveText(/^10Down\s*fails8but 7$/);
  } finally {
    await page.goto('about:blank');
    server.stop();
  }

  await workbench.open(COUNTER.replace('count < 9', 'count < 2'), 'counter.tell');
  await page.getByRole('tab', { name: 'Trace' }).click();
  const [picker] = await Promise.all([
    page.waitForEvent('filechooser'),
    workbench.button('Open a trace').click(),
  ]);
  await picker.setFiles(join(folder, 'r.json'));
  await expect(page.getByText('This model cannot follow it.')).toBeVisible();
  await expect(page.getByRole('grid', { name: 'Steps of the run' }).getByRole('row')).toHaveCount(5);
});
