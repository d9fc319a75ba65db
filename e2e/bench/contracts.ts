import { readFileSync } from 'node:fs';
import { derive } from '../../src/jobs/derive.ts';
import { generate } from '../../src/jobs/generate.ts';
import { analyse } from '../../src/language/analyse.ts';
import { telltale } from '../support/processes.ts';
import { compare, type Row } from './measure.ts';

const pathOf = (name) => `src/examples/${name}.tell`;
const modelOf = (name) => analyse({ path: pathOf(name), text: readFileSync(pathOf(name), 'utf8') }).model;
const summaryOf = ({ goals }) => goals.map(({ status, certainty }) => certainty ?? status).join();

const FINITE = { toggle: 'certain,certain', 'hidden-latch': 'adaptive', jugs: 'certain,unreachable' };

const UNBOUNDED = [
  ['account', 'TestUpgrade', 'certain'],
  ['account', 'Overdrawn', 'unreachable'],
  ['dosing', 'OnTarget', 'certain'],
  ['dosing', 'Deep', 'certain'],
];

export function benchmarkContracts(): Row[] {
  const answerOf = (...args) => JSON.parse(telltale([...args, '--json']).stdout);
  const ring = modelOf('ring');
  return [
    ...Object.entries(FINITE).flatMap(([name, expected]) => {
      const model = modelOf(name);
      return compare(`Engine: ${name}`, expected, () => summaryOf(generate({ model }).suite));
    }),
    ...compare('Engine: the derivation of 208 calls of the ring', '419', () =>
      String(derive({ model: ring, goal: ring.goals[0].name }).branches[0].lines.length),
    ),
    ...UNBOUNDED.flatMap(([name, goal, expected]) =>
      compare(`Command line, with Z3: ${name}, ${goal}`, expected, () =>
        summaryOf(answerOf('generate', pathOf(name), '--goal', goal)),
      ),
    ),
    ...compare(
      'Command line, with Z3: the derivation of Deep',
      'proved',
      () => answerOf('derive', pathOf('dosing'), '--goal', 'Deep').derivations[0].status,
    ),
    ...compare('Command line, with Z3: the partitions of account covered', '9', () =>
      String(answerOf('generate', pathOf('account'), '--cover', 'partitions').goals.length),
    ),
  ];
}
