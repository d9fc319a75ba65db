import { LimitReached } from '../../../solvers/limit.ts';
import { EFFORT_PER_ROUND } from '../../goals/layers.ts';
import type { TestStep } from '../../answer.ts';
import { stepsExpecting, waitsForAnInstant } from './branches.ts';
import type { Contest, Option, Outcome } from './contest.ts';
import { keyOfEvent } from './events.ts';
import {
  distanceBy,
  distanceOf,
  isFollowing,
  isRuledOut,
  outcomesOfModel,
  type Plan,
  planAfter,
} from './plans.ts';
import { Rehearsal } from './rehearsal.ts';

/** How much longer than in theory a test may get, so that it shows the difference when it runs. */
const EXTRA_EVENTS = 6;
const MOST_REHEARSALS = 600;

export interface Course {
  outcomes: readonly Outcome[];
  steps: TestStep[];
}

/** Turns plans into tests, each branch of which goes on until the rival cannot pass it. */
export class Unfolding {
  private readonly contest: Contest;
  private readonly rehearsed = new Map<string, Course | undefined>();

  constructor(contest: Contest) {
    this.contest = contest;
  }

  /** The shortest test that follows one of the plans. */
  shortest(plans: readonly Plan[]): Course[] | undefined {
    const distances = plans.map((plan) => distanceOf(plan, this.contest.root));
    const least = Math.min(...distances);
    for (let events = least; events <= least + EXTRA_EVENTS && least < Infinity; events++) {
      for (const plan of plans) {
        const courses = this.from([], plan, events);
        if (courses) return courses;
      }
    }
    return undefined;
  }

  private from(outcomes: readonly Outcome[], plan: Plan, events: number): Course[] | undefined {
    const { contest } = this;
    const position = outcomes.at(-1)?.position ?? contest.root;
    contest.model.sets.spend(EFFORT_PER_ROUND);
    const course = isRuledOut(position) ? this.unpassable(outcomes) : undefined;
    if (course) return [course];
    const options = contest
      .optionsAt(position)
      .filter((option) => isFollowing(plan, option) && distanceBy(plan, option) <= events)
      .sort((a, b) => distanceBy(plan, a) - distanceBy(plan, b));
    for (const option of options) {
      const courses = this.by(option, outcomes, plan, events);
      if (courses) return courses;
    }
    return undefined;
  }

  private by(option: Option, outcomes: readonly Outcome[], plan: Plan, events: number): Course[] | undefined {
    const courses: Course[] = [];
    for (const outcome of outcomesOfModel(option)) {
      const further = this.from([...outcomes, outcome], planAfter(plan, outcome), events - 1);
      if (!further) return undefined;
      courses.push(...further);
    }
    return courses;
  }

  private unpassable(outcomes: readonly Outcome[]): Course | undefined {
    const key = outcomes.map(({ event }) => keyOfEvent(event)).join();
    if (!this.rehearsed.has(key)) {
      if (this.rehearsed.size === MOST_REHEARSALS) {
        throw new LimitReached('effort', `The search stopped at its limit of ${MOST_REHEARSALS} branches.`);
      }
      const steps = stepsExpecting(this.contest, outcomes);
      const isUseless =
        waitsForAnInstant(this.contest.model, steps) || new Rehearsal(this.contest, steps).canPass;
      this.rehearsed.set(key, isUseless ? undefined : { outcomes, steps });
    }
    return this.rehearsed.get(key);
  }
}
