import type { Span } from '../../model/diagnostic.ts';
import { primedIn, variablesIn } from '../../model/expr.ts';
import { exprsIn } from '../../model/formula.ts';
import type { Call, Model } from '../../model/model.ts';
import type { TraceStep } from '../replay.ts';
import type { Blame } from './blame.ts';

/** The part of a property that decides, the step in which it does, and its truth there. */
export interface BlamedPart {
  span: Span;
  step: number;
  truth: boolean;
  /** The user's variables that it reads, through definitions too. */
  reads: number[];
  /** It reads nothing of any other step. */
  isAboutOneState: boolean;
}

export interface Evidence {
  steps: TraceStep[];
  /** The step that the last one leads back to. */
  loop?: number;
  /** The call that leaves each step. Unlike the steps, it has the one that closes a loop, and those that stand for time. */
  calls?: Call[];
  /** Only the variables that have a say in the property come round again. */
  isLoopPartial?: boolean;
  /** No call is permitted in the last state, and the loop is the run's staying there. */
  stays?: boolean;
  blame?: BlamedPart;
}

export function blamedPartOf({ variables }: Model, { formula, step, truth }: Blame): BlamedPart {
  const { span, expr } = formula;
  const reads = [...variablesIn(exprsIn(formula))].filter((id) => variables[id].role !== 'bookkeeping');
  return { span, step, truth, reads, isAboutOneState: expr !== undefined && primedIn(expr).length === 0 };
}

/** The position of the first step that a run leaves only to stay. All later ones repeat it. */
export function firstStayIn({ stay }: Model, calls: readonly Call[]): number | undefined {
  const position = calls.findIndex(({ action }) => action === stay?.action);
  return position < 0 ? undefined : position;
}

/** Staying is no call of the user's model, so it is shown as a loop on the last state. */
export function withStaysAsLoop(model: Model, evidence: Evidence): Evidence {
  const { steps, calls = [], blame } = evidence;
  const last = firstStayIn(model, calls);
  if (last === undefined) return evidence;
  return {
    steps: steps.slice(0, last + 1),
    loop: last,
    calls: calls.slice(0, last + 1),
    stays: true,
    blame: blame && { ...blame, step: Math.min(blame.step, last) },
  };
}
