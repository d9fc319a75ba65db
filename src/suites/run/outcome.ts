import type { Expected } from '../suite.ts';

export type RunVerdict = 'passed' | 'failed' | 'inconclusive';

/** Why a test has not passed. */
export interface Finding {
  kind: 'mismatch' | 'condition' | 'threw' | 'mistake' | 'missing' | 'hung' | 'crashed' | 'inconclusive';
  message: string;
  /** The variable, condition or method that it is about. */
  subject?: string;
  expected?: Expected;
  /** What the system gave, as text. */
  actual?: string;
}

export interface Outcome {
  /** None if the test has passed. */
  finding?: Finding;
  /** For each move that was begun: the last value of all that was read. A handle goes by its name. */
  readings: Record<string, unknown>[];
}

/** Ends a test before its last statement. */
export class Halt extends Error {
  readonly finding: Finding;

  constructor(finding: Finding) {
    super(finding.message);
    this.finding = finding;
  }
}

export function verdictOf({ finding }: Outcome): RunVerdict {
  if (!finding) return 'passed';
  return finding.kind === 'inconclusive' ? finding.kind : 'failed';
}
