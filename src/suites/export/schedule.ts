import { groupBy } from '../../model/group-by.ts';
import type { SuiteStep } from '../suite.ts';

// When a test with durations reads and moves. Inside, all times are whole milliseconds.

/** A test keeps this far from a deadline, and further by what the clocks and its own sleeps may be off. */
const MARGIN = 10;
const CLOCK_ERROR = 0.001;
const OVERSLEEP = 2;

/** A sleep may end a little early too, so the wait for the outputs is longer than their latency by this share. */
const SETTLING_MARGIN = 0.1;

/**
 * The timers that some moves may have started, and all that those start in turn. A suite does not say which move
 * has started a timer, so any may have, since the last step in which none ran.
 */
interface Origin {
  /** In the model's time: none of them is due before this. */
  due: number;
  /** How much later than in the model the moves were made. */
  leastDrift: number;
  mostDrift: number;
  /** When the first of the moves was made, and what the test may have overslept until then. */
  since: number;
  overslept: number;
  moves: number;
}

function inMilliseconds(seconds: number): number {
  return Math.ceil(Number((1000 * seconds).toPrecision(12)));
}

/** The seconds that a test gives the outputs to follow. */
export function settlingTime(within = 0): number {
  return inMilliseconds(within * (1 + SETTLING_MARGIN)) / 1000;
}

/** Follows one branch of a test, with the time that it has really waited beside the time of the model. */
export class Schedule {
  private readonly settling: number;
  private origins: readonly Origin[] = [];
  private now = 0;
  private modelTime = 0;
  private overslept = 0;
  /** The latest time at which the present state may have begun, and by how much that is behind the model. */
  private changedAt = 0;
  private drift = 0;
  /** The most that any move has been behind the model. Any may have started a timer of a fault. */
  private mostDrift = 0;
  /** When the deadline of a fault at which the latest wait ends has surely passed. */
  private overrunUntil = 0;
  /** The step in which time has last passed, until the next has begun. */
  private passing?: SuiteStep;

  constructor(within?: number) {
    this.settling = inMilliseconds(settlingTime(within));
  }

  copy(): Schedule {
    return Object.assign(new Schedule(), this);
  }

  /** Takes over the real time of a schedule that does the waiting. */
  beside(leader: Schedule): this {
    this.now = leader.now;
    this.overslept = leader.overslept;
    return this;
  }

  /** Begins a step, after a wait of `seconds`. It is not sure if the system may see things in another order. */
  arrive(): { seconds: number; isSure: boolean } {
    const { passing } = this;
    this.passing = undefined;
    return passing ? this.endWait(passing) : { seconds: 0, isSure: this.move() };
  }

  /** Tells it the seconds from the beginning of the step to the earliest deadline, if a timer runs. */
  expect(deadline?: number): void {
    if (deadline === undefined) {
      this.origins = [];
      return;
    }
    const due = this.modelTime + inMilliseconds(deadline);
    const origins = this.origins.length > 0 ? this.origins : [this.originNow()];
    const updated = origins.map((origin) => ({ ...origin, due: Math.max(origin.due, due) }));
    this.origins = groupBy(updated, (origin) => origin.due).map((alike) => alike.reduce(joined));
  }

  /** The seconds to wait until the outputs show the present state. Undefined if it may be over by then. */
  settle(): number | undefined {
    const time = this.readingTime();
    return time === undefined ? undefined : this.sleepUntil(time);
  }

  /** When to read the present state, if it surely lasts until the outputs show it. */
  readingTime(): number | undefined {
    const last = this.lastSafeTime();
    const time = Math.max(
      this.now,
      this.changedAt + this.settling,
      Math.min(this.overrunUntil, last - OVERSLEEP),
    );
    return time <= last ? time : undefined;
  }

  isSettled(): boolean {
    return this.changedAt + this.settling <= this.now && this.now <= this.lastSafeTime() + OVERSLEEP;
  }

  /** Lets the step's time pass. Returns the seconds to wait, in so many samples, for which the state surely lasts. */
  stay(step: SuiteStep, samples: number): number {
    const length = inMilliseconds(step.seconds!);
    this.passing = step;
    this.modelTime += length;
    // Whoever samples faster than sleeps are exact has a clock that is.
    const oversleep = Math.min(OVERSLEEP * (samples - 1), Math.floor(length / 10));
    // The step after a wait that stops short of a deadline must have time to read and to move.
    const reserve = reachesDeadline(step) ? 0 : OVERSLEEP;
    this.overrunUntil = step.overrun ? this.afterFault(step.overrun) : 0;
    const wanted = Math.max(this.modelTime + this.drift, this.overrunUntil);
    const end = Math.min(wanted, this.lastSafeTime() - oversleep - reserve);
    if (end > this.now) this.overslept += oversleep;
    return this.sleepUntil(end);
  }

