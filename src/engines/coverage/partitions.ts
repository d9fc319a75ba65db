import { allOf, anyOf } from '../../model/expr.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Model } from '../../model/model.ts';
import { conjunction } from '../../model/queries.ts';
import { type GoalTask, stepTask } from '../goals/task.ts';
import type { Partition } from '../partitions/partitions.ts';
import { transitionTasks } from './transitions.ts';

/** One goal for each partition. Those that are whole rules share a model, and so share a search. */
export function partitionTasks(model: Model, partitions: readonly Partition[]): GoalTask[] {
  const wholeRules = new Map(transitionTasks(model).map((task) => [task.goal.name, task]));
  // An arrow between nested states has several rules, and its partitions are those of any of them.
  return groupBy(partitions, ({ name }) => name).map((alike) => {
    const [{ rule: position, conditions, name }] = alike;
    if (conditions.length === 0) return wholeRules.get(model.rules[position].name)!;
    const { action, requirements, span } = model.rules[position];
    const ways = alike.map((partition) => {
      const { transition, guards, effects } = model.rules[partition.rule];
      return allOf([...(transition ? [conjunction([...guards, ...effects])] : []), ...partition.conditions]);
    });
    return stepTask(model, action!, anyOf(ways), { name, requirements, span });
  });
}
