import { type Condition, readsIn } from '../../model/condition.ts';
import { mapValues, type Part, type SuiteStep } from '../suite.ts';
import { earliestOf, type Schedule } from './schedule.ts';

/** A part of the model, with the schedule of its own timers alone. */
interface Follower {
  position: number;
  part: Part;
  schedule: Schedule;
}

/** Knows which outputs and calls a test can still be sure of, where it is not sure of all the model's timers. */
export class Shelter {
  private readonly leader: Schedule;
  /** One that has once been in doubt is dropped. */
  private followers: Follower[];

  /** The leader is the schedule that the test waits by. */
  constructor(leader: Schedule, parts: readonly Part[] = []) {
    this.leader = leader;
    this.followers = parts.map((part, position) => ({ position, part, schedule: leader.copy() }));
  }

  copyFor(leader: Schedule): Shelter {
    const copy = new Shelter(leader);
    copy.followers = this.followers.map((each) => ({ ...each, schedule: each.schedule.copy() }));
    return copy;
  }

  /** After the leader has arrived. Returns whether the step can be made, and some output is still to be trusted. */
  arrive(steps: readonly SuiteStep[]): boolean {
    if (steps.some(({ parts }) => !parts)) this.followers = [];
    this.followers = this.followers.filter(({ position, schedule }) => {
      const { isSure } = schedule.beside(this.leader).arrive();
      schedule.beside(this.leader).expect(earliestOf(steps.map(({ parts }) => parts![position])));
      return isSure;
    });
    const [{ call }] = steps;
    const parts = this.followers.map(({ part }) => part);
    const mayCall = !call || parts.some(({ calls }) => calls.includes(call.name));
    return mayCall && parts.some(({ outputs }) => outputs.length > 0);
  }

  /** The seconds until as many outputs have followed as can. */
  settle(): number {
    const times = this.withOutputs().flatMap(({ schedule }) => schedule.readingTime() ?? []);
    return this.leader.sleepUntil(Math.max(0, ...times));
  }

  /** Those that surely show the present step. */
  outputs(): string[] {
    return this.withOutputs().flatMap(({ part, schedule }) => (schedule.isSettled() ? part.outputs : []));
  }

  stay(step: SuiteStep): void {
    for (const { position, schedule } of this.followers) {
      const { deadline, nextDeadline } = step.parts![position];
      schedule.expect(deadline);
      if (step.seconds) schedule.stay({ ...step, deadline, nextDeadline }, 1);
    }
  }

  private withOutputs(): Follower[] {
    for (const { schedule } of this.followers) schedule.beside(this.leader);
    return this.followers.filter(({ part }) => part.outputs.length > 0);
  }
}

/** The step with only what it demands of these outputs. */
export function narrowedTo(outputs: readonly string[], step: SuiteStep): SuiteStep {
  const kept = (values: SuiteStep['expect']): SuiteStep['expect'] =>
    mapValues(values, (name, value) => (outputs.includes(name) ? value : undefined));
  const readable = (condition?: Condition): Condition | undefined =>
    condition && readsIn(condition).every(({ name, before }) => !before && outputs.includes(name))
      ? condition
      : undefined;
  const { check, forbid } = step.conditions ?? {};
  const conditions = { check: readable(check), forbid: readable(forbid) };
  return { ...step, expect: kept(step.expect), allowed: kept(step.allowed), conditions };
}
