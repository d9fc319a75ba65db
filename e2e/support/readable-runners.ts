import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { FAIL, PASS, SKIP } from './exported.ts';
import { run } from './processes.ts';

/** Runs the exported features in a folder, and lists the verdicts in the order of the scenarios. */
export function runCucumber(folder, env) {
  const cucumber = resolve('node_modules/@cucumber/cucumber/bin/cucumber.js');
  const { status, stdout, stderr } = run(
    process.execPath,
    [cucumber, '--format', 'json:report.json'],
    folder,
    env,
  );
  const output = stdout + stderr;
  const features = JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8') || '[]');
  const verdicts = features
    .flatMap(({ elements }) => elements)
    .map(({ steps }) => steps.map(({ result }) => result.status).find((each) => each !== PASS) ?? PASS);
  return { status, verdicts, output };
}

export function runRobot(folder, env) {
  const options = ['--output', 'NONE', '--log', 'NONE', '--report', 'NONE', '--xunit', 'report.xml'];
  const { status, stdout, stderr } = run(process.env.ROBOT, [...options, '.'], folder, env);
  const cases = readFileSync(join(folder, 'report.xml'), 'utf8').split('<testcase ').slice(1);
  const verdicts = cases.map((each) =>
    each.includes('<failure') ? FAIL : each.includes('<skipped') ? SKIP : PASS,
  );
  return { status, verdicts, output: stdout + stderr };
}
