import type { Explanation } from '../../model/diagnostic.ts';
import type { Call, Model } from '../../model/model.ts';
import { codeOf, fits, plainestCode, type Value, valueOf } from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import type { Direction, Moment } from '../replay.ts';
import { idsWithRole } from '../../model/queries.ts';
import type { Move } from '../goals/task.ts';

/** A step taken by hand. It goes by names, so that a walk outlives edits to the model. */
export interface HandMove {
  call?: { name: string; args: Record<string, Value> };
  /** The transitions to take where a machine has several enabled. */
  rules?: string[];
  /** Inputs, and whatever else the model leaves open. Where they conflict, the earlier wins. */
  values: Record<string, Value>;
  /** These three are for real time. */
  cause?: Moment['cause'];
  directions?: Record<string, Direction>;
  held?: string[];
  /** With durations: the time to let pass. It stops at the next deadline. */
  milliseconds?: number;
}

/** The codes that the move wants, by variable. What the model no longer has is left out. */
export function wishesOf(model: Model, { values }: HandMove): Map<number, number> {
  const wishes = new Map<number, number>();
  for (const [name, value] of Object.entries(values)) {
    const id = model.variables.findIndex((variable) => variable.name === name);
    const type = model.variables[id]?.type;
    if (type && fits(type, codeOf(type, value))) wishes.set(id, codeOf(type, value));
  }
  return wishes;
}

export function callOf(
  model: Model,
  { name, args: given }: NonNullable<HandMove['call']>,
): Call | Explanation {
  const action = model.actions.findIndex((candidate) => candidate.name === name);
  if (action < 0) return { text: `The model no longer has ${quoted(name)}.`, causes: [] };
  const { parameters } = model.actions[action];
  const args = parameters.map(({ name: parameter, type }) =>
    codeOf(type, Object.hasOwn(given, parameter) ? given[parameter] : valueOf(type, plainestCode(type))),
  );
  const misfit = parameters.find(({ type }, i) => !fits(type, args[i]));
  if (!misfit) return { action, args };
  return {
    text: `${given[misfit.name]} is not a value of ${quoted(misfit.name)}.`,
    causes: [{ text: misfit.name, span: misfit.span }],
  };
}

/** For a clocked model. An input stays as it was, and is at its default at first. */
export function movesOf(model: Model, hand: readonly HandMove[]): Move[] | Explanation {
  const inputIds = idsWithRole(model, 'input');
  let inputs = inputIds.map((id) => model.variables[id].default ?? plainestCode(model.variables[id].type));
  const moves: Move[] = [];
  for (const move of hand) {
    const call = move.call && callOf(model, move.call);
    if (call && 'text' in call) return call;
    const wishes = wishesOf(model, move);
    inputs = inputs.map((code, i) => wishes.get(inputIds[i]) ?? code);
    moves.push({ call, inputs });
  }
  return moves;
}
