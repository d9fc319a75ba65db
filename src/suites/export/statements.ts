import type { Condition } from '../../model/condition.ts';
import type { Variable } from '../../model/model.ts';
import type { Value } from '../../model/types.ts';
import type { Expected } from '../suite.ts';
import type { Method } from './contract.ts';
import type { Literal } from './shapes.ts';

// The one intermediate form of exported tests. Each target language renders it.

export interface Invocation {
  method: Method;
  args: Literal[];
}

export interface Requirement {
  variable: Variable;
  expected: Expected;
}

/** Each of these runs its body, which reads and checks, once every so many seconds. */
type Sampling = { every: number; body: Statement[] } & (
  | { kind: 'hold' }
  // Running out of samples is inconclusive, or a failure if the readings have stayed as they were `due` to leave.
  // It is passed over if the ramp before it has seen what it waits for.
  | {
      kind: 'until';
      requirements: Requirement[];
      message: string;
      followsRamp: boolean;
      due?: { requirements: Requirement[]; message: string };
    }
  // Each setter lacks its last argument, which the rows have. It takes no samples from the allowance.
  | { kind: 'ramp'; setters: Invocation[]; rows: number[][]; requirements?: Requirement[] }
);

export type Statement =
  | { kind: 'pause' }
  | { kind: 'remark'; text: string }
  // What it returns is kept, if the method has results.
  | { kind: 'do'; invocation: Invocation }
  // The system may throw.
  | { kind: 'attempt'; invocation: Invocation }
  // The result must be there and differ from the others. With a message, a missing one is inconclusive instead.
  | { kind: 'capture'; variable: Variable; handle: Literal; others: Literal[]; message?: string }
  | { kind: 'read'; variable: Variable; before?: true; invocation: Invocation }
  // Without an invocation, it checks what was last read or returned.
  | ({ kind: 'check'; invocation?: Invocation } & Requirement)
  | { kind: 'assert'; condition: Condition; truth: boolean }
  | { kind: 'skipUnless'; condition: Condition; message: string }
  // The test ends after the body.
  | { kind: 'branch'; requirements: Requirement[]; body: Statement[] }
  | { kind: 'where'; requirements: Requirement[]; body: Statement[] }
  // The body is passed over if the call has left out one of these results.
  | { kind: 'whereReturned'; results: Variable[]; body: Statement[] }
  | { kind: 'goOnIf'; requirements: Requirement[]; message: string }
  | { kind: 'unsure'; body: Statement[] }
  | { kind: 'wait'; seconds: number; note?: string }
  // The samples that the loops after it share.
  | { kind: 'allow'; samples: number; note: string }
  | Sampling;

export interface Script {
  name: string;
  notes: string[];
  initial: Record<string, Value>;
  statements: Statement[];
}

export const UNSURE =
  'Inconclusive: the model may not permit a step of this test, or its timing is too tight, and the system did not go along.';

export const MAY_THROW = 'The model does not permit this call, so the system may throw.';

export function hasStatement(statements: readonly Statement[], ...kinds: Statement['kind'][]): boolean {
  return everyStatement(statements).some(({ kind }) => kinds.includes(kind));
}

/** Whether a test catches errors, and so must know a missing binding from the others. */
export function catchesErrors({ statements }: Script): boolean {
  return hasStatement(statements, 'unsure', 'attempt');
}

export function everyStatement(statements: readonly Statement[]): Statement[] {
  return statements.flatMap((statement) =>
    'body' in statement ? [statement, ...everyStatement(statement.body)] : statement,
  );
}
