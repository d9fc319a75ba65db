import { lower } from '../encoding/lower.ts';
import { isTimed } from '../encoding/timeline.ts';
import type { Certainty, Covered, Monitor, TestStep } from '../engines/answer.ts';
import type { GoalTask } from '../engines/goals/task.ts';
import type { TraceStep } from '../engines/replay.ts';
import type { Barrier } from '../engines/safety/barriers.ts';
import type { Drive } from '../engines/safety/drive.ts';
import { driveInRealTime } from '../engines/safety/in-real-time.ts';
import { isOutside } from '../engines/safety/safeguards.ts';
import { StepwiseDriver } from '../engines/safety/stepwise.ts';
import { tellApart } from '../engines/safety/tell-apart.ts';
import { variable } from '../model/expr.ts';
import type { Model } from '../model/model.ts';
import type { BarrierReport } from '../suites/barriers.ts';
import { buildTest, type Built, type Material } from '../suites/build.ts';
import type { Refined } from '../suites/refined.ts';
import type { SuiteGoal } from '../suites/suite.ts';

/** Each branch of an adaptive way to the hazard is a test of its own. */
const MOST_BRANCHES = 8;

const OUTSIDE = 'It binds only the tester or the environment, so no system can lack it.';
const RULED_OUT =
  'The way to the hazard takes inputs, readings or handles that the correct model may rule out.';
const UNSEEN = 'The outputs do not show the hazard here';
const MAY_PASS =
  'A system that lacks it may still pass, as the model then leaves it or its environment a choice.';

export interface SafetyTest extends Built {
  trace: TraceStep[];
  /** Counts the branches of one adaptive test from 1. */
  branch?: number;
}

/** The tests for one barrier, or why it has none. */
export interface Testing extends Pick<SuiteGoal, 'status' | 'certainty' | 'betterNotExcluded'> {
  asserts?: BarrierReport['asserts'];
  notes: string[];
  tests: SafetyTest[];
}

export function untested(status: 'unreachable' | 'undecided', ...notes: string[]): Testing {
  return { status, notes, tests: [] };
}

/** Makes tests that the correct model passes, and a system without a barrier fails. */
export class SafetyTests {
  private readonly correct: Model;
  private readonly style: Pick<Material, 'refined' | 'wantsAbstract'>;
  private readonly monitor: Monitor;
  private driver?: StepwiseDriver;

  /** `correct` is about one hazard. */
  constructor(correct: Model, refined: Refined, wantsAbstract: boolean, monitor: Monitor) {
    this.correct = correct;
    this.style = { refined, wantsAbstract };
    this.monitor = monitor;
  }

  for({ safeguards, weakened, answer }: Barrier): Testing {
    if (answer.status === 'undecided') {
      return untested(
        'undecided',
        'It is not known whether the hazard can happen without it.',
        answer.reason.text,
      );
    }
    if (safeguards.some((each) => isOutside(this.correct, each))) return untested('unreachable', OUTSIDE);
    const lowered = lower(weakened);
    const branches = answer.branches.slice(0, MOST_BRANCHES);
    const drives = branches.map((steps) => this.driveAlong(lowered, steps));
    const forbidding = drives.flatMap((drive) => (drive && this.forbidding(drive)) ?? []);
    if (forbidding.length > 0) return covered(forbidding, 'never', answer, true);

    const expecting = drives.flatMap(
      (drive, i) => (drive && this.expecting(drive, lowered, branches[i])) ?? [],
    );
    if (expecting.length === 0) {
      return this.tellingApart(weakened, drives.some(Boolean) ? `${UNSEEN}.` : RULED_OUT);
    }
    const testing = covered(expecting, 'outputs', answer, expecting[0].isSure);
    return {
      ...testing,
      notes: [`${UNSEEN}, so the test expects the correct ones on the way to it.`, ...testing.notes],
    };
  }

