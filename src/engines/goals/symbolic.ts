import { fixedSequence } from '../../encoding/integers/fixed-sequence.ts';
import { unroll } from '../../encoding/solvers.ts';
import { hasDurations } from '../../encoding/timeline.ts';
import type { Explanation } from '../../model/diagnostic.ts';
import { limitMetBy, unlessLimited } from '../../solvers/limit.ts';
import { type Answer, type Covered, type Monitor, unreachable } from '../answer.ts';
import { confirm } from '../replay.ts';
import type { Arena } from './arena.ts';
import { Course } from './course.ts';
import { explainOpen, influencesOn } from './doubt.ts';
import { findFlaw, type Flaw } from './flaw.ts';
import { Game } from './game.ts';
import { explainNoStart, explainUnreachable } from './impossible.ts';
import { provedBy } from './induction.ts';
import { followKept } from './kept.ts';
import { Planner, type Problem } from './planner.ts';
import { shortestRoute } from './route.ts';
import {
  type GoalTask,
  type KeptTask,
  type Move,
  type Stage,
  stagesOfKept,
  stagesToGoal,
  type Task,
} from './task.ts';
import { unfold } from './unfold.ts';

/** Efforts are in the units of `StateSets.effort`, of which ten to twenty million take a second. */
export interface SymbolicBudget {
  /** While the relations are built. A model that multiplies soon passes any number. */
  relationNodes: number;
  nodes: number;
  /** For building the relations, and for each search of the reachable states. */
  routeEffort: number;
  /** For the search for a better kind of test. Side searches, such as that for a flaw, get a quarter of it. */
  planEffort: number;
}

/** What one more call costs in a question to Z3, and one of Z3's steps. */
const EFFORT_PER_LENGTH = 4e6;
const EFFORT_PER_STEP = 80;

/** Answers tasks on one model by a search over sets of states. */
export class SymbolicEngine {
  private readonly arena: Arena;
  private readonly budget: SymbolicBudget;
  private readonly monitor: Monitor;

  constructor(arena: Arena, budget: SymbolicBudget) {
    this.arena = arena;
    this.budget = budget;
    this.monitor = arena.monitor;
  }

  /** `known` is a test from an earlier round, whose route is a shortest one. */
  *answers(task: Task, known?: Covered): Generator<Answer> {
    const { logic, sets, encoding, initial } = this.arena.space;
    if (logic.isEmpty(initial)) return yield explainNoStart(encoding, this.monitor.poll);
    this.arena.forgetLastTask();
    const first = sets.withEffort(this.budget.routeEffort, () =>
      'kept' in task ? this.followKept(task) : this.shortestPossible(task, known),
    );
    if ('kept' in task || first.status !== 'covered' || first.certainty === 'certain') return yield first;
    yield { ...first, betterNotExcluded: true };
    yield* this.improve(task, first);
  }

  findFlaw(): Flaw | undefined {
    this.arena.forgetLastTask();
    const { sets } = this.arena.space;
    return sets.withEffort(this.budget.planEffort / 4, () => findFlaw(this.arena, this.arena.space.calls));
  }

  private shortestPossible(task: GoalTask, known?: Covered): Answer {
    const { arena } = this;
    const { sets, encoding } = arena.space;
    if (known?.certainty === 'possible') {
      const moves = known.branches[0].map(({ call, state }) => ({
        call,
        inputs: encoding.ids.input.map((id) => state[id]),
      }));
      return this.follow(stagesToGoal(task, moves));
    }
    const [assumed, target] = [arena.where(task.goal.assuming), arena.where(task.target)];
    const { route, barrier } = shortestRoute(arena, assumed, target);
    if (route) return this.follow(stagesToGoal(task, route));
    return encoding.integers && !hasDurations(encoding.model)
      ? provedBy(sets, barrier!, task, this.monitor.poll)
      : unreachable(explainUnreachable(arena, task));
  }

