import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export const CLI = resolve('dist/cli/telltale.cjs');

export function run(command, args, cwd = '.', env = {}) {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
    env: { ...process.env, NO_COLOR: '1', FORCE_COLOR: undefined, ...env },
  });
  if (error) throw error;
  return { status, stdout, stderr };
}

export function telltale(args, cwd) {
  return run(process.execPath, [CLI, ...args], cwd);
}

/** Starts the built command line's server on a free port. */
export async function serve(...args) {
  const server = spawn(process.execPath, [CLI, ...args, '--port', '0'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [address] = await once(server.stdout, 'data');
  return { address: String(address).trim(), stop: () => server.kill() };
}

export function writeInto(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** Runs the exported Vitest files in a folder, and lists the verdicts in the order of the tests. */
export function runVitest(folder, env) {
  writeInto(folder, { 'vitest.config.js': 'export default {};' });
  const { stdout } = run(
    process.execPath,
    [resolve('node_modules/vitest/vitest.mjs'), 'run', '--reporter', 'json'],
    folder,
    env,
  );
  const [file] = JSON.parse(stdout).testResults;
  const output = [file.message, ...file.assertionResults.flatMap((result) => result.failureMessages)].join(
    '\n',
  );
  return { verdicts: file.assertionResults.map((result) => result.status), output };
}

export function runPytest(folder, env) {
  const { stdout } = run(process.env.PYTEST ?? 'pytest', ['-v', '-p', 'no:cacheprovider'], folder, env);
  const verdicts = [...stdout.matchAll(/^\S+::\S+ (PASSED|FAILED|SKIPPED|ERROR)/gm)].map(([, verdict]) =>
    verdict.toLowerCase(),
  );
  return { verdicts, output: stdout };
}
