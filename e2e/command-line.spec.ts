import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join, resolve } from 'node:path';
import { serve, telltale, writeInto } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

const example = (name) => resolve(`src/examples/${name}.tell`);
const COUNTER = 'output n: 0..3\ninit n == 0\noperation Up { requires n < 2  do n := n + 1 }\n';

function generateIn(files, ...args) {
  const folder = test.info().outputPath();
  writeInto(folder, files);
  return telltale(['generate', ...args], folder);
}

test('the exit status says what kind of answers there are', () => {
  const statusOf = (declarations) => generateIn({ 'm.tell': COUNTER + declarations }, 'm.tell').status;
  expect(statusOf('goal G: n == 2\nhazard H: n == 3')).toBe(0);
  expect(statusOf('goal G: n == 3')).toBe(1);
  expect(statusOf('hazard H: n == 2')).toBe(1);
  expect(statusOf('goal G: n == 2\ninvariant P: n < 3')).toBe(0);
  expect(statusOf('goal G: n == 2\ninvariant P: n < 2')).toBe(1);
  expect(statusOf('var free: int\nvar q: quantity(0, inf)\ngoal G: n == 2')).toBe(3);
});

test('every command names what keeps a model from starting, and simulate names a call without an outcome', () => {
  const folder = test.info().outputPath();
  writeInto(folder, {
    'still.tell': `${COUNTER}constraint n > 2\ngoal G: n == 3`,
    'over.tell': COUNTER.replace('requires n < 2', ''),
  });
  for (const [command, exit] of Object.entries({ mutate: 2, distinguish: 2, partitions: 1 })) {
    const { status, stdout, stderr } = telltale([command, 'still.tell'], folder);
    expect(stdout + stderr, command).toMatch(/no first state: .*n == 0.*n > 2/);
    expect(status, command).toBe(exit);
  }
  expect(telltale(['simulate', 'over.tell'], folder).stderr).toMatch(/warning: ‘Up’ .* has no outcome/);
});

test('a mutant in an import of an import is given with its real path', () => {
  const folder = test.info().outputPath();
  writeInto(folder, {
    'main.tell': 'import "lib/all.tell"\ngoal G: n == 1',
    'lib/all.tell': 'import "parts/counter.tell"',
    'lib/parts/counter.tell': COUNTER,
  });
  expect(telltale(['mutate', 'main.tell'], folder).stdout).toMatch(/^✗ lib\/parts\/counter.tell:3:/m);
});

test('hazards and properties are no gaps in the coverage', () => {
  const files = { 'm.tell': `${COUNTER}hazard H: n == 3\ninvariant P: n < 1` };
  expect(generateIn(files, 'm.tell', '--cover', 'transitions').stdout).toMatch(/^1 of 1 goal covered\./m);
});

test('results go to standard output alone, and are the same every time', () => {
  const [first, second] = [0, 1].map(() => telltale(['generate', example('lift'), '--json']));
  expect(first).toEqual({ status: 0, stdout: second.stdout, stderr: '' });
  expect(JSON.parse(first.stdout)).toMatchObject({ format: 1, model: 'lift' });
});

const REFUSALS: [what: string, files: object, args: string[], message: string][] = [
  ['a missing file', {}, ['gone.tell'], 'gone.tell:1:1: This cannot be read: there is no such file.'],
  ['a folder', { 'd/x': '' }, ['d'], 'd:1:1: This cannot be read: it is a folder.'],
  [
    'another encoding',
    { 'm.tell': Buffer.from('var größe: bool', 'latin1') },
    ['m.tell'],
    'it is not UTF-8 text',
  ],
  [
    'an error in an import',
    { 'm.tell': 'import "lib/a.tell"', 'lib/a.tell': '\nvar x: boool' },
    ['m.tell'],
    `${join('lib', 'a.tell')}:2:8: `,
  ],
  [
    'a model without goals',
    { 'm.tell': COUNTER },
    ['m.tell'],
    'add a goal or a property, or use --cover transitions',
  ],
  ['a misspelt goal', {}, [example('keypad'), '--goal', 'alarmed'], 'Did you mean ‘Alarmed’?'],
  ['a bad time limit', {}, [example('keypad'), '--timeout', 'soon'], 'number of seconds'],
  ['a call without an outcome', { 'm.tell': COUNTER.replace('< 2', '< 9') }, ['m.tell'], '3  Up     n is 3'],
];

for (const [what, files, args, message] of REFUSALS) {
  test(`${what} is refused with a message`, () => {
    const { status, stdout, stderr } = generateIn(files, ...args);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
}

test('a name cannot steer the terminal', () => {
  const { stdout } = generateIn({ 'm.tell': `${COUNTER}goal \`\x1b[2J\`: n == 1` }, 'm.tell');
  expect(stdout).toContain('\uFFFD[2J: certain');
});

test('generating again keeps the adapter, and replaces no file that it did not make', () => {
  const read = (name) => readFileSync(test.info().outputPath('out', name), 'utf8');
  const args = ['m.tell', '--format', 'vitest', '--out', 'out'];
  generateIn({ 'm.tell': `${COUNTER}goal One: n == 1` }, ...args);
  generateIn({ 'm.tell': `${COUNTER}goal Two: n == 2`, 'out/m.adapter.ts': 'mine' }, ...args);
  expect(read('m.test.ts')).toContain('"Two"');
  expect(read('m.adapter.ts')).toBe('mine');

  expect(generateIn({ 'out/m.test.ts': 'mine too' }, ...args).status).toBe(2);
  expect(read('m.test.ts')).toBe('mine too');
});

test('a file is served with its imports, and gives the suite of the command line', async ({
  page,
  workbench,
}, info) => {
  writeInto(info.outputPath(), {
    'top.tell': 'import "lib/counter.tell"\ngoal Two: n == 2',
    'lib/counter.tell': COUNTER,
  });
  const server = await serve(info.outputPath('top.tell'));
  try {
    await page.goto(server.address);
    await expect(workbench.goals).toHaveText([/Two.*certain, 2 calls/]);
    await workbench.button('Export').click();
    await page.getByRole('radio', { name: 'JSON' }).click();
    const { bytes } = await workbench.download(() => workbench.button('Download the tests').click());
    expect(String(bytes)).toBe(telltale(['generate', info.outputPath('top.tell'), '--json']).stdout);

    const file = new URL('opened.json', server.address);
    const response = await new Promise((answered) =>
      get(file, { headers: { host: 'elsewhere.test' } }, answered),
    );
    expect(response.statusCode).toBe(403);
  } finally {
    server.stop();
  }
});
