import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kbkf, parity, random, subtraction } from '../../src/solvers/qbf/testing/families.ts';
import { run, telltale } from '../support/processes.ts';
import { compare, type Row, timed } from './measure.ts';

const TRUE = '10';
const FALSE = '20';

const CASES = [
  { name: 'a 32-bit difference', text: subtraction(32), status: TRUE },
  { name: 'the parity of 16 bits', text: parity(16), status: FALSE },
  { name: 'KBKF, 14 rounds', text: kbkf(14), status: FALSE },
  { name: 'random, 2 blocks of 30', text: random(2, 30, 130, 1), status: TRUE },
  { name: 'random, 3 blocks of 40', text: random(3, 40, 600, 1), status: FALSE },
  { name: 'random, 9 blocks of 12', text: random(9, 12, 260, 1), status: TRUE },
];

/** Whole processes, beside DepQBF where it is installed. Ours checks a strategy too. */
export function benchmarkQbf(folder: string): Row[] {
  const file = join(folder, 'formula.qdimacs');
  const theirs = () => String(run('depqbf', [file]).status);
  const peers = spawnSync('depqbf', ['--version']).error
    ? []
    : [{ name: 'DepQBF', run: () => timed(theirs) }];
  return CASES.flatMap(({ name, text, status }) => {
    writeFileSync(file, text);
    return compare(`QBF: ${name}`, status, () => String(telltale(['solve', file]).status), peers);
  });
}
