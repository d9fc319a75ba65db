import { parseJson } from '../../formats/json/places.ts';
import {
  fields,
  isObject,
  listOf,
  oneOf,
  optional,
  rejectMisshapen,
  type Shape,
  such,
  TEXT,
} from '../../formats/json/shapes.ts';
import { Problem } from '../../language/problem.ts';
import { FLAG, STEP_FIELDS } from '../step-shape.ts';
import type { SuiteStep } from '../suite.ts';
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

const ACCOUNT = fields({
  finding: fields({ kind: TEXT, message: TEXT, subject: optional(TEXT), actual: optional(TEXT) }),
  steps: listOf(fields({ ...STEP_FIELDS, actual: optional(such(isObject)) }), 1),
});

const TEST = fields({
  name: TEXT,
  verdict: oneOf(...Object.keys(OUTCOMES)),
  output: optional(TEXT),
  shrunk: optional(ACCOUNT),
  isShortest: FLAG,
});

const TEST_WITH_ACCOUNT: Shape = (value) => {
  const hasNone = isObject(value) && value.verdict === 'passed' && !('finding' in value || 'steps' in value);
  return TEST(value) ?? (hasNone ? undefined : ACCOUNT(value));
};

const RESULT = fields({ model: TEXT, tests: listOf(TEST_WITH_ACCOUNT) });

/** It throws, with a reason that can follow a colon. */
export function parseRunResult(text: string): RunResult {
  if (!isRunResult(text)) throw new Error('it is not a result of ‘telltale run’');
  const source = { path: RESULT_PATH, text };
  try {
    const result = parseJson(source) as RunResult;
    if (result.format !== RESULT_FORMAT) throw new Error('it is from another version of Telltale');
    rejectMisshapen(source, result, RESULT, 'result');
    return result;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const { span, message } = error.diagnostic!;
    throw new Error(`it is damaged at line ${span.line}, column ${span.column}. ${message.slice(0, -1)}`, {
      cause: error,
    });
  }
}
