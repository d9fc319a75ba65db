import { tidy } from '../../numbers.ts';
import { type Expected, isBounds, type Range } from '../../suite.ts';
import type { Statement } from '../statements.ts';

/** Without `seconds`, it has what the loop before it has left. */
export type Loop = Extract<Statement, { kind: 'hold' | 'until' }> & { seconds?: number };

export type Ramp = Extract<Statement, { kind: 'ramp' }>;

export type Condensed = Exclude<Statement, { kind: 'allow' | 'hold' | 'until' }> | Loop;

/** Up to so many whole numbers in a row read better one by one. */
const LONGEST_LISTED_RUN = 3;

/**
 * The statements as a person would say them: a reading and its check are one, and a loop names its own time.
 * So every check with an invocation must keep its reading. Bodies stay as they are.
 */
export function condensed(statements: readonly Statement[]): Condensed[] {
  const result: Condensed[] = [];
  let samples: number | undefined;
  for (const statement of statements) {
    const last = result.at(-1);
    if (statement.kind === 'allow') {
      samples = statement.samples;
    } else if (statement.kind === 'hold' || statement.kind === 'until') {
      const seconds = samples === undefined ? undefined : tidy(samples * statement.every);
      result.push({ ...statement, seconds, every: tidy(statement.every) });
      samples = undefined;
    } else if (statement.kind === 'check' && last?.kind === 'read' && isCheckOf(statement, last)) {
      result[result.length - 1] = { ...statement, invocation: last.invocation };
    } else if (statement.kind !== 'goOnIf' || statement.requirements.length > 0) {
      result.push(statement);
    }
  }
  return result;
}

function isCheckOf(
  check: Extract<Statement, { kind: 'check' }>,
  read: Extract<Statement, { kind: 'read' }>,
): boolean {
  return !check.invocation && !read.before && check.variable === read.variable;
}

/** The ends of a longer list of whole numbers without gaps. */
export function runOf(expected: Expected): Required<Range> | undefined {
  if (isBounds(expected) || !Array.isArray(expected) || expected.length <= LONGEST_LISTED_RUN) {
    return undefined;
  }
  const min = Number(expected[0]);
  const isRun = Number.isInteger(min) && expected.every((value, i) => value === min + i);
  return isRun ? { min, max: min + expected.length - 1 } : undefined;
}
