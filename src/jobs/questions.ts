import { lower } from '../encoding/lower.ts';
import { isTimed } from '../encoding/timeline.ts';
import type { Answer } from '../engines/answer.ts';
import type { Aim, Coverage } from '../engines/coverage/aim.ts';
import { crossingTasks, graphTasks } from '../engines/coverage/behaviours.ts';
import { type GoalTask, goalTask, keptTask, type Task } from '../engines/goals/task.ts';
import { TOO_MANY_CASES } from '../engines/partitions/partitions.ts';
import { Explorer } from '../engines/qualitative/explorer.ts';
import { stateGraph } from '../engines/qualitative/graph.ts';
import type { Explanation } from '../model/diagnostic.ts';
import type { Model, Named } from '../model/model.ts';
import { unboundedIn } from '../model/queries.ts';
import { withCommas } from '../model/wording.ts';
import { asLimit, type Poll } from '../solvers/limit.ts';
import { appliesTo, CRITERIA, type Criterion, type Layout } from '../suites/criteria.ts';
import type { SuiteGoal } from '../suites/suite.ts';
import { AIMS } from './aims.ts';
import { inShard, type Shard } from './shard.ts';

export interface Selection {
  /** Of those that the model declares, by name. The default is all, or none beside `cover`. */
  goals?: readonly string[] | 'all';
  cover?: Criterion;
  /** For `cover`. The default is the criterion's. */
  tests?: Layout;
  /** Only this part of the goals. */
  shard?: Shard;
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
  /** In place of a task, with all the others of its criterion. */
  aim?: Aim;
  coverage?: Coverage;
  obstacle?: Explanation;
  /** With this answer it is not worth listing. */
  droppedIf?: Answer['status'];
}

const MOST_STATES_TO_COVER = 500;
const REST_OF_GRAPH = 'the rest of the state graph';
const KINDS: Partial<Record<Criterion, Question['kind']>> = {
  transitions: 'transition',
  partitions: 'partition',
};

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
  // A requirement of a goal, a property or a kept test is covered by the tests of that.
  const chosen = declared(lowered, selection).filter(
    ({ name, requirements }) =>
      goals === 'all' ||
      goals.includes(name) ||
      hazards.includes(name) ||
      (cover === 'requirements' && requirements.length > 0),
  );
  const obstacle = obstacleIn(model);
  const covering = cover && (!obstacle || !CRITERIA[cover].only) ? toCover(model, lowered, cover, poll) : [];
  const isTaken = ({ name }: Question): boolean => chosen.some((question) => question.name === name);
  const all = [
    ...chosen,
    ...covering.map((question) =>
      isTaken(question) ? { ...question, name: `${question.name} (operation)` } : question,
    ),
  ];
  const questions = inShard(all, selection.shard);
  return obstacle
    ? questions.map((question) => ({ ...question, task: undefined, aim: undefined, obstacle }))
    : questions;
}

function asQuestion(task: GoalTask, kind: Question['kind']): Question {
  const { name, requirements, span } = task.goal;
  return { name, requirements, span, kind, task };
}

function toCover(model: Model, lowered: Model, cover: Criterion, poll: Poll): Question[] {
  // The pairs of a decision table are answered together, and not one by one. Barriers wait for their hazard's answer.
  if (!appliesTo(model, cover) || cover === 'causes' || cover === 'hazards') return [];
  try {
    return AIMS[cover] ? coveringAims(model, lowered, cover, poll) : coveringBehaviours(model, cover, poll);
  } catch (error) {
    const limit = asLimit(error);
    const name =
      cover === 'partitions' ? 'the partitions' : AIMS[cover] ? CRITERIA[cover].label : REST_OF_GRAPH;
    return [leftOut({ name, span: (model.variables[0] ?? model.actions[0]).span }, limit.message)];
  }
}

function coveringAims(model: Model, lowered: Model, cover: Criterion, poll: Poll): Question[] {
  if (model.variables.length + model.actions.length === 0) return [];
  const { cutOff = [], ...coverage } = AIMS[cover]!(model, lowered, poll);
  const kind = KINDS[cover] ?? 'coverage';
  return [
    ...coverage.aims.map((aim): Question => {
      const { name, requirements, span } = aim;
      return { name, requirements, span, kind, aim, coverage };
    }),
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
