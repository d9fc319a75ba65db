import { holds } from '../../model/evaluate.ts';
import type { Expr } from '../../model/expr.ts';
import type { Fault, Model, Rule, State } from '../../model/model.ts';
import { valueOf } from '../../model/types.ts';
import type { Player } from './play.ts';
import type { ScriptStep } from './script.ts';
import type { DirectStepper } from '../direct/stepper.ts';

/** The one run so far: its last state, and the one before. */
interface Run {
  state: State;
  before: State;
}

/** Names the steps in which a rule can have a say: its call, and the state that its machine must be in. */
type Occasion = string;

export function occasionsAt({ machines, variables }: Model, state: State, action: number): Occasion[] {
  const places = machines.map(
    ({ variable }, i) => `${i} ${valueOf(variables[variable].type, state[variable])}`,
  );
  return ['', ...places].map((place) => `${action} ${place}`);
}

/** The only occasions on which the fault can part from the model. Undefined if it can in any state. */
export function occasionsOf(model: Model, { removed, added }: Fault): Occasion[] | undefined {
  const clauses = [removed.initial, removed.constraints, added.initial, added.constraints];
  if (clauses.some((list) => list.length > 0)) return undefined;
  const occasionOf = ({ action, transition }: Rule): Occasion =>
    `${action} ${transition ? `${transition.machine} ${transition.source}` : ''}`;
  return [
    ...new Set([...removed.rules.map((position) => model.rules[position]), ...added.rules].map(occasionOf)),
  ];
}

export function areSame(first: State, second: State): boolean {
  return first.every((code, id) => code === second[id]);
}

/** The only run of the correct model along a branch, which it passes. */
export class CorrectRun {
  readonly states: readonly State[];
  private readonly times = new Map<Occasion, number[]>();

  constructor(model: Model, steps: readonly ScriptStep[], states: readonly State[]) {
    this.states = states;
    for (const [time, { call }] of steps.entries()) {
      for (const occasion of call ? occasionsAt(model, states[time - 1], call.action) : []) {
        if (!this.times.has(occasion)) this.times.set(occasion, []);
        this.times.get(occasion)!.push(time);
      }
    }
  }

  /** The first step from `time` on that is one of the occasions, or else the end. */
  nextOf(occasions: readonly Occasion[], time: number): number {
    let first = this.states.length;
    for (const occasion of occasions) {
      first = Math.min(first, this.times.get(occasion)?.find((each) => each >= time) ?? first);
    }
    return first;
  }
}

/** Plays a branch by evaluation alone. It throws `Unsettled` where that does not do. */
export class DirectPlayer implements Player<Run> {
  /** Those that it has been through, by time. */
  readonly states: State[] = [];
  private readonly stepper: DirectStepper;
  private readonly steps: readonly ScriptStep[];
  private readonly guide?: { run: CorrectRun; occasions: readonly Occasion[] };

  /** With a guide, a mutant is not stepped while it is where the correct model is, and does what that does. */
  constructor(stepper: DirectStepper, steps: readonly ScriptStep[], guide?: DirectPlayer['guide']) {
    this.stepper = stepper;
    this.steps = steps;
    this.guide = guide;
  }

  move(from: Run | undefined, time: number): Run | undefined {
    const { call, inputs } = this.steps[time];
    const state = from
      ? this.stepper.step(from.state, call!, inputs)
      : (this.guide?.run.states[0] ?? this.stepper.start(inputs));
    if (state && !this.guide) this.states[time] = state;
    return state && { state, before: from?.state ?? state };
  }

  where(run: Run, condition: Expr): Run | undefined {
    return holds(condition, { state: run.before, next: run.state }) ? run : undefined;
  }

  permits({ state }: Run, time: number): boolean {
    return this.stepper.permits(state, this.steps[time].call!);
  }

  skip(run: Run, time: number): [Run, number] {
    const { guide } = this;
    if (!guide || !areSame(run.state, guide.run.states[time - 1])) return [run, time];
    const next = guide.run.nextOf(guide.occasions, time);
    return [{ ...run, state: guide.run.states[next - 1] }, next];
  }
}
