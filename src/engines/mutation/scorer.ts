import { faultyModel } from '../../model/faults.ts';
import type { Fault, Model } from '../../model/model.ts';
import type { Monitor } from '../answer.ts';
import { unlessUnsettled } from '../direct/deduction.ts';
import { CorrectRun, DirectPlayer, occasionsOf } from './direct-player.ts';
import { type Outcomes, play, type Player } from './play.ts';
import type { Script, ScriptStep } from './script.ts';
import { DirectStepper } from '../direct/stepper.ts';
import { timedPlayers } from './timed-player.ts';
import { unrolledPlayers } from './unrolled-player.ts';

/** What a test does to a mutant, from the least to the most. */
export const CATCHES = ['misses', 'may catch', 'catches'] as const;

export type Catch = (typeof CATCHES)[number];

/** Where the correct model does not pass a test. */
export interface Objection {
  branch: number;
  step: number;
  reason: string;
}

const OBJECTIONS = {
  isRefused: 'The model may not permit this call here.',
  fails: 'The model may fail this step.',
  isStuck: 'The model rules out what this step sets or needs.',
  strays: 'The model never shows what this step needs.',
};

/** Runs tests on every behaviour of a model without quantities, and of its mutants. */
export class Scorer {
  private readonly model: Model;
  private readonly monitor: Monitor;
  private readonly correct: Subject;
  private readonly runs = new Map<readonly ScriptStep[], CorrectRun>();

  constructor(model: Model, monitor: Monitor) {
    this.model = model;
    this.monitor = monitor;
    this.correct = new Subject(() => model, monitor);
  }

  /** A test that the model may fail, or cannot pass, says nothing about mutants. */
  objectionTo({ branches }: Script): Objection | undefined {
    for (const [branch, steps] of branches.entries()) {
      const player = this.correct.directPlayer(steps);
      const direct = player && unlessUnsettled(() => play(player, steps, true));
      const outcomes = direct ?? this.correct.solve(steps, true);
      for (const [key, reason] of Object.entries(OBJECTIONS)) {
        const time = outcomes[key as keyof typeof OBJECTIONS];
        if (time !== undefined) return { branch, step: steps[time].number, reason };
      }
      if (direct) this.runs.set(steps, new CorrectRun(this.model, steps, player.states));
    }
    return undefined;
  }

  /** Makes a function that runs tests on the mutant. They must have met no objection. */
  trialsOf(mutant: Fault): (script: Script) => Catch {
    const subject = new Subject(() => faultyModel(this.model, mutant), this.monitor);
    const occasions = occasionsOf(this.model, mutant);
    const outcomesOf = (steps: readonly ScriptStep[]): Outcomes => {
      const run = this.runs.get(steps);
      const guide = run && occasions && { run, occasions };
      if (guide && run.nextOf(occasions, 0) === steps.length) return { passes: true };
      if (!steps.some(({ check, need }) => check ?? need)) return { passes: true };
      this.monitor.poll();
      const player = run && subject.directPlayer(steps, guide);
      return (player && unlessUnsettled(() => play(player, steps, false))) ?? subject.solve(steps, false);
    };
    return ({ branches }) => {
      const outcomes = branches.map(outcomesOf);
      // Having no next state is no observation, so it is no way of being caught.
      if (outcomes.every(({ passes, isStuck }) => !passes && isStuck === undefined)) return 'catches';
      return outcomes.some(({ fails }) => fails !== undefined) ? 'may catch' : 'misses';
    };
  }
}

/** A model under test. Most mutants need no solver, so nothing is made before it is needed. */
class Subject {
  private readonly make: () => Model;
  private readonly monitor: Monitor;
  private made?: Model;
  private stepper?: DirectStepper;
  private players?: (steps: readonly ScriptStep[]) => Player<unknown>;

  constructor(make: () => Model, monitor: Monitor) {
    this.make = make;
    this.monitor = monitor;
  }

  private get model(): Model {
    return (this.made ??= this.make());
  }

  directPlayer(
    steps: readonly ScriptStep[],
    guide?: ConstructorParameters<typeof DirectPlayer>[2],
  ): DirectPlayer | undefined {
    if (this.model.timing !== 'clocked') return undefined;
    return new DirectPlayer((this.stepper ??= new DirectStepper(this.model)), steps, guide);
  }

  solve(steps: readonly ScriptStep[], asksPermission: boolean): Outcomes {
    const { model, monitor } = this;
    this.players ??=
      model.timing === 'clocked' ? unrolledPlayers(model, monitor.poll) : timedPlayers(model, monitor);
    return play(this.players(steps), steps, asksPermission);
  }
}
