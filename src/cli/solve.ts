import { type Solution, solve, type SolveRequest } from '../jobs/solve.ts';
import { EXIT, Refusal } from './failure.ts';
import { describeDiagnostic } from './report.ts';
import { readText } from './sources.ts';
import { printMessage, printResult } from './terminal.ts';

export interface SolveChoices extends Pick<SolveRequest, 'certify' | 'engine'> {
  timeout: number;
}

export type SolveOptions = SolveChoices & { json?: boolean };

/** The code on the `s cnf` line, and the exit status with and without `--json`. */
const VERDICTS = {
  true: { code: 1, status: 10, jsonStatus: EXIT.positive },
  false: { code: 0, status: 20, jsonStatus: EXIT.negative },
  undecided: { code: -1, status: EXIT.undecided, jsonStatus: EXIT.undecided },
};

const NOTES = {
  checked: 'The winning strategy was checked against the clauses.',
  unchecked: 'No winning strategy was checked within the limits. See --certify and --timeout.',
};

export function solveFile(
  path: string,
  { timeout, certify, engine }: SolveChoices,
  warn: (message: string) => void,
): Solution {
  const source = { path, text: readText(path) };
  const { solution, diagnostics } = solve({ source, timeoutSeconds: timeout, certify, engine });
  const messages = diagnostics.map((each) => describeDiagnostic({ files: [source] }, each));
  if (!solution) throw new Refusal(messages.join('\n'));
  messages.forEach((message) => warn(message));
  return solution;
}

export function solveCommand(path: string, { json, ...choices }: SolveOptions): number {
  const solution = solveFile(path, choices, printMessage);
  printResult(json ? JSON.stringify(solution, null, 2) : asQdimacs(solution));
  return VERDICTS[solution.verdict][json ? 'jsonStatus' : 'status'];
}

function asQdimacs({ verdict, reason, strategy, variables, clauses, assignment = [] }: Solution): string {
  return [
    `c ${strategy ? NOTES[strategy] : reason}`,
    `s cnf ${VERDICTS[verdict].code} ${variables} ${clauses}`,
    ...assignment.map((lit) => `V ${lit} 0`),
  ].join('\n');
}