  /** Clauses need a copy of the model for each step, so they only explain a test that does not get through. */
  private followKept(task: KeptTask): Answer {
    let answer: Answer | undefined;
    const limit = limitMetBy(() => (answer = this.follow(stagesOfKept(task))));
    if (answer) return answer;
    const solver = unroll(this.arena.space.encoding, this.monitor.poll);
    const mismatch = followKept(solver, solver.start(), task);
    if (!mismatch) throw limit!;
    return mismatch;
  }

  /** Some run must get through. */
  follow(stages: Stage[]): Covered {
    const course = new Course(this.arena, stages);
    return {
      status: 'covered',
      certainty: course.isCertain ? 'certain' : 'possible',
      branches: [course.describe()],
      reason: course.isCertain ? undefined : this.explainDoubt(course, stages),
      betterNotExcluded: false,
    };
  }

  private explainDoubt(course: Course, stages: Stage[]): Explanation {
    const { model } = this.arena.space.encoding;
    const open = course.firstOpen(influencesOn(model, stages));
    if (open) return explainOpen(model, stages[open.step], open.variable);
    return { text: 'A call on the way may have no outcome.', causes: [] };
  }

  private *improve(task: GoalTask, possible: Covered): Generator<Covered> {
    const { sets, encoding } = this.arena.space;
    const problem = this.problemFor(task);
    const search = (reacts: boolean, effort: number): Move[][] | undefined =>
      sets.attempt(effort, () => {
        const opening = new Planner(problem, reacts).search();
        return opening ? unfold(problem, opening) : [];
      });

    // Fixed sequences seldom run out, so most of the effort goes where an answer is likelier.
    const { planEffort } = this.budget;
    const canReact = encoding.ids.output.length + encoding.ids.uncontrolled.length > 0;
    const fixed =
      search(false, canReact || encoding.integers ? planEffort / 4 : planEffort) ??
      this.askOutright(problem, possible);
    const found = fixed?.length || !canReact ? fixed : search(true, planEffort);
    if (!found) return;
    if (found.length === 0) return yield possible;
    const branches = found.map((moves) => {
      const course = new Course(this.arena, stagesToGoal(task, moves));
      confirm(course.isCertain, 'a strategy');
      return course.describe();
    });
    if (branches.length === 1) {
      yield { status: 'covered', certainty: 'certain', branches, betterNotExcluded: false };
    } else yield { ...possible, certainty: 'adaptive', branches, betterNotExcluded: fixed === undefined };
  }

  /** The planner tries arguments one class at a time, and of unbounded ones there may be too many. */
  private askOutright(problem: Problem, possible: Covered): Move[][] | undefined {
    const { integers, model } = problem.space.encoding;
    if (!integers || hasDurations(model)) return undefined;
    const { planEffort } = this.budget;
    const fewest = possible.branches[0].length - 1;
    return unlessLimited(() => {
      for (let calls = fewest; calls <= fewest + planEffort / EFFORT_PER_LENGTH; calls++) {
        const moves = fixedSequence(problem, calls, planEffort / EFFORT_PER_STEP, this.monitor.poll);
        if (moves) return [moves];
      }
      return undefined;
    });
  }

  private problemFor({ goal: { assuming }, target }: GoalTask): Problem {
    const { arena } = this;
    const { space } = arena;
    const { logic, sets } = space;
    const assumed = arena.where(assuming);
    const [first, later] = [arena.arrival(true, assumed), arena.arrival(false, assumed)];
    // Sets of states that cannot be reached are often the larger BDDs. Over unbounded integers, the others seldom come to an end.
    const reachable = space.encoding.integers
      ? undefined
      : sets.attempt(this.budget.planEffort / 4, () => arena.layers(assumed, arena.where(target)).complete());
    const playable = sets.hold(reachable ?? logic.and(space.states, assumed));
    const goal = sets.hold(logic.and(arena.where(target), playable));
    return { space, first, later, assumed, goal, game: new Game(space, later, playable, goal) };
  }
}
