import type { Encoding } from '../../encoding/encoding.ts';
import type { Explanation } from '../../model/diagnostic.ts';
import { variablesIn } from '../../model/expr.ts';
import type { Clause, KeptTest, Step } from '../../model/model.ts';
import { type Predicate, FALSE } from '../../solvers/logic.ts';
import { LimitReached } from '../../solvers/limit.ts';
import { type Answer, type Covered, type Monitor, undecided, unreachable } from '../answer.ts';
import { type Arena, arenaFor } from '../goals/arena.ts';
import { findFlaw, type Flaw } from '../goals/flaw.ts';
import { explainNoStart, explainUnreachable } from '../goals/impossible.ts';
import type { SymbolicBudget } from '../goals/symbolic.ts';
import type { GoalTask, KeptTask, Task } from '../goals/task.ts';
import { type Aim, doubtfulStart, forcing } from './certainty.ts';
import { explainDoubt } from './doubt.ts';
import { Dynamics } from './dynamics.ts';
import { findEndlessChain } from './endless.ts';
import { pathOfKept, statesOfKept } from './kept-path.ts';
import { anywhereIn, type Link, Paths, runAlong } from './paths.ts';
import { verdictOnProof } from './proof.ts';
import { Readings } from './readings.ts';
import { atRandom, breadthFirst } from './variety.ts';

interface Candidate {
  steps: Step[];
  isCertain: boolean;
  accepted?: string;
}

interface Review {
  test: KeptTest;
  described: Predicate[];
}

const MOST_STEPS = 2000;
const FOR_CERTAINTY = { triesPerLength: 64, extraSteps: 6 };

/** Answers tasks about a model in real time, by searching its transition relation with BDDs. */
export class TimedEngine {
  private readonly arena: Arena;
  private readonly dynamics: Dynamics;
  private readonly readings: Readings;
  private readonly budget: SymbolicBudget;

  constructor(encoding: Encoding, budget: SymbolicBudget, monitor: Monitor) {
    this.arena = arenaFor(encoding, budget, monitor);
    this.dynamics = this.arena.space.sets.withEffort(budget.routeEffort, () => new Dynamics(this.arena));
    this.readings = new Readings(this.dynamics);
    this.budget = budget;
  }

  *answers(task: Task): Generator<Answer> {
    const { sets, encoding, initial } = this.arena.space;
    if (initial === FALSE) return yield explainNoStart(encoding, this.arena.monitor.poll);
    this.arena.forgetLastTask();
    yield sets.withEffort(this.budget.routeEffort, () =>
      'kept' in task ? this.follow(task) : this.search(task),
    );
  }

  findFlaw(): Flaw | undefined {
    const { arena, dynamics } = this;
    const { source, happenings } = dynamics.timeline;
    arena.forgetLastTask();
    const calls = [...source.actions.keys(), happenings.fire].map((action) => arena.space.calls[action]);
    return arena.space.sets.withEffort(
      this.budget.planEffort / 4,
      () => findFlaw(arena, calls) ?? findEndlessChain(arena, dynamics.timeline),
    );
  }

  private follow({ kept }: KeptTask): Answer {
    const { dynamics } = this;
    const described = statesOfKept(dynamics, kept);
    const aim = this.aimOf([], described.at(-1)!);
    const path = pathOfKept(dynamics, kept, described);
    if (!Array.isArray(path)) return unreachable(path);
    return this.covered([this.candidate(aim, path)], false, () => ({
      text: 'The model allows other behaviours too.',
      causes: [],
    }));
  }

  /** This has safe points, and the sets are held. */
  private aimOf(assuming: readonly Clause[], target: Predicate): Aim {
    const { arena } = this;
    const { logic, sets, states, initial } = arena.space;
    const { variables } = this.dynamics.timeline.source;
    const isChosen = (id: number): boolean =>
      variables[id]?.role === 'input' || variables[id]?.role === 'uncontrolled';
    const assumed = arena.where(assuming);
    const respected = arena.where(assuming.filter(({ expr }) => [...variablesIn([expr])].every(isChosen)));
    const playable = sets.hold(arena.layers(assumed).complete());
    const [start, lost, goal] = [
      logic.and(initial, respected),
      sets.minus(logic.and(states, respected), assumed),
      logic.and(target, playable),
    ].map((set) => sets.hold(set));
    return { start, playable, lost, goal };
  }

