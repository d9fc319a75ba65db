import { lower } from '../../encoding/lower.ts';
import type { Model } from '../../model/model.ts';
import { tolerating } from '../safety/attempts.ts';

/** A model in which any event may be tried. One that it does not permit must change nothing. */
export interface Trials {
  /** As the user wrote it. Its rules keep their positions. */
  source: Model;
  /** Lowered. */
  model: Model;
  /** The rules of which each call of an action takes one. For an event, the second is its refusal. */
  sideRulesOf: (action: number) => number[];
  refusals: Set<number>;
}

export function withTrials(source: Model): Trials {
  const tolerant = tolerating(source, ({ kind, injects }) => kind === 'event' && !injects).model;
  const byAction = source.actions.map((): number[] => []);
  tolerant.rules.forEach(({ action }, position) => {
    if (position >= source.rules.length) byAction[action!].push(position);
  });
  const refusals = new Set(byAction.flatMap((sides) => sides.slice(1)));
  return { source, model: lower(tolerant), refusals, sideRulesOf: (action) => byAction[action] };
}