  private driveAlong(weakened: Model, steps: readonly TestStep[]): Drive | undefined {
    this.driver ??= isTimed(weakened) ? undefined : new StepwiseDriver(this.correct, this.monitor);
    const drive = isTimed(weakened)
      ? driveInRealTime(this.correct, weakened, steps, this.monitor)
      : this.driver!.watching(weakened, steps);
    // From a step that is unsure on, nothing could fail the test.
    return drive?.steps.some(({ unsure }) => unsure) ? undefined : drive;
  }

  /** The test that forbids the hazard wherever the correct model is sure to keep clear of it, if outputs can show it. */
  private forbidding(drive: Drive): SafetyTest | undefined {
    const { model, isSafe } = drive;
    const [goal] = model.goals;
    // It goes in where a hazard's waypoints would, as one more variable of each state.
    const applies = { expr: variable(drive.steps[0].state.length), text: 'it is safe', span: goal.span };
    const steps = drive.steps.map((step, i) => ({ ...step, state: [...step.state, Number(isSafe[i])] }));
    const task: GoalTask = { model, goal, target: [...goal.target, applies] };
    // An abstract test would not say whether the outputs show the hazard.
    const concrete = this.built(task, { ...drive, steps }, false);
    const isVacuous = !concrete.obstacle && !concrete.body.steps.at(-1)!.conditions?.forbid;
    if (concrete.obstacle === 'unobservable' || isVacuous) return undefined;
    return this.style.wantsAbstract ? this.built(task, { ...drive, steps }) : concrete;
  }

  /** The test that expects the correct outputs on the way, if the weakened model can fail it. */
  private expecting(
    watched: Drive,
    weakened: Model,
    theirs: readonly TestStep[],
  ): (SafetyTest & { isSure: boolean }) | undefined {
    if (!this.driver) return undefined;
    const drive = this.driver.expecting(watched, weakened, theirs);
    if (drive.steps.some(({ unsure }) => unsure)) return undefined;
    const departure = this.driver.departure(weakened, drive);
    if (departure === 'never') return undefined;
    return { ...this.built({ model: drive.model }, drive), isSure: departure === 'always' };
  }

  /** The last resort: a test for the lack as for any fault, which need not come near the hazard. */
  private tellingApart(weakened: Model, why: string): Testing {
    const { discrimination, reason, model, branches } = tellApart(this.correct, weakened, this.monitor);
    if (!discrimination) return untested('undecided', why, reason!.text);
    if (discrimination === 'none') {
      return untested('unreachable', why, 'No other test tells a system without it from the correct one.');
    }
    const tests = branches.map((branch, i) => ({
      ...this.built({ model }, branch),
      branch: branches.length > 1 ? i + 1 : undefined,
    }));
    const certainties: Record<typeof discrimination, Certainty> = {
      definite: 'certain',
      strategy: 'adaptive',
      possible: 'possible',
    };
    const notes = [why, 'So the test tells a system without it from the correct one, as for a fault.'];
    if (discrimination === 'possible') notes.push(MAY_PASS);
    return { status: 'covered', certainty: certainties[discrimination], asserts: 'outputs', notes, tests };
  }

  private built(
    task: Material['task'],
    { steps, trace, mayBeRefused, patience = 1 }: Omit<Drive, 'model' | 'isSafe'>,
    wantsAbstract = this.style.wantsAbstract,
  ): SafetyTest {
    const { refined } = this.style;
    const { body, obstacle } = buildTest({ task, steps, trace, refined, placement: 'middle', wantsAbstract });
    const marked = body.steps.map((step, i) =>
      mayBeRefused[i] ? { ...step, refused: true as const } : step,
    );
    const sampling = body.sampling && { ...body.sampling, within: body.sampling.within * patience };
    return { body: { ...body, sampling, steps: marked }, obstacle, trace };
  }
}

function covered(tests: SafetyTest[], asserts: Testing['asserts'], way: Covered, isSure: boolean): Testing {
  const isCertain = way.certainty === 'certain' && isSure;
  return {
    status: 'covered',
    certainty: isCertain ? 'certain' : 'possible',
    betterNotExcluded: way.betterNotExcluded || undefined,
    asserts,
    notes: isCertain ? [] : [MAY_PASS],
    tests,
  };
}
