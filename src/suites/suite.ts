import type { Certainty } from '../engines/answer.ts';
import type { Condition } from '../model/condition.ts';
import type { Bounds, Value } from '../model/types.ts';

export const SUITE_FORMAT = 1;

/** The result of a job as it is stored and exchanged. docs/suites.md describes every field. */
export interface Suite {
  generator: 'telltale';
  format: typeof SUITE_FORMAT;
  model: string;
  goals: SuiteGoal[];
  tests: Test[];
}

export interface SuiteGoal {
  name: string;
  kind: 'goal' | 'hazard' | 'test' | 'transition' | 'property';
  status: 'covered' | 'unreachable' | 'undecided';
  certainty?: Certainty;
  reason?: string;
  betterNotExcluded?: true;
  vacuous?: true;
  requirements?: string[];
}

export interface Test {
  name: string;
  covers: string[];
  /** Counts the branches of an adaptive test from 1. */
  branch?: number;
  never?: string;
  /** Outputs cannot show whether this hazard occurs, so the test cannot be run. */
  abstract?: true;
  steps: SuiteStep[];
}

export type Expected = Value | Value[] | Bounds;

export interface SuiteStep {
  call?: { name: string; args: Record<string, Value> };
  given?: Record<string, Expected>;
  set: Record<string, Value>;
  expect?: Record<string, Expected>;
  /** The outputs that must be so for the test to go on. */
  when?: Record<string, Expected>;
  /** For the same outputs: what the model allows. */
  allowed?: Record<string, Expected>;
  /** The text of `conditions.check`. */
  check?: string;
  conditions?: Partial<Record<'assume' | 'check' | 'need' | 'forbid', Condition>>;
  unsure?: true;
  state?: Record<string, Value>;
}

/** Whether an answer is good news. Reaching a hazard is not. */
export function outcomeOf({ kind, status, vacuous }: SuiteGoal): 'positive' | 'negative' | 'undecided' {
  if (status === 'undecided') return status;
  return !vacuous && (status === 'covered') !== (kind === 'hazard') ? 'positive' : 'negative';
}

export function isBounds(expected: Expected): expected is Bounds {
  return typeof expected === 'object' && !Array.isArray(expected);
}

export function countExpected(expected: Expected): number {
  if (isBounds(expected)) return expected.max - expected.min + 1;
  return Array.isArray(expected) ? expected.length : 1;
}
