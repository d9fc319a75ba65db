import { allOf } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import type { Partition } from '../partitions/partitions.ts';
import { type Aim, aimAbout, joinedByName } from './aim.ts';
import { transitionAims } from './transitions.ts';

/** One aim for each partition. Those that are whole rules share a search. */
export function partitionAims(model: Model, partitions: readonly Partition[]): Aim[] {
  const wholeRules = new Map(transitionAims(model).map((aim) => [aim.name, aim]));
  const aims = partitions.map(({ rule, conditions, name }) =>
    aimAbout(model, rule, name, { steps: [{ rule, condition: allOf(conditions) }] }),
  );
  return joinedByName(aims).map((aim) => wholeRules.get(aim.name) ?? aim);
}
