import type { TestStep } from '../engines/answer.ts';
import { clocksOf, elapsedOn, isPending } from '../model/deadlines.ts';
import { evaluate, holds } from '../model/evaluate.ts';
import { groupBy } from '../model/group-by.ts';
import { Influence } from '../model/influence.ts';
import type { Deadline, Model, State } from '../model/model.ts';
import { idsWhere } from '../model/queries.ts';
import type { SuiteStep } from './suite.ts';

interface Running {
  clock: number;
  milliseconds: number;
}

/** Outputs and calls that depend on the same clocks. */
interface Part {
  outputs: string[];
  calls: string[];
  clocks: number[];
  /** The clocks behind each stored variable that they depend on. Only a stored one can remember which fell first. */
  contests: number[][];
}

const known = new WeakMap<Model, Timers>();

/** The deadlines of a model with durations, and what each has a say in. */
export class Timers {
  private readonly clocks: Deadline[][];
  private readonly contests: number[][] = [];
  private readonly parts: Part[] = [];

  static of(model: Model): Timers {
    if (!known.has(model)) known.set(model, new Timers(model));
    return known.get(model)!;
  }

  private constructor(model: Model) {
    this.clocks = clocksOf(model);
    if (this.clocks.length === 0) return;
    const influence = new Influence(model);
    const clocksIn = (ids: Set<number>): number[] =>
      this.clocks.map(([{ clock }]) => clock).filter((clock) => ids.has(clock));
    const stored = idsWhere(model, (variable) => variable.stored);
    this.contests = stored.map((id) => clocksIn(influence.on([id])));

    const members = [
      ...idsWhere(model, ({ role, result }) => role === 'output' && !result).map((id) => ({
        outputs: [model.variables[id].name],
        calls: [],
        causes: influence.on([id]),
      })),
      ...model.actions.map(({ name }, i) => ({ outputs: [], calls: [name], causes: influence.onCall(i) })),
    ];
    this.parts = groupBy(members, ({ causes }) => clocksIn(causes).join()).map((alike) => ({
      outputs: alike.flatMap(({ outputs }) => outputs),
      calls: alike.flatMap(({ calls }) => calls),
      clocks: clocksIn(alike[0].causes),
      contests: this.contests.filter((_, i) => alike.some(({ causes }) => causes.has(stored[i]))),
    }));
  }

  deadlinesIn(step: TestStep): Pick<SuiteStep, 'deadline' | 'nextDeadline' | 'parts'> {
    const running = this.runningIn(step.state);
    const deadline = inSeconds(step.deadline);
    if (step.hasOtherTimers) {
      const [first, second] = running.map(({ milliseconds }) => inSeconds(milliseconds));
      return { deadline, nextDeadline: first === deadline ? second : first };
    }
    const hasSheltered = this.parts.some(
      ({ outputs, clocks }) => outputs.length > 0 && clocks.length < this.clocks.length,
    );
    const parts = this.parts.map(({ outputs, calls, clocks, contests }) => {
      const own = running.filter(({ clock }) => clocks.includes(clock));
      return {
        outputs,
        calls,
        deadline: inSeconds(own[0]?.milliseconds),
        nextDeadline: rivalIn(own, contests),
      };
    });
    return {
      deadline,
      nextDeadline: rivalIn(running, this.contests),
      parts: hasSheltered ? parts : undefined,
    };
  }

  /** The earliest first. */
  private runningIn(state: State): Running[] {
    const running = this.clocks.flatMap((deadlines) => {
      const pending = deadlines.find((each) => holds(isPending(each), { state }));
      if (!pending) return [];
      return {
        clock: pending.clock,
        milliseconds: pending.due - Number(evaluate(elapsedOn(pending), { state })),
      };
    });
    return running.sort((a, b) => a.milliseconds - b.milliseconds);
  }
}

/** The seconds to the earliest deadline that would make a difference if it came before one of the first. */
function rivalIn(running: readonly Running[], contests: readonly number[][]): number | undefined {
  const first = running.filter(({ milliseconds }) => milliseconds === running[0].milliseconds);
  const compete = (a: Running, b: Running): boolean =>
    a !== b && contests.some((clocks) => clocks.includes(a.clock) && clocks.includes(b.clock));
  return inSeconds(running.find((later) => first.some((each) => compete(each, later)))?.milliseconds);
}

export function inSeconds(milliseconds?: number): number | undefined {
  return milliseconds && milliseconds / 1000;
}
