import { resolve } from 'node:path';
import { launchOptions } from './browser.ts';
import { run, writeInto } from './processes.ts';

/** Runs the exported Playwright files in a folder, and lists the verdicts in the order of the tests. */
export function runPlaywright(folder, env) {
  const config = { testDir: '.', outputDir: 'results', workers: 1, use: { launchOptions } };
  writeInto(folder, { 'playwright.config.js': `export default ${JSON.stringify(config)};` });
  const command = [resolve('node_modules/@playwright/test/cli.js'), 'test', '--reporter', 'json'];
  const { suites, errors } = JSON.parse(run(process.execPath, command, folder, env).stdout);
  const results = suites.flatMap(({ specs }) => specs).map(({ tests }) => tests[0].results[0]);
  const messages = [...errors, ...results.flatMap((result) => result.errors)].map(({ message }) => message);
  return { verdicts: results.map(({ status }) => status), output: messages.join('\n') };
}
