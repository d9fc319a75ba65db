import { pigeons } from '../src/solvers/qbf/testing/families.ts';
import { telltale, writeInto } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

const FILES = {
  'true.qdimacs':
    'c 1 and not 2, and 4 copies 3\np cnf 4 4\ne 1 2 0\na 3 0\ne 4 0\n1 3 0\n-2 -3 0\n3 -4 0\n-3 4 0\n',
  'false.qdimacs': 'p cnf 2 2\ne 1 0\na 2 0\n1 -2 0\n-1 2 0\n',
  'bad.qdimacs': 'p cnf 2 1\ne 1 2 0\n1 x 0\n',
  'hard.qdimacs': pigeons(40),
};

function solve(...args) {
  writeInto(test.info().outputPath(), FILES);
  return telltale(['solve', ...args], test.info().outputPath());
}

test('the command line answers as QDIMACS asks, or in JSON', () => {
  expect(solve('true.qdimacs')).toEqual({
    status: 10,
    stdout: 'c The winning strategy was checked against the clauses.\ns cnf 1 4 4\nV 1 0\nV -2 0\n',
    stderr: '',
  });
  expect(solve('false.qdimacs')).toMatchObject({
    status: 20,
    stdout: expect.stringMatching(/s cnf 0 2 2\n$/),
  });
  expect(solve('hard.qdimacs', '--timeout', '0.2')).toMatchObject({
    status: 3,
    stdout: expect.stringContaining('s cnf -1 '),
  });
  expect(solve('bad.qdimacs')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^bad.qdimacs:3:3: /),
  });

  const { status, stdout } = solve('false.qdimacs', '--json');
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ verdict: 'false', strategy: 'checked' });
});

test('the page solves a QDIMACS file, and can be stopped', async ({ workbench: { page } }) => {
  const dialog = page.getByRole('dialog');
  async function open(name) {
    await page
      .locator('input[type=file]')
      .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(FILES[name]) });
    await expect(dialog.getByRole('heading')).toHaveText(name);
  }
  await page.goto('/');
  await open('hard.qdimacs');
  await dialog.getByRole('button', { name: 'Stop' }).click();
  await expect(dialog.getByRole('status')).toHaveText('Stopped.');

  await open('true.qdimacs');
  await expect(dialog.getByRole('status')).toHaveText('The formula is true.');
  await expect(dialog.getByRole('definition')).toHaveText(['4 variables, 4 clauses', '∃2 ∀1 ∃1', '1 -2']);

  await open('bad.qdimacs');
  await expect(dialog.getByRole('alert')).toContainText('bad.qdimacs:3:3: Expected a literal');
  await dialog.getByRole('button', { name: 'Close' }).click();
  await expect(dialog).toBeHidden();
});
