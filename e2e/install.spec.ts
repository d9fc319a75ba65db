import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { run, writeInto } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

// These fetch packages from the registry, and build from a copy of the source without `dist/`.

test.describe.configure({ timeout: 900_000 });

const QUIET = ['--no-audit', '--no-fund', '--prefer-offline'];

function succeed(command, args, folder) {
  const { status, stdout, stderr } = run(command, args, folder);
  expect(status, `${command} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

function copySource(folder) {
  const listed = succeed('git', ['ls-files', '--cached', '--others', '--exclude-standard', '-z'], '.');
  for (const path of listed.split('\0').filter((each) => existsSync(each))) cpSync(path, join(folder, path));
}

const SOURCES = {
  'npm pack'(source) {
    succeed('npm', ['ci', '--ignore-scripts', ...QUIET], source);
    return join(source, succeed('npm', ['pack', '--silent'], source).trim().split('\n').at(-1));
  },
  'a git URL'(source) {
    const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.org'];
    for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Source']]) {
      succeed('git', args, source);
    }
    return `git+${pathToFileURL(source).href}`;
  },
};

const MANUALS_PROGRAM = /```ts.*\n([^]*?)```/.exec(readFileSync('docs/api.md', 'utf8'))[1];

const MISTYPED_PROGRAM = `import { check, generate } from 'telltale';
// @ts-expect-error There is no such criterion.
const { suite } = await generate('keypad.tell', { cover: 'everything' });
// @ts-expect-error A name is a string.
const name: number = suite.goals[0].name;
// @ts-expect-error There is no such verdict.
if ((await check('keypad.tell')).properties[0].verdict === 'fine') console.log(name);
`;

for (const [origin, specOf] of Object.entries(SOURCES)) {
  test(`installed from ${origin}, it serves, generates and is imported @install`, async ({
    page,
    workbench,
  }) => {
    const folder = mkdtempSync(join(tmpdir(), 'telltale-install-'));
    const [source, project] = [join(folder, 'source'), join(folder, 'project')];
    let server;
    try {
      copySource(source);
      writeInto(project, {
        'package.json': '{"type":"module"}',
        'main.ts': MANUALS_PROGRAM,
        'mistyped.ts': MISTYPED_PROGRAM,
      });
      cpSync('src/examples', project, { recursive: true });
      succeed('npm', ['install', ...QUIET, specOf(source), '@types/node@20'], project);
      rmSync(source, { recursive: true });

      const command = join(project, 'node_modules/.bin/telltale');
      succeed(
        command,
        ['generate', 'keypad.tell', '--goal', 'Alarmed', '--format', 'vitest', '--out', 'out'],
        project,
      );
      expect(readFileSync(join(project, 'out/keypad.test.ts'), 'utf8')).toContain('Alarmed');
      expect(succeed(command, ['generate', 'account.tell', '--goal', 'TestUpgrade'], project)).toContain(
        '5 calls',
      );

      const compiler = [
        resolve('node_modules/typescript/bin/tsc'),
        '--strict',
        '--module',
        'nodenext',
        '--types',
        'node',
      ];
      succeed(process.execPath, [...compiler, 'main.ts', 'mistyped.ts'], project);
      expect(succeed(process.execPath, ['main.js'], project)).toMatch(/Alarmed.*\n[^]*holds/);
      expect(existsSync(join(project, 'tests/keypad.test.ts'))).toBe(true);

      server = spawn(command, ['keypad.tell', '--port', '0'], {
        cwd: project,
        stdio: ['ignore', 'pipe', 'ignore'],
      });
      await page.goto(String(await once(server.stdout, 'data')).trim());
      await expect(workbench.goals.first()).toContainText('certain');
    } finally {
      server?.kill();
      rmSync(folder, { recursive: true });
    }
  });
}
