import { allOf } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import { conjunction } from '../../model/queries.ts';
import { type GoalTask, stepTask } from '../goals/task.ts';
import type { Partition } from '../partitions/partitions.ts';
import { transitionTasks } from './transitions.ts';

/** One goal for each partition. Those that are whole rules share a model, and so share a search. */
export function partitionTasks(model: Model, partitions: readonly Partition[]): GoalTask[] {
  const wholeRules = transitionTasks(model);
  return partitions.map(({ rule: position, conditions, name }) => {
    if (conditions.length === 0) return wholeRules[position];
    const { action, transition, guards, effects, requirements, span } = model.rules[position];
    const isTaken = transition ? [conjunction([...guards, ...effects])] : [];
    return stepTask(model, action!, allOf([...isTaken, ...conditions]), { name, requirements, span });
  });
}