  /** Returns the seconds that it takes. */
  sleepUntil(time: number): number {
    if (time <= this.now) return 0;
    const length = time - this.now;
    this.now = time;
    this.overslept += OVERSLEEP;
    return length / 1000;
  }

  private afterFault(overrun: SuiteStep['overrun']): number {
    const fallen = this.modelTime + this.mostDrift + MARGIN + Math.round(CLOCK_ERROR * this.modelTime);
    return overrun === 'outputs' ? fallen + this.settling : fallen;
  }

  private move(): boolean {
    const isInTime = this.changedAt <= this.now && this.now <= this.lastSafeTime() + OVERSLEEP;
    this.changedAt = this.now;
    this.drift = this.now - this.modelTime;
    this.mostDrift = Math.max(this.mostDrift, this.drift);
    this.overrunUntil = 0;
    this.origins = [...this.origins, this.originNow()];
    return isInTime;
  }

  private endWait(step: SuiteStep): { seconds: number; isSure: boolean } {
    if (!reachesDeadline(step)) return { seconds: 0, isSure: true };
    const falling = this.origins.filter(({ due }) => due <= this.modelTime);
    const candidates = falling.length > 0 ? falling : this.origins;
    this.drift = Math.max(...candidates.map(({ mostDrift }) => mostDrift));
    this.changedAt = Math.max(
      ...candidates.map(
        (origin) => this.modelTime + origin.mostDrift + this.marginOf(origin, this.modelTime),
      ),
    );
    const isSure = !this.mayBeOvertaken(step);
    return { seconds: this.sleepUntil(this.changedAt), isSure };
  }

  /** Each of two timers may be off by its margin. Those of different moves have also drifted apart. */
  private mayBeOvertaken({ seconds, nextDeadline }: SuiteStep): boolean {
    if (nextDeadline === undefined) return false;
    const due = this.modelTime - inMilliseconds(seconds!) + inMilliseconds(nextDeadline);
    const moves = this.origins.reduce((sum, origin) => sum + origin.moves, 0);
    if (moves > 1) return this.earliestFall(due) <= this.changedAt;
    // What the test oversleeps is the same for both.
    return this.origins.some(
      (origin) => due + origin.leastDrift - this.marginOf(origin, due) <= this.changedAt,
    );
  }

  /** The latest time that a sleep may aim for, if no deadline is to have fallen when it ends. */
  private lastSafeTime(): number {
    return this.earliestFall(0) - OVERSLEEP;
  }

  /** Of the deadlines that are not due before that time of the model. */
  private earliestFall(notBefore: number): number {
    const times = this.origins.map((origin) => {
      const due = Math.max(origin.due, notBefore);
      return due + origin.leastDrift - this.marginOf(origin, due) - (this.overslept - origin.overslept);
    });
    return Math.min(...times);
  }

  private marginOf({ mostDrift, since }: Origin, due: number): number {
    return MARGIN + Math.round(CLOCK_ERROR * (due + mostDrift - since));
  }

  private originNow(): Origin {
    const { modelTime: due, drift, now: since, overslept } = this;
    return { due, leastDrift: drift, mostDrift: drift, since, overslept, moves: 1 };
  }
}

export function reachesDeadline({ seconds = 0, deadline = Infinity }: SuiteStep): boolean {
  return seconds >= deadline;
}

/** Of the steps that the branches of a test are in. */
export function earliestOf(steps: readonly Pick<SuiteStep, 'deadline'>[]): number | undefined {
  const deadlines = steps.flatMap(({ deadline }) => deadline ?? []);
  return deadlines.length > 0 ? Math.min(...deadlines) : undefined;
}

function joined(first: Origin, later: Origin): Origin {
  return {
    ...first,
    leastDrift: Math.min(first.leastDrift, later.leastDrift),
    mostDrift: Math.max(first.mostDrift, later.mostDrift),
    moves: first.moves + later.moves,
  };
}
