import { spawnSync } from 'node:child_process';
import { withCommas } from '../../../src/model/wording.ts';
import { telltale } from '../../support/processes.ts';
import { largeMachine } from '../models.ts';
import { type Case, openModel, openWithTest } from './case.ts';
import * as inputs from './inputs.ts';

const DEPQBF = spawnSync('depqbf', ['--version']).error ? undefined : 'depqbf';

const RUN = 'run climb.tell --adapter adapter.mjs --shrink 0';

const machineOf = (transitions: number) => ({ 'machine.tell': largeMachine(transitions / 3) });

/** In the page a job's button is pressed, and its result has so many steps. */
const stepsAfter =
  (button: string): Case['inPage'] =>
  async (page, { size }) => {
    await page.press(button);
    await page.finish(` / ${size}`);
  };

function replaying(name: string, file: string, traceOf: (size: number) => string): Case {
  return {
    name,
    unit: 'steps',
    size: 1000,
    files: (size) => ({ 'climb.smv': inputs.smvClimb(size), [file]: traceOf(size) }),
    command: () => `replay climb.smv ${file}`,
    answer: (size) => `a run of ${withCommas(size + 1)} states that breaks 1 property`,
    prepare: (page, trial) => openModel(page, trial).then(() => page.press('Properties')),
    async inPage(page, { files }) {
      await page.pickFile(file, files[file], '.results');
      await page.finish('that breaks 1 property');
    },
  };
}

export const JOBS: Case[] = [
  {
    name: 'generate',
    unit: 'steps',
    size: 1000,
    files: (size) => ({ 'climb.tell': inputs.climbWithGoal(size) }),
    command: () => 'generate climb.tell',
    answer: (size) => `Top: certain, ${withCommas(size)} calls`,
    inPage: stepsAfter('Generate'),
  },
  {
    name: 'generate, a kept test',
    unit: 'steps',
    size: 500,
    files: (size) => ({ 'climb.tell': inputs.climbWithKeptTest(size) }),
    command: () => 'generate climb.tell',
    answer: (size) => `Climb: certain, ${withCommas(size)} calls`,
    inPage: stepsAfter('Generate'),
  },
  {
    name: 'cover',
    unit: 'transitions',
    size: 600,
    files: machineOf,
    command: () => 'generate machine.tell --cover transitions',
    answer: (size) => new RegExp(`${withCommas(size)} goals covered.* None is shorter`),
    async inPage(page, { size }) {
      await page.choose('Coverage', 'transitions');
      await page.press('Generate');
      await page.finish(`${withCommas(size + 1)} of`);
    },
  },
  {
    name: 'check',
    unit: 'steps',
    size: 1000,
    files: (size) => ({ 'climb.smv': inputs.smvClimb(size) }),
    command: () => 'check climb.smv',
    answer: (size) => `a counterexample of ${withCommas(size + 1)} states`,
    peer: { name: 'NuSMV', program: process.env.NUSMV, answer: 'is false' },
    inPage: stepsAfter('Check'),
  },
  {
    name: 'distinguish',
    unit: 'transitions',
    size: 60,
    files: machineOf,
    command: () => 'distinguish machine.tell',
    answer: (size) => `${size / 3 + 2} faults: ${size / 3 + 2} definite`,
    async inPage(page, { size }) {
      await page.press('Distinguish');
      await page.see(`[aria-label=Faults][aria-rowcount="${size / 3 + 2}"]`);
      await page.finish('definite');
    },
  },
  {
    name: 'mutate',
    unit: 'transitions',
    size: 60,
    files: machineOf,
    command: () => 'mutate machine.tell --cover transitions --extend',
    answer: () => /^100 %/m,
    async prepare(page, trial) {
      await openModel(page, trial);
      await page.choose('Coverage', 'transitions');
      await page.finish('covered');
      await page.press('Mutation');
    },
    async inPage(page) {
      await page.page.locator('.results .empty button').click();
      await page.finish('mutants caught');
    },
  },
  {
    name: 'run',
    unit: 'steps',
    size: 500,
    files: (size) => ({
      'climb.tell': inputs.climbWithGoal(size),
      'adapter.mjs': inputs.climbAdapter(size - 1),
    }),
    command: () => RUN,
    answer: (size) => `Expected height = ${size}, but got ${size - 1}`,
    async prepare(page, trial) {
      trial.files['result.json'] = telltale([...RUN.split(' '), '--json'], trial.folder).stdout;
      await openModel(page, trial);
      await page.press('Trace');
    },
    async inPage(page, { files, size }) {
      await page.pickFile('result.json', files['result.json'], '.results');
      await page.see('[aria-label="Tests of the run"]');
      await page.finish(` / ${size}`);
    },
  },
  {
    name: 'derive',
    unit: 'steps',
    size: 100,
    files: (size) => ({ 'climb.tell': inputs.climbWithGoal(size) }),
    command: () => 'derive climb.tell --goal Top',
    answer: () => 'Every line is proved: the test is certain',
    async inPage(page) {
      await page.press('Derivation');
      await page.finish('Every line is proved: the test is certain');
    },
  },
  {
    name: 'partitions',
    unit: 'operations',
    size: 30,
    files: (size) => ({ 'levels.tell': inputs.operations(size) }),
    command: () => 'partitions levels.tell',
    answer: (size) => `to 1 on Set${size - 1} where`,
    async inPage(page) {
      await page.press('Abstract states');
      await page.see('.react-flow__node', 'any state');
    },
  },
  {
    name: 'simulate',
    unit: 'states',
    size: 180,
    files: (size) => ({ 'climb.tell': inputs.climb(size) }),
    command: () => 'simulate climb.tell',
    answer: (size) => new RegExp(`height is ${size}\\n[^]*1 behaviour: 1 dead-end`),
    async inPage(page) {
      await page.press('Behaviours');
      await page.finish('1 behaviour');
    },
  },
  {
    name: 'walk',
    unit: 'steps',
    size: 300,
    files: (size) => ({ 'climb.tell': inputs.climbWithGoal(size) }),
    async prepare(page, trial) {
      await openWithTest(page, trial);
      await page.press('Trace');
      await page.page.locator('input[aria-label=Step]').fill(String(trial.size));
    },
    async inPage(page) {
      await page.press('Step on from here');
      await page.finish('Nothing can be called here');
    },
  },
  replaying('replay, NuSMV’s text', 'trace.txt', inputs.smvClimbTrace),
  replaying('replay, NuSMV’s XML', 'trace.xml', inputs.smvClimbXml),
  {
    name: 'solve',
    unit: 'clauses',
    size: 10_000,
    files: (size) => ({ 'copy.qdimacs': inputs.copyingFormula(size / 2) }),
    command: () => 'solve copy.qdimacs',
    answer: () => 's cnf 1',
    peer: { name: 'DepQBF', program: DEPQBF, answer: /^SAT/ },
    prepare: async () => {},
    async inPage(page, { files }) {
      await page.pickFile('copy.qdimacs', files['copy.qdimacs']);
      await page.see('.formula', 'The formula is true');
    },
  },
];
