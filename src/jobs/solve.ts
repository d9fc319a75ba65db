import { type Qdimacs, readQdimacs } from '../formats/qdimacs/read.ts';
import type { SourceFile } from '../language/syntax/tree.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { asLimit } from '../solvers/limit.ts';
import {
  alternating,
  type EngineName,
  type Formula,
  type Quantifier,
  solveFormula,
} from '../solvers/qbf/index.ts';
import { literal } from '../solvers/sat/index.ts';
import { clock } from './control.ts';

export interface SolveRequest {
  source: SourceFile;
  timeoutSeconds?: number;
  /** Goes on after the verdict until a strategy is checked, or the time is up. */
  certify?: boolean;
  engine?: EngineName;
}

export interface Solution {
  verdict: 'true' | 'false' | 'undecided';
  /** Why it is undecided. */
  reason?: string;
  /** Whether the winner's whole strategy was checked against the file's clauses. */
  strategy?: 'checked' | 'unchecked';
  engine?: EngineName;
  /** The winner's literals for the outermost block, if that is the winner's. */
  assignment?: number[];
  /** As the header declares them. */
  variables: number;
  clauses: number;
  /** Outermost first, with the number of variables in each block. */
  prefix: { quantifier: Quantifier; variables: number }[];
}

export interface SolveResult {
  /** Absent if the file has an error. */
  solution?: Solution;
  diagnostics: Diagnostic[];
}

/** Reads a QDIMACS file and decides it. */
export function solve({ source, timeoutSeconds, certify, engine }: SolveRequest): SolveResult {
  const poll = clock(timeoutSeconds);
  const { formula: file, diagnostics } = readQdimacs(source);
  if (!file) return { diagnostics };
  const { formula, numbers } = toFormula(file);
  const blocks = formula.prefix.filter(({ inputs }) => inputs.length > 0);
  const shape = {
    ...file.declared,
    prefix: blocks.map(({ quantifier, inputs }) => ({ quantifier, variables: inputs.length })),
  };
  try {
    const answer = solveFormula(formula, poll, { insists: certify, engine });
    const { opening } = answer;
    const solution: Solution = {
      verdict: answer.winner === 'exists' ? 'true' : 'false',
      strategy: answer.isChecked ? 'checked' : 'unchecked',
      engine: answer.engine,
      assignment:
        opening && formula.prefix[0].inputs.map((each) => (opening.has(each) ? 1 : -1) * numbers[each]),
      ...shape,
    };
    return { solution, diagnostics };
  } catch (error) {
    const limit = asLimit(error);
    return { solution: { verdict: 'undecided', reason: limit.message, ...shape }, diagnostics };
  }
}

/** Numbers the variables without gaps, in the same order. `numbers` has the file's number for each. */
export function toFormula({ prefix, clauses }: Qdimacs): { formula: Formula; numbers: number[] } {
  const numbers = prefix.flatMap(({ variables }) => variables).sort((a, b) => a - b);
  const indices = new Map(numbers.map((number, index) => [number, index]));
  const indexOf = (number: number): number => indices.get(Math.abs(number))!;
  const formula = {
    variables: numbers.length,
    prefix: alternating(
      prefix.map(({ quantifier, variables }) => ({ quantifier, inputs: variables.map(indexOf) })),
    ),
    clauses: clauses.map((clause) => clause.map((lit) => literal(indexOf(lit), lit < 0))),
  };
  return { formula, numbers };
}
