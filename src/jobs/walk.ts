import type { TraceStep } from '../engines/replay.ts';
import { type Landing, type Opportunity, Stepper } from '../engines/stepping/stepper.ts';
import type { Explanation } from '../model/diagnostic.ts';
import type { Model, Step } from '../model/model.ts';
import { codeOf, fits, plainestCode, type Value, valueOf } from '../model/types.ts';
import { quoted } from '../model/wording.ts';
import { LimitReached } from '../solvers/limit.ts';
import { clock } from './control.ts';
import { obstacleIn } from './questions.ts';

export type { Opportunity };

/** A step taken by hand. It goes by names, so that a walk outlives edits to the model. */
export interface HandMove {
  call?: { name: string; args: Record<string, Value> };
  /** The transitions to take where a machine has several enabled. */
  rules?: string[];
  /** Inputs, and whatever else the model leaves open. Where they conflict, the earlier wins. */
  values: Record<string, Value>;
}

export interface WalkResult {
  /** As many of the moves as can be made. */
  trace: TraceStep[];
  /** For each step, the variables that could have had another value. */
  open: number[][];
  /** What can be done after the step that was asked about. */
  opportunities: Opportunity[];
  /** Why the trace is shorter than the moves. */
  obstacle?: Explanation;
}

const TIMEOUT_SECONDS = 10;

/** Makes the moves, of which the first is the start, and says what can be done after the one at `at`. */
export function walk(model: Model, moves: readonly HandMove[], at: number): WalkResult {
  const nowhere = { trace: [], open: [], opportunities: [] };
  const obstacle = obstacleIn(model);
  if (obstacle) return { ...nowhere, obstacle };
  try {
    return walkWith(new Stepper(model, clock(TIMEOUT_SECONDS)), model, moves, at);
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    return { ...nowhere, obstacle: { text: error.message, causes: [] } };
  }
}

function walkWith(stepper: Stepper, model: Model, moves: readonly HandMove[], at: number): WalkResult {
  const steps: (Step & Landing)[] = [];
  let obstacle: Explanation | undefined;
  for (const move of moves) {
    const step = take(stepper, model, move, steps.at(-1));
    if ('text' in step) {
      obstacle = step;
      break;
    }
    steps.push(step);
  }
  return {
    trace: stepper.replayer.replay(steps),
    open: steps.map((step) => step.open),
    opportunities: steps.length > 0 ? stepper.opportunities((steps[at] ?? steps.at(-1)).state) : [],
    obstacle,
  };
}

function take(stepper: Stepper, model: Model, move: HandMove, before?: Step): (Step & Landing) | Explanation {
  const wishes = new Map<number, number>();
  for (const [name, value] of Object.entries(move.values)) {
    const id = model.variables.findIndex((variable) => variable.name === name);
    const type = model.variables[id]?.type;
    if (type && fits(type, codeOf(type, value))) wishes.set(id, codeOf(type, value));
  }
  if (!before || !move.call) return stepper.start(wishes);

  const { name, args: given } = move.call;
  const action = model.actions.findIndex((candidate) => candidate.name === name);
  if (action < 0) return { text: `The model no longer has ${quoted(name)}.`, causes: [] };
  const { parameters } = model.actions[action];
  const args = parameters.map(({ name: parameter, type }) =>
    codeOf(type, Object.hasOwn(given, parameter) ? given[parameter] : valueOf(type, plainestCode(type))),
  );
  const misfit = parameters.find(({ type }, i) => !fits(type, args[i]));
  if (misfit) {
    return {
      text: `${given[misfit.name]} is not a value of ${quoted(misfit.name)}.`,
      causes: [{ text: misfit.name, span: misfit.span }],
    };
  }

  const landing = stepper.step(
    before.state,
    { action, args },
    wishes,
    model.rules.filter((rule) => move.rules?.includes(rule.name)),
  );
  return 'text' in landing ? landing : { ...landing, call: { action, args } };
}
