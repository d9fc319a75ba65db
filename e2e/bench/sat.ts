import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { literal, SatSolver } from '../../src/solvers/sat/index.ts';
import {
  factoring,
  type Formula,
  multiplierMiter,
  pigeonhole,
  random3Sat,
} from '../../src/solvers/sat/testing/formulas.ts';
import { compare, type Row, timed } from './measure.ts';

const PEERS = { MiniSat: 'minisat', CaDiCaL: 'cadical' };
const VERDICTS = { 10: 'sat', 20: 'unsat' };

function solve({ variables, clauses }: Formula): string {
  const solver = new SatSolver();
  for (let i = 0; i < variables; i++) solver.addVariable();
  for (const clause of clauses) solver.addClause(clause);
  return solver.solve();
}

function asDimacs({ variables, clauses }: Formula): string {
  const numberOf = (lit: number) => (lit === literal(lit >> 1) ? 1 : -1) * ((lit >> 1) + 1);
  return [
    `p cnf ${variables} ${clauses.length}`,
    ...clauses.map((clause) => `${clause.map(numberOf).join(' ')} 0`),
    '',
  ].join('\n');
}

export function benchmarkSat(folder: string): Row[] {
  const file = join(folder, 'problem.cnf');
  const peers = Object.entries(PEERS)
    .filter(([, command]) => !spawnSync(command, ['--help']).error)
    .map(([name, command]) => ({
      name,
      run: () => timed(() => VERDICTS[spawnSync(command, [file], { stdio: 'ignore' }).status]),
    }));
  const problems = {
    'SAT: random, 230 variables': random3Sat(230, 7),
    'SAT: 9 pigeons in 8 holes': pigeonhole(8),
    'SAT: a prime as an 18-bit product': factoring(2_147_483_647, 18),
    'SAT: two 7-bit multipliers agree': multiplierMiter(7),
  };
  return Object.entries(problems).flatMap(([name, formula]) => {
    writeFileSync(file, asDimacs(formula));
    return compare(name, solve(formula), () => solve(formula), peers);
  });
}