  private search(task: GoalTask): Answer {
    const { arena, dynamics } = this;
    const { logic, sets } = arena.space;
    const reviews = task.model.keptTests
      .filter(({ review }) => review?.goal === task.goal.name)
      .map((test) => ({ test, described: statesOfKept(dynamics, test) }));
    const aim = this.aimOf(task.goal.assuming, arena.where(task.target));
    if (aim.goal === FALSE) return verdictOnProof(dynamics, aim, () => explainUnreachable(arena, task));

    const sure = sets.attempt(this.budget.planEffort, () => this.certainRun(aim, reviews));
    const paths = new Paths(dynamics, aim.goal, anywhereIn(aim.playable));
    const jumps = this.fewestJumps(aim);
    const shortest = this.fewestSteps(paths, aim.start, jumps)!;
    const { count = 1, seed } = task.variety ?? {};
    const found = new Map<string, Candidate>();
    const offer = (candidate: Candidate): void => {
      const key = JSON.stringify(candidate.steps.map(({ state }) => dynamics.visible.map((id) => state[id])));
      if (!found.has(key)) found.set(key, candidate);
    };

    for (const { test, described } of reviews.filter((each) => each.test.review!.verdict === 'accepted')) {
      const path = pathOfKept(
        dynamics,
        test,
        described.map((set, i) => logic.and(set, i === described.length - 1 ? aim.goal : aim.playable)),
      );
      if (Array.isArray(path)) offer({ ...this.candidate(aim, path), accepted: test.name });
    }
    if (found.size < count && sure?.found && seed === undefined) offer(sure.found);
    const sources =
      seed === undefined
        ? [paths.ofLength(aim.start, jumps, shortest), breadthFirst(paths, aim.start, shortest)]
        : [atRandom(paths, aim.start, shortest, seed)];
    for (const source of sources) {
      for (const path of found.size < count ? source : []) {
        if (!this.isReviewed(path, reviews)) offer(this.candidate(aim, path));
        if (found.size >= count) break;
      }
    }
    if (found.size === 0) {
      return undecided('The goal can be reached, but every test that was found for it has been rejected.');
    }
    const candidates = [...found.values()];
    const answer = this.covered(candidates, task.goal.kind === 'hazard', () =>
      explainDoubt(dynamics, aim, candidates[0].steps),
    );
    return {
      ...answer,
      betterNotExcluded: answer.certainty !== 'certain' && !sure?.found && (sure?.mayExist ?? true),
    };
  }

  /** The shortest run that makes a certain test. Where the game says that there may be one, only so many are tried. */
  private certainRun(aim: Aim, reviews: readonly Review[]): { found?: Candidate; mayExist: boolean } {
    const forced = forcing(this.dynamics, aim);
    if (!forced) return { mayExist: false };
    const paths = new Paths(this.dynamics, aim.goal, forced.ground);
    const fewest = this.fewestSteps(paths, forced.start, forced.jumps) ?? Infinity;
    for (let steps = fewest; steps < fewest + FOR_CERTAINTY.extraSteps; steps++) {
      const options = paths.ofLength(forced.start, forced.jumps, steps);
      let spoilt: number | undefined;
      for (let tries = 0; tries < FOR_CERTAINTY.triesPerLength; tries++) {
        const { value: path } = options.next(spoilt);
        if (!path) break;
        const run = runAlong(this.dynamics, path);
        spoilt = this.isReviewed(path, reviews) ? run.length : doubtfulStart(this.dynamics, aim, run);
        if (spoilt === undefined) return { found: { steps: run, isCertain: true }, mayExist: true };
      }
    }
    return { mayExist: reviews.length === 0 };
  }

  private fewestJumps({ start, playable, goal }: Aim): number {
    const { dynamics } = this;
    const { logic, sets } = dynamics.space;
    let origins = goal;
    for (let jumps = 0; ; jumps++) {
      origins = dynamics.closure(origins, (states) => dynamics.before(states), playable);
      if (logic.intersects(origins, start)) return jumps;
      origins = sets.union([
        origins,
        ...dynamics.jumps.map((jump) =>
          logic.andExists(dynamics.before(origins, [jump]), playable, jump.args),
        ),
      ]);
    }
  }

  private fewestSteps(paths: Paths, start: Predicate, jumps: number): number | undefined {
    for (let steps = 0; steps <= MOST_STEPS; steps++) {
      this.arena.monitor.reachDepth(steps);
      if (this.arena.space.logic.intersects(start, paths.from(jumps, steps))) return steps;
      if (paths.from(jumps, steps) === FALSE) return undefined;
    }
    throw new LimitReached('length', `The search stopped at its limit of ${MOST_STEPS} states.`);
  }

  private isReviewed(path: readonly Link[], reviews: readonly Review[]): boolean {
    const { logic } = this.arena.space;
    const calls = this.dynamics.timeline.source.actions.length;
    const callAt = (call?: Link['call']): string =>
      call && call.action < calls ? `${call.action} ${call.args!.join()}` : '';
    return reviews.some(
      ({ test: { steps }, described }) =>
        steps.length === path.length &&
        path.every(
          (link, i) =>
            callAt(link.call) === callAt(steps[i].call) && logic.intersects(link.states, described[i]),
        ),
    );
  }

  private candidate(aim: Aim, path: readonly Link[]): Candidate {
    const steps = runAlong(this.dynamics, path);
    return { steps, isCertain: doubtfulStart(this.dynamics, aim, steps) === undefined };
  }

  private covered(candidates: readonly Candidate[], isHazard: boolean, doubt: () => Explanation): Covered {
    const isAnyCertain = candidates.some((candidate) => candidate.isCertain);
    return {
      status: 'covered',
      certainty: isAnyCertain ? 'certain' : 'possible',
      branches: candidates.map(({ steps, isCertain }) => this.readings.along(steps, isHazard, isCertain)),
      alternatives: candidates.map((candidate) => ({
        certainty: candidate.isCertain ? 'certain' : 'possible',
        accepted: candidate.accepted,
      })),
      reason: isAnyCertain ? undefined : doubt(),
      betterNotExcluded: false,
    };
  }
}
