import { describeDuration } from '../../model/wording.ts';
import { tidy } from '../numbers.ts';
import type { SuiteStep, Test } from '../suite.ts';
import { allowance, USUAL_SAMPLES } from './phrases.ts';
import { reachesDeadline, Schedule, settlingTime } from './schedule.ts';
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
  arrive: () => { waits: Statement[]; isSure: boolean };
  /** After the moves that these steps share. Undefined if there is no time at which the outputs are known. */
  settle: (steps: readonly SuiteStep[]) => Statement[] | undefined;
  /** After the checks. */
  stay: (step: SuiteStep, watch: Watch) => Statement[];
}

export function paceOf({ steps, latency = {} }: Test): Pace {
  return steps[0].cause ? new DeadlinePace(latency, new Schedule(latency.within)) : new ClockedPace(latency);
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

  stay({ seconds, conditions }: SuiteStep, { throughout }: Watch): Statement[] {
    const rest = tidy((seconds ?? 0) - settlingTime(this.latency.within));
    return conditions?.forbid && rest > 0 ? sampled(rest, this.latency.every, throughout) : waitOf(rest);
  }
}

/** The model's timers run while the test waits. */
class DeadlinePace implements Pace {
  private readonly latency: Latency;
  private readonly schedule: Schedule;

  constructor(latency: Latency, schedule: Schedule) {
    this.latency = latency;
    this.schedule = schedule;
  }

  copy(): Pace {
    return new DeadlinePace(this.latency, this.schedule.copy());
  }

  arrive(): ReturnType<Pace['arrive']> {
    const { seconds, isSure } = this.schedule.arrive();
    return { waits: waitOf(seconds, 'until the deadline has passed'), isSure };
  }

  settle(steps: readonly SuiteStep[]): Statement[] | undefined {
    const deadlines = steps.flatMap(({ deadline }) => deadline ?? []);
    this.schedule.expect(deadlines.length > 0 ? Math.min(...deadlines) : undefined);
    const seconds = this.schedule.settle();
    return seconds === undefined ? undefined : waitOf(seconds, SETTLING);
  }

  stay(step: SuiteStep, { throughout, atTheEnd }: Watch): Statement[] {
    this.schedule.expect(step.deadline);
    if (!step.seconds) return [];
    const gap = this.latency.every ?? Math.max(step.seconds / USUAL_SAMPLES, SHORTEST_USUAL_GAP);
    const seconds = this.schedule.stay(step, throughout.length > 0 ? Math.ceil(step.seconds / gap) : 1);
    if (seconds === 0) return [];
    const isUpToDeadline = reachesDeadline(step);
    const note = isUpToDeadline
      ? `until shortly before ${describeDuration(step.deadline!)} are over`
      : undefined;
    const waits = throughout.length > 0 ? sampled(seconds, gap, throughout) : waitOf(seconds, note);
    return isUpToDeadline ? [...waits, ...atTheEnd] : waits;
  }
}
