import { transitionTasks } from '../engines/coverage/transitions.ts';
import { goalTask, type Task } from '../engines/goals/task.ts';
import type { Explanation } from '../model/diagnostic.ts';
import type { Model, Named } from '../model/model.ts';
import { beyondFinite } from '../model/queries.ts';
import type { SuiteGoal } from '../suites/suite.ts';

export const CRITERIA = ['transitions'] as const;

export interface Selection {
  /** Of those that the model declares, by name. The default is all, or none beside `cover`. */
  goals?: readonly string[] | 'all';
  cover?: (typeof CRITERIA)[number];
}

/** One entry of a suite's goals: a task for the engines, or the reason why there is none. */
export interface Question extends Named {
  kind: SuiteGoal['kind'];
  task?: Task;
  obstacle?: Explanation;
}

export function declaredNames(model: Model): string[] {
  return declared(model).map(({ name }) => name);
}

export function questionsFor(model: Model, { cover, goals = cover ? [] : 'all' }: Selection): Question[] {
  const chosen = declared(model).filter(({ name }) => goals === 'all' || goals.includes(name));
  const covering = (cover ? transitionTasks(model) : []).map((task): Question => {
    const { name, requirements, span } = task.goal;
    const isTaken = chosen.some((question) => question.name === name);
    return { name: isTaken ? `${name} (operation)` : name, requirements, span, kind: 'transition', task };
  });
  const obstacle = obstacleIn(model);
  return [...chosen, ...covering].map((question) =>
    obstacle ? { ...question, task: undefined, obstacle } : question,
  );
}

/** Why the engines cannot work on the model, if they cannot. */
export function obstacleIn(model: Model): Explanation | undefined {
  const cause = beyondFinite(model);
  return cause && { text: `${cause.text}, and only finite models can be solved so far.`, causes: [cause] };
}

function declared(model: Model): Question[] {
  const named = ({ name, requirements, span }: Named): Named => ({ name, requirements, span });
  const obstacle = { text: 'Tests from properties are not supported yet.', causes: [] };
  return [
    ...model.goals.map((goal): Question => ({
      ...named(goal),
      kind: goal.kind,
      task: goalTask(model, goal),
    })),
    ...model.keptTests.map((kept): Question => ({ ...named(kept), kind: 'test', task: { model, kept } })),
    ...model.properties
      .filter(({ kind }) => kind !== 'fair')
      .map((property): Question => ({ ...named(property), kind: 'property', obstacle })),
  ];
}
