import { limitMetBy, type LimitReached } from '../../../solvers/limit.ts';
import { FALSE } from '../../../solvers/logic.ts';
import type { Monitor, TestStep } from '../../answer.ts';
import type { Effort } from '../teller.ts';
import { type Branch, type Telling, untold } from '../telling.ts';
import { traceOf } from './branches.ts';
import { bestOf, chancesIn } from './chances.ts';
import type { Contest } from './contest.ts';
import { keyOfMove } from './events.ts';
import { Exploration } from './exploration.ts';
import { MOST_ARGUMENTS } from './moves.ts';
import { distanceOf, type Plan, Planner } from './plans.ts';
import { type Course, Unfolding } from './unfolding.ts';

const TOO_SUBTLE =
  'The observations always differ, but no test was found that shows it when it runs, because it misses instants and waits through whatever the model allows.';

/** Looks one move further at a time, until it has a definite test or has seen everything. */
export class Search {
  private readonly contest: Contest;
  private readonly monitor: Monitor;
  private readonly exploration: Exploration;
  private readonly unfolding: Unfolding;
  private definite?: Course[];
  private strategy?: Course[];
  /** Some plan rules the rival out in theory. */
  private isAlwaysDifferent = false;

  constructor(contest: Contest, monitor: Monitor) {
    this.contest = contest;
    this.monitor = monitor;
    this.exploration = new Exploration(contest);
    this.unfolding = new Unfolding(contest);
  }

  telling(effort: Effort): Telling {
    const { contest } = this;
    const limit = limitMetBy(() => contest.withEffort(effort, () => this.search()));
    const betterNotExcluded = limit !== undefined || contest.isPartial;
    const branchesOf = (courses: Course[]): Branch[] => this.branchesOf(courses.map(({ steps }) => steps));
    if (this.definite) return { discrimination: 'definite', branches: branchesOf(this.definite) };
    if (this.strategy) {
      return { discrimination: 'strategy', betterNotExcluded, branches: branchesOf(this.strategy) };
    }

    const chances = chancesIn(contest, this.exploration);
    if (chances.length === 0) return this.withoutTest(limit);
    const { share, tests } = contest.withEffort(effort, () => bestOf(contest, chances));
    return {
      discrimination: 'possible',
      reason: this.isAlwaysDifferent ? { text: TOO_SUBTLE, causes: [] } : undefined,
      betterNotExcluded: betterNotExcluded || this.isAlwaysDifferent,
      share,
      branches: this.branchesOf(tests),
    };
  }

  private search(): void {
    const { exploration } = this;
    exploration.extend();
    do {
      exploration.extend();
      this.monitor.reachDepth(exploration.moves);
      // Once there is nothing more to look into, longer tests can only go over the same ground.
      this.tryPlans(exploration.moves, exploration.isComplete ? Infinity : exploration.moves);
    } while (!this.definite && !exploration.isComplete);
  }

  private tryPlans(fewest: number, most: number): void {
    const { contest, unfolding } = this;
    const planner = new Planner(contest, this.exploration.ways.keys());
    const wins = (plan: Plan): boolean => distanceOf(plan, contest.root) < Infinity;
    const adaptive = [...planner.adaptive(most)];
    if (!wins(adaptive.at(-1)!)) return;
    this.isAlwaysDifferent = true;

    const spare = most === Infinity ? [planner.withSpareMove(adaptive.at(-1)!)] : [];
    for (const plan of [...adaptive.slice(Math.min(fewest, adaptive.length - 1)), ...spare]) {
      this.strategy ??= unfolding.shortest([plan]);
    }
    if (!this.strategy) return;
    if (makesTheSameMoves(this.strategy)) this.definite = this.strategy;
    for (const plans of this.definite ? [] : planner.fixed(most)) {
      this.definite = unfolding.shortest(plans);
      if (this.definite) return;
    }
  }

  private withoutTest(limit?: LimitReached): Telling {
    const { contest } = this;
    if (limit) return untold(limit.message);
    if (contest.isPartial) {
      return untold(
        `No difference was found, but only ${MOST_ARGUMENTS} choices of inputs or arguments were tried for each jump.`,
      );
    }
    if (contest.hasDoomedMove) {
      return untold(
        'No difference was found, but that proves nothing: from some start or jump on, every run of one of the two meets a dead end.',
      );
    }
    const hasNoStart = contest.root.model === FALSE || contest.root.rival === FALSE;
    return untold(
      hasNoStart
        ? 'One of the two has no first state, so it gives no observation.'
        : 'Both give the same observations under every test that the model permits.',
      'none',
    );
  }

  /** Outcomes that a test cannot tell apart may have given the same branch twice. */
  private branchesOf(tests: readonly TestStep[][]): Branch[] {
    const different = new Map(tests.map((steps) => [JSON.stringify(steps), steps]));
    return [...different.values()].map((steps) => ({ steps, trace: traceOf(this.contest.model, steps) }));
  }
}

/** A branch may end before the others. When to make a move is always told by the readings. */
function makesTheSameMoves(courses: readonly Course[]): boolean {
  const sequences = courses.map(({ outcomes }) =>
    outcomes.map(({ event }) => keyOfMove(event.move)).join(''),
  );
  const longest = sequences.reduce((a, b) => (b.length > a.length ? b : a));
  return sequences.every((sequence) => longest.startsWith(sequence));
}
