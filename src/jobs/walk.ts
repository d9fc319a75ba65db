import { lower } from '../encoding/lower.ts';
import { timelineOf } from '../encoding/timeline.ts';
import { asTraceStep, type Situation } from '../engines/qualitative/explorer.ts';
import { type TraceStep, withOwnRules } from '../engines/replay.ts';
import { playable } from '../engines/scenarios/playable.ts';
import { callOf, type HandMove, wishesOf } from '../engines/stepping/hand-move.ts';
import { type Landing, type Opportunity, Stepper } from '../engines/stepping/stepper.ts';
import { type Outlook, TimedStepper } from '../engines/stepping/timed-stepper.ts';
import type { Explanation } from '../model/diagnostic.ts';
import { injectedBy, withInjections } from '../model/injection.ts';
import type { Model, Step } from '../model/model.ts';
import { asLimit, type Poll } from '../solvers/limit.ts';
import { clock } from './control.ts';
import { obstacleIn } from './questions.ts';

export type { HandMove, Opportunity, Outlook };

export interface WalkResult {
  /** As many of the moves as can be made. */
  trace: TraceStep[];
  /** For each step of a clocked model, the variables that could have had another value. */
  open: number[][];
  /** What can be done after the step that was asked about. */
  opportunities: Opportunity[];
  outlook?: Outlook;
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
    const poll = clock(TIMEOUT_SECONDS);
    const calls = [...moves.flatMap(({ call }) => call?.name ?? []), ...model.faults.map(({ name }) => name)];
    const lowered = lower(withInjections(playable(model), injectedBy(model, calls)), false);
    const stepper = new Stepper(lowered, poll);
    const walked = timelineOf(lowered)
      ? walkInRealTime(stepper, model, moves, at, poll)
      : walkByCalls(stepper, lowered, moves, at);
    const { trace, opportunities, outlook } = walked;
    return {
      ...walked,
      trace: withOwnRules(model, trace),
      opportunities: opportunities.map((each) => ({ ...each, ways: withOwnRules(model, each.ways) })),
      outlook: outlook && {
        ...outlook,
        outcomes: withOwnRules(model, outlook.outcomes),
        instead: withOwnRules(model, outlook.instead),
      },
    };
  } catch (error) {
    const limit = asLimit(error);
    return { ...nowhere, obstacle: { text: limit.message, causes: [] } };
  }
}

function follow<T extends object>(
  moves: readonly HandMove[],
  take: (move: HandMove, before?: T) => T | Explanation,
): { steps: T[]; obstacle?: Explanation } {
  const steps: T[] = [];
  for (const move of moves) {
    const step = take(move, steps.at(-1));
    if ('text' in step) return { steps, obstacle: step };
    steps.push(step);
  }
  return { steps };
}

function walkByCalls(stepper: Stepper, model: Model, moves: readonly HandMove[], at: number): WalkResult {
  const { steps, obstacle } = follow<Step & Landing>(moves, (move, before) => {
    const wishes = wishesOf(model, move);
    if (!before) return stepper.start(wishes);
    const call = move.call
      ? callOf(model, move.call)
      : { text: 'Every step of this model is a call.', causes: [] };
    if ('text' in call) return call;
    const favoured = model.rules.filter((rule) => move.rules?.includes(rule.name));
    const landing = stepper.step(before.state, call, wishes, favoured);
    return 'text' in landing ? landing : { ...landing, call };
  });
  return {
    trace: stepper.replayer.replay(
      steps.map((step, i) => ({ ...step, state: steps[i + 1]?.origin ?? step.state })),
    ),
    open: steps.map((step) => step.open),
    opportunities: steps.length > 0 ? stepper.opportunities((steps[at] ?? steps.at(-1)).state) : [],
    obstacle,
  };
}

function walkInRealTime(
  stepper: Stepper,
  model: Model,
  moves: readonly HandMove[],
  at: number,
  poll: Poll,
): WalkResult {
  const timed = new TimedStepper(stepper, poll);
  const { steps, obstacle } = follow<Situation[]>(moves, (move, before) => timed.take(move, before?.[0]));
  const here = steps.at(Math.min(at, steps.length - 1));
  const outlook = here && timed.outlook(here);
  return {
    trace: steps.map(([situation]) => asTraceStep(situation)),
    open: [],
    opportunities: here && outlook?.mayJump ? stepper.opportunities(here[0].state, model.actions.length) : [],
    outlook,
    obstacle,
  };
}
