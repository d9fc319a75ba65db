import { createRequire } from 'node:module';
import { expect, test } from '@playwright/test';
import { telltale, writeInto } from './support/processes.ts';

const api = createRequire(import.meta.url)('telltale');
const example = (name) => `src/examples/${name}`;
const asJson = (result) => JSON.parse(JSON.stringify(result.suite ?? result));

test('each job gives what its command prints, also when they are started together', async () => {
  const cases = [
    ['generate', example('keypad.tell'), { cover: 'transitions' }, ['--cover', 'transitions']],
    ['generate', example('account.tell'), { goal: ['TestUpgrade'] }, ['--goal', 'TestUpgrade']],
    ['check', example('crossing.smv'), { count: true }, ['--count']],
    ['distinguish', example('circuit.tell'), { matrix: true }, ['--matrix']],
    ['mutate', example('toggle.tell'), { extend: true }, ['--extend']],
    ['simulate', example('bathtub.tell'), { graph: true }, ['--graph']],
    ['derive', example('toggle.tell'), {}, []],
    ['partitions', example('jugs.tell'), {}, []],
  ];
  const results = await Promise.all(cases.map(([job, file, options]) => api[job](file, options)));
  cases.forEach(([job, file, , args], i) => {
    expect(asJson(results[i]), job).toEqual(JSON.parse(telltale([job, file, args, '--json'].flat()).stdout));
  });
});

// oxlint-disable-next-line no-empty-pattern
test('bad input is refused with its place, warnings are handed over, and the next job runs', async ({}, {
  outputDir,
}) => {
  writeInto(outputDir, { 'broken.tell': 'output x bool', 'short.qdimacs': 'p cnf 1 2\ne 1 0\n1 0\n' });
  await expect(api.check(`${outputDir}/broken.tell`)).rejects.toThrow(/broken\.tell:1:\d+: /);
  await expect(api.generate(example('keypad.tell'), { goal: ['Alarm'] })).rejects.toBeInstanceOf(api.Refusal);
  await expect(api.generate(example('keypad.tell'), { cover: 'all' })).rejects.toBeInstanceOf(api.Refusal);
  const warnings = [];
  const solution = await api.solve(`${outputDir}/short.qdimacs`, {
    onWarning: (text) => warnings.push(text),
  });
  expect([solution.verdict, warnings]).toEqual(['true', [expect.stringContaining('short.qdimacs:1:')]]);
});
