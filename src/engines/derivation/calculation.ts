import type { Expr } from '../../model/expr.ts';
import type { Act } from './acts.ts';

export type Law = 'contract' | 'unfolding' | 'choice' | 'inputs' | 'case' | 'skip' | 'assertion';

/** Null stands for one that is too long to write. It is checked all the same. */
export type Written = Expr | null;

/** The contract after one more law: `done` statements, then what is still open, then the goal. */
export interface Line {
  law: Law;
  done: number;
  /** The whole loop, one more call and the rest, the choice to go on or stop, or nothing. */
  open: 'loop' | 'loop or skip' | 'unfolded' | 'rest' | 'nothing';
  /** What the solver was asked. */
  obligation: { premise: Written; conclusion: Written };
  /** Where the premise holds and the conclusion does not. */
  counterexample?: { variable: number; code: number }[];
  /** What holds after the statements so far, for a line that adds one. */
  known?: Written;
  /** The weakest pre-condition there of the statements that later lines add, and of the goal if they end. */
  weakest?: Written;
}

export interface Calculation {
  statements: Act[];
  lines: Line[];
  /** Where it is not ended, and can go on. */
  remainder?: Remainder;
}

/** What is left of a derivation by hand. */
export interface Remainder {
  known: Written;
  /** As they were last set. */
  inputs: number[];
  /** For each clause of the goal, whether it follows from what is known. */
  goal: { text: string; isShown: boolean }[];
  /** For each action, arguments to begin with, and where these are permitted. */
  calls: { args: number[]; permitted: 'always' | 'sometimes' | 'never' }[];
}

export function isProved({ counterexample }: Line): boolean {
  return counterexample === undefined;
}
