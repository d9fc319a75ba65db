import { type Expr, nodesOf } from '../../model/expr.ts';
import type { Call } from '../../model/model.ts';

/** A step of a test that can be run on a model. In its conditions a reading has a prime, and one from before the step has none. */
export interface ScriptStep {
  /** Its number in the test that it comes from. */
  number: number;
  call?: Call;
  /** With durations, in place of a call: the milliseconds that pass, or a change of the uncontrolled variables. */
  happening?: number | 'environment';
  inputs: number[];
  /** The call is made although the model may not permit it. */
  isVentured: boolean;
  /** From here on, a mismatch is inconclusive. */
  isUnsure: boolean;
  /** What the test needs of the environment. */
  given?: Expr;
  /** The test fails without it. */
  check?: Expr;
  /** The test is inconclusive without it, or goes on in another branch. */
  need?: Expr;
}

/** A test, with a list of steps for each of its branches. */
export interface Script {
  name: string;
  branches: ScriptStep[][];
}

/** Whether some step compares a reading with the one before. */
export function looksBack(steps: readonly ScriptStep[]): boolean {
  const conditions = steps
    .flatMap(({ given, check, need }) => [given, check, need])
    .filter((each) => each !== undefined);
  return nodesOf(conditions).some((node) => node.kind === 'variable' && !node.next);
}
