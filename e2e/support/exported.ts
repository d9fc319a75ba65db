import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { run, runPytest, runVitest, telltale } from './processes.ts';

export const TARGETS = [
  { format: 'vitest', suffix: '.adapter.ts', execute: runVitest, tag: [] },
  { format: 'pytest', suffix: '_adapter.py', execute: runPytest, tag: ['@pytest'] },
];

export const [PASS, FAIL, SKIP] = ['passed', 'failed', 'skipped'];

export type System = [what: string, environment: object, verdicts: string[]];

/** Exports into the folder of the running test. */
export function exported(model, format, command = 'generate') {
  const folder = test.info().outputPath();
  expect(telltale([command, model, '--format', format, '--out', folder]).stderr).toContain(
    'bind it to your system',
  );
  return folder;
}

export function expectStrictTypes(folder, ...more) {
  const options = ['--ignoreConfig', '--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext'];
  const files = readdirSync(folder).filter((name) => name.endsWith('.ts'));
  const checked = run(
    process.execPath,
    [resolve('node_modules/typescript/bin/tsc'), ...options, ...more, ...files],
    folder,
  );
  expect(checked).toMatchObject({ status: 0, stdout: '' });
}
