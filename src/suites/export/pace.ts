import { describeDuration } from '../../model/wording.ts';
import { tidy } from '../numbers.ts';
import type { SuiteStep, Test } from '../suite.ts';
import { allowance, USUAL_SAMPLES } from './phrases.ts';
import { earliestOf, reachesDeadline, Schedule, settlingTime } from './schedule.ts';
import { Shelter } from './shelter.ts';
import type { Statement } from './statements.ts';

/** Without `every`, samples are at least so many seconds apart, since each takes time of its own. */
const SHORTEST_USUAL_GAP = 0.1;

const SETTLING = 'for the outputs to follow';

/** What a test reads while time passes. */
export interface Watch {
  /** Every so often. */
  throughout: Statement[];
  /** Once more before a deadline. */
  atTheEnd: Statement[];
}

/** The waits of one branch of a test without quantities. */
export interface Pace {
  copy: () => Pace;
  /** Before anything else in a step. From one that is not sure, a mismatch is inconclusive. */
  arrive: (steps: readonly SuiteStep[]) => { waits: Statement[]; isSure: boolean };
  /** Whether things may have happened in another order, so that only sheltered outputs can be trusted. */
  readonly isInDoubt: boolean;
  /** After the moves that these steps share. Undefined if there is no time at which the outputs are known. */
  settle: (steps: readonly SuiteStep[]) => Statement[] | undefined;
  /** Where not all outputs are known: those that do not depend on the timers in doubt. The last step waits for them. */
  sheltered: (isLast: boolean) => { waits: Statement[]; outputs: string[] };
  /** After the checks. */
  stay: (step: SuiteStep, watch: Watch) => Statement[];
}

export function paceOf({ steps, latency = {} }: Test): Pace {
  if (!steps[0].cause) return new ClockedPace(latency);
  const schedule = new Schedule(latency.within);
  return new DeadlinePace(latency, schedule, new Shelter(schedule, steps[0].parts));
}

type Latency = NonNullable<Test['latency']>;

function waitOf(seconds: number, note?: string): Statement[] {
  return seconds > 0 ? [{ kind: 'wait', seconds, note }] : [];
}

function sampled(seconds: number, longest: number | undefined, body: Statement[]): Statement[] {
  const { statement, every } = allowance(seconds, longest);
  return [statement, { kind: 'hold', every, body }];
}

/** Nothing happens between calls, so a test may take its time. */
class ClockedPace implements Pace {
  readonly isInDoubt = false;
  private readonly latency: Latency;

  constructor(latency: Latency) {
    this.latency = latency;
  }

  copy(): Pace {
    return this;
  }

  arrive(): ReturnType<Pace['arrive']> {
    return { waits: [], isSure: true };
  }

  settle(): Statement[] {
    return waitOf(settlingTime(this.latency.within), SETTLING);
  }

  sheltered(): ReturnType<Pace['sheltered']> {
    return { waits: [], outputs: [] };
  }

  stay({ seconds, conditions }: SuiteStep, { throughout }: Watch): Statement[] {
    const rest = tidy((seconds ?? 0) - settlingTime(this.latency.within));
    return conditions?.forbid && rest > 0 ? sampled(rest, this.latency.every, throughout) : waitOf(rest);
  }
}

/** The model's timers run while the test waits. */
class DeadlinePace implements Pace {
  isInDoubt = false;
  private readonly latency: Latency;
  private readonly schedule: Schedule;
  private readonly shelter: Shelter;

  constructor(latency: Latency, schedule: Schedule, shelter: Shelter) {
    this.latency = latency;
    this.schedule = schedule;
    this.shelter = shelter;
  }

  copy(): Pace {
    const schedule = this.schedule.copy();
    const copy = new DeadlinePace(this.latency, schedule, this.shelter.copyFor(schedule));
    copy.isInDoubt = this.isInDoubt;
    return copy;
  }

  arrive(steps: readonly SuiteStep[]): ReturnType<Pace['arrive']> {
    const { seconds, isSure } = this.schedule.arrive();
    this.isInDoubt ||= !isSure;
    const isSheltered = this.shelter.arrive(steps);
    return {
      waits: waitOf(seconds, 'until the deadline has passed'),
      isSure: !this.isInDoubt || isSheltered,
    };
  }

  settle(steps: readonly SuiteStep[]): Statement[] | undefined {
    this.schedule.expect(earliestOf(steps));
    const seconds = this.schedule.settle();
    return seconds === undefined ? undefined : waitOf(seconds, SETTLING);
  }

  sheltered(isLast: boolean): ReturnType<Pace['sheltered']> {
    const waits = isLast ? waitOf(this.shelter.settle(), SETTLING) : [];
    return { waits, outputs: this.shelter.outputs() };
  }

  stay(step: SuiteStep, { throughout, atTheEnd }: Watch): Statement[] {
    this.shelter.stay(step);
    this.schedule.expect(step.deadline);
    if (!step.seconds) return [];
    const gap = this.latency.every ?? Math.max(step.seconds / USUAL_SAMPLES, SHORTEST_USUAL_GAP);
    const seconds = this.schedule.stay(step, throughout.length > 0 ? Math.ceil(step.seconds / gap) : 1);
    if (seconds === 0) return [];
    const isUpToDeadline = reachesDeadline(step);
    const note = isUpToDeadline
      ? `until shortly before ${describeDuration(step.deadline!)} are over`
      : step.overrun && 'with a margin for the timer of a fault';
    const waits = throughout.length > 0 ? sampled(seconds, gap, throughout) : waitOf(seconds, note);
    return isUpToDeadline ? [...waits, ...atTheEnd] : waits;
  }
}
