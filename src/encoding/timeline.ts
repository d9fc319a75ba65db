import type { Expr } from '../model/expr.ts';
import type { Model } from '../model/model.ts';
import { sizeOf } from '../model/types.ts';
import type { Law } from './qualitative/laws.ts';
import type { Quantity } from './qualitative/quantities.ts';

/** The actions that stand for what happens without a call. */
export interface Happenings {
  /** Time passes from a point into an interval. */
  leave: number;
  /** Time passes to the next point. Its arguments are the witnesses at the end of the interval. */
  arrive: number;
  /** Without quantities, every state is a point, and this is both of those. Its argument is the milliseconds. */
  wait?: number;
  fire: number;
  /** The tester's. Its arguments are the inputs, and for a quantity its direction. */
  change?: number;
  environment?: number;
}

/** How a finite model stands for one in real time. */
export interface Timeline {
  source: Model;
  quantities: Quantity[];
  /** The variables that only witness that a state is consistent. They tell no two states apart. */
  witnesses: number[];
  isPoint: number;
  isRested: number;
  happenings: Happenings;
  /** Whether a transition is about to fire. */
  isUrgent: Expr;
  /** Whether some clock is on its way to a deadline. */
  isWaiting: Expr;
  /** With influences as equations. */
  laws: Law[];
  /** Evaluates a condition of a law in a state of the finite model. */
  translate: (condition: Expr) => Expr;
}

/** The user's variables, actions, rules and goals keep their positions in it. */
export interface TimedModel extends Model {
  timeline: Timeline;
}

export function timelineOf(model: Model): Timeline | undefined {
  return (model as Partial<TimedModel>).timeline;
}

/** Whether it stands for a model with quantities. */
export function isTimed(model: Model): model is TimedModel {
  return timelineOf(model)?.source.timing === 'real-time';
}

/** Whether it stands for a model with durations and no quantities. */
export function hasDurations(model: Model): model is TimedModel {
  return timelineOf(model)?.source.timing === 'durations';
}

/** The model as the user wrote it. Its variables are the first of the given one's. */
export function sourceOf(model: Model): Model {
  return timelineOf(model)?.source ?? model;
}

/** In milliseconds. Clocks that count no further than this have too few values to weigh on a search. */
const SHORT = 16;

/** False too where it is left open how long a wait is. */
export function hasLongWaits(model: Model): model is TimedModel {
  return (
    hasDurations(model) && sizeOf(model.actions[model.timeline.happenings.wait!].parameters[0].type) > SHORT
  );
}
