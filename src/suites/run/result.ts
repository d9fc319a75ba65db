import type { SuiteStep } from '../suite.ts';
import { isObject } from './foreign.ts';
import type { Finding, RunVerdict } from './outcome.ts';

export const RESULT_GENERATOR = 'telltale run';
export const RESULT_FORMAT = 1;

/** Where the command line's server offers the result that it was started with. */
export const RESULT_PATH = 'result.json';

/** Under this name the server offers the page too, which then asks for that result. */
export const RESULT_PAGE = 'result';

/** What a run has found. docs/runner.md describes every field. */
export interface RunResult {
  generator: typeof RESULT_GENERATOR;
  format: typeof RESULT_FORMAT;
  model: string;
  tests: TestResult[];
}

export interface TestResult extends Partial<Account> {
  name: string;
  verdict: RunVerdict;
  seconds: number;
  /** The end of what the adapter has printed. */
  output?: string;
  shrunk?: Account;
  /** For a failure that shrinking was tried on: whether the shrunk sequence, or else the test's own, is proved shortest. */
  isShortest?: boolean;
}

/** How a test came to its finding, which is in the last of the steps. */
export interface Account {
  finding: Finding;
  steps: RanStep[];
}

export interface RanStep extends SuiteStep {
  actual?: Record<string, unknown>;
}

export const OUTCOMES = { passed: 'positive', failed: 'negative', inconclusive: 'undecided' } as const;

export function isRunResult(text: string): boolean {
  return new RegExp(`^\\s*\\{\\s*"generator":\\s*"${RESULT_GENERATOR}"`).test(text);
}

export function parseRunResult(text: string): RunResult {
  if (!isRunResult(text)) throw new Error('it is not a result of ‘telltale run’');
  const result = JSON.parse(text) as RunResult;
  if (result.format !== RESULT_FORMAT) throw new Error('it is from another version of Telltale');
  if (!Array.isArray(result.tests) || !result.tests.every(isWhole)) throw new Error('it is damaged');
  return result;
}

function isWhole(test: TestResult): boolean {
  const isAccount = ({ finding, steps }: Partial<Account>): boolean =>
    typeof finding?.message === 'string' && Array.isArray(steps) && steps.length > 0 && steps.every(isObject);
  if (typeof test?.name !== 'string' || !Object.hasOwn(OUTCOMES, test.verdict)) return false;
  return test.verdict === 'passed' || (isAccount(test) && isAccount(test.shrunk ?? test));
}
