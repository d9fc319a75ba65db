import { Encoding } from '../encoding/encoding.ts';
import { lower } from '../encoding/lower.ts';
import { isTimed } from '../encoding/timeline.ts';
import type { Answer } from '../engines/answer.ts';
import { crossingTasks, graphTasks } from '../engines/coverage/behaviours.ts';
import { partitionTasks } from '../engines/coverage/partitions.ts';
import { transitionTasks } from '../engines/coverage/transitions.ts';
import { type GoalTask, goalTask, keptTask, type Task } from '../engines/goals/task.ts';
import { partition, TOO_MANY_CASES } from '../engines/partitions/partitions.ts';
import { Explorer } from '../engines/qualitative/explorer.ts';
import { stateGraph } from '../engines/qualitative/graph.ts';
import type { Explanation } from '../model/diagnostic.ts';
import type { Model, Named } from '../model/model.ts';
import { unboundedIn } from '../model/queries.ts';
import { withCommas } from '../model/wording.ts';
import { LimitReached, type Poll } from '../solvers/limit.ts';
import { appliesTo, type Criterion } from '../suites/criteria.ts';
import type { SuiteGoal } from '../suites/suite.ts';

export interface Selection {
  /** Of those that the model declares, by name. The default is all, or none beside `cover`. */
  goals?: readonly string[] | 'all';
  cover?: Criterion;
  /** The hazards that get safety tests, whatever is covered. */
  safetyFor?: readonly string[];
  /** In real time: the number of different tests for each goal, and a seed to draw them at random. */
  count?: number;
  seed?: number;
}

/** One entry of a suite's goals: a task for the engines, the reason why there is none, or a property. */
export interface Question extends Named {
  kind: SuiteGoal['kind'];
  task?: Task;
  obstacle?: Explanation;
  /** With this answer it is not worth listing. */
  droppedIf?: Answer['status'];
}

const MOST_STATES_TO_COVER = 500;
const REST_OF_GRAPH = 'the rest of the state graph';

export function declaredNames(model: Model): string[] {
  return declared(model, {}).map(({ name }) => name);
}

/** Why the engines cannot work on the model, if they cannot. */
export function obstacleIn(model: Model): Explanation | undefined {
  const cause = model.timing === 'real-time' ? unboundedIn(model) : undefined;
  return cause && { text: `${cause.text}, which a model with quantities cannot have.`, causes: [cause] };
}

/** The hazards whose barriers are wanted. To cover hazards is to cover those among the goals, or else all. */
export function hazardsToCover(model: Model, { goals, cover, safetyFor = [] }: Selection): string[] {
  const hazards = model.goals.filter(({ kind }) => kind === 'hazard').map(({ name }) => name);
  if (cover !== 'hazards') return hazards.filter((name) => safetyFor.includes(name));
  const named = hazards.filter((name) => goals !== 'all' && goals?.includes(name));
  return named.length > 0 ? named : hazards;
}

/** `lowered` is the model as the engines take it. */
export function questionsFor(model: Model, lowered: Model, selection: Selection, poll: Poll): Question[] {
  const { cover, goals = cover ? [] : 'all' } = selection;
  const hazards = hazardsToCover(model, selection);
  const chosen = declared(lowered, selection).filter(
    ({ name }) => goals === 'all' || goals.includes(name) || hazards.includes(name),
  );
  const obstacle = obstacleIn(model);
  const covering =
    cover && (!obstacle || cover === 'transitions') ? toCover(model, lowered, cover, poll) : [];
  const isTaken = ({ name }: Question): boolean => chosen.some((question) => question.name === name);
  const questions = [
    ...chosen,
    ...covering.map((question) =>
      isTaken(question) ? { ...question, name: `${question.name} (operation)` } : question,
    ),
  ];
  return obstacle ? questions.map((question) => ({ ...question, task: undefined, obstacle })) : questions;
}

function asQuestion(task: GoalTask, kind: Question['kind']): Question {
  const { name, requirements, span } = task.goal;
  return { name, requirements, span, kind, task };
}

function toCover(model: Model, lowered: Model, cover: Criterion, poll: Poll): Question[] {
  // The pairs of a decision table are answered together, and not one by one. Barriers wait for their hazard's answer.
  if (!appliesTo(model, cover) || cover === 'causes' || cover === 'hazards') return [];
  if (cover === 'transitions') return transitionTasks(lowered).map((task) => asQuestion(task, 'transition'));
  try {
    return cover === 'partitions' ? coveringPartitions(model, poll) : coveringBehaviours(model, cover, poll);
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    const name = cover === 'partitions' ? 'the partitions' : REST_OF_GRAPH;
    return [leftOut({ name, span: (model.variables[0] ?? model.actions[0]).span }, error.message)];
  }
}

function coveringPartitions(model: Model, poll: Poll): Question[] {
  const { partitions, cutOff } = partition(new Encoding(model, poll), poll);
  return [
    ...partitionTasks(model, partitions).map((task) => asQuestion(task, 'partition')),
    ...cutOff.map(({ name, span }) => leftOut({ name: `further cases of ${name}`, span }, TOO_MANY_CASES)),
  ];
}

/** Without its goals, the model has the states that `simulate` shows. */
function coveringBehaviours(model: Model, cover: Criterion, poll: Poll): Question[] {
  const bare = lower({ ...model, goals: [], keptTests: [] });
  if (!isTimed(bare)) return [];
  if (cover === 'landmarks') {
    return crossingTasks(bare).map((task) => ({ ...asQuestion(task, 'coverage'), droppedIf: 'unreachable' }));
  }
  const graph = stateGraph(new Explorer(bare, poll), MOST_STATES_TO_COVER);
  const questions = graphTasks(bare, graph, cover === 'endings').map((task) => asQuestion(task, 'coverage'));
  const rest = { name: REST_OF_GRAPH, span: bare.variables[0].span };
  return graph.isTruncated
    ? [...questions, leftOut(rest, `The graph is cut off at ${withCommas(MOST_STATES_TO_COVER)} states.`)]
    : questions;
}

function leftOut(what: Pick<Named, 'name' | 'span'>, text: string): Question {
  return { ...what, requirements: [], kind: 'coverage', obstacle: { text, causes: [] } };
}

/** A rejected test is only a verdict. An accepted one is its goal's, and is listed by itself only if it no longer fits. */
function declared(model: Model, { count, seed }: Selection): Question[] {
  const named = ({ name, requirements, span }: Named): Named => ({ name, requirements, span });
  return [
    ...model.goals.map((goal) =>
      asQuestion({ ...goalTask(model, goal), variety: { count, seed } }, goal.kind),
    ),
    ...model.keptTests
      .filter(({ review }) => review?.verdict !== 'rejected')
      .map((kept): Question => ({
        ...named(kept),
        kind: 'test',
        task: keptTask(model, kept),
        droppedIf: kept.review && 'covered',
      })),
    ...model.properties
      .filter(({ kind }) => kind !== 'fair' && kind !== 'compute')
      .map((property): Question => ({ ...named(property), kind: 'property' })),
  ];
}
