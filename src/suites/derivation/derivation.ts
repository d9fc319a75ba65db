import type { Certainty } from '../../engines/answer.ts';
import { type Calculation, isProved, type Remainder } from '../../engines/derivation/calculation.ts';
import type { Clause, Goal, Model } from '../../model/model.ts';

export type { Calculation, Remainder };

export interface Derivation {
  status: 'derived';
  /** With the bookkeeping that the conditions speak of. */
  model: Model;
  goal: Goal;
  target: Clause[];
  /** Of the test that the search found, if it was asked. */
  certainty?: Certainty;
  /** Several for an adaptive test. */
  branches: Calculation[];
}

export const PERMISSIONS: Record<Remainder['calls'][number]['permitted'], string> = {
  always: 'is permitted',
  sometimes: 'is not known to be permitted',
  never: 'is not permitted',
};

/** The goals and hazards, and then the calls, each of which stands for the goal of making it. */
export function derivable({ goals, actions }: Model): string[] {
  const calls = actions.filter(({ kind }) => kind !== 'tick');
  return [...new Set([...goals, ...calls].map(({ name }) => name))];
}

export function standingOf({ branches }: Derivation): 'proved' | 'unproved' | 'open' {
  if (!branches.every(({ lines }) => lines.every(isProved))) return 'unproved';
  return branches[0].remainder ? 'open' : 'proved';
}

export function describeStanding(derivation: Derivation): string {
  const { certainty, branches } = derivation;
  switch (standingOf(derivation)) {
    case 'open':
      return 'Every line so far is proved.';
    case 'unproved':
      return certainty
        ? 'The search found only a possible test, so some lines fail.'
        : 'Some lines fail, so this is not a certain test.';
    case 'proved':
      return branches.length > 1
        ? `Every line is proved: the test is adaptive, with ${branches.length} branches.`
        : 'Every line is proved: the test is certain.';
  }
}
