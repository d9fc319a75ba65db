import { isTimed, sourceOf } from '../encoding/timeline.ts';
import type { TestStep } from '../engines/answer.ts';
import type { Task } from '../engines/goals/task.ts';
import type { TraceStep } from '../engines/replay.ts';
import { type Condition, connected, readsIn } from '../model/condition.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { idsWhere, namedValues } from '../model/queries.ts';
import { samplingOf } from '../model/refinement.ts';
import { clockedSteps } from './concrete.ts';
import { describeCondition } from './dialect.ts';
import { durationsOf } from './durations.ts';
import { withCaptures, withKnownHandles } from './handles.ts';
import { forbiddenAlong, readableIn, writtenGoal } from './hazard.ts';
import type { Placement } from './numbers.ts';
import { type Refined, Unrefinable } from './refined.ts';
import { withoutPastResults, withResults } from './results.ts';
import type { SuiteStep, Test } from './suite.ts';
import { abstractSteps, refinedTest } from './timed.ts';
import { withTolerances } from './tolerance.ts';

export interface Material {
  /** A test for a fault has only its model. */
  task: Task | Pick<Task, 'model'>;
  steps: readonly TestStep[];
  trace: readonly TraceStep[];
  refined: Refined;
  /** Every variable is listed, and nothing is refined. */
  wantsAbstract: boolean;
  placement: Placement;
}

export interface Built {
  body: Omit<Test, 'name' | 'covers'>;
  /** Why it is abstract although it was not meant to be. */
  obstacle?: Diagnostic | 'unobservable';
}

/** A test in the names and values of the system, or else an abstract one with the reason. */
export function buildTest(material: Material): Built {
  const { body, obstacle } = concreteOrAbstract(material);
  const steps = withResults(material.refined.system, body.steps);
  return { body: { ...body, steps }, obstacle };
}

function concreteOrAbstract(material: Material): Built {
  const { task, refined, wantsAbstract } = material;
  if (wantsAbstract && (isTimed(task.model) || task.model.refinements.length > 0)) {
    return { body: abstractTest(material) };
  }
  try {
    if (refined.problem) throw refined.problem;
    const exact = concreteTest(material);
    const body = exact && observable(material, exact);
    if (!body) return { body: abstractTest(material), obstacle: 'unobservable' };
    return { body: wantsAbstract ? { ...body, steps: withStates(material, body.steps) } : body };
  } catch (error) {
    if (!(error instanceof Unrefinable)) throw error;
    return { body: abstractTest(material), obstacle: error.diagnostic };
  }
}

/** The test as far as handles, results and tolerances let it see. Undefined if that hides its hazard. */
function observable(material: Material, body: Built['body']): Built['body'] | undefined {
  const { system } = material.refined;
  const captured = withKnownHandles(system, withCaptures(system, body.steps, material));
  const steps = withTolerances(system, withoutPastResults(system, captured));
  const [forbidden, wasForbidden] = [steps, body.steps].map((each) => each.at(-1)!.conditions?.forbid);
  if (forbidden === wasForbidden) return { ...body, steps };
  return forbidden && { ...body, never: describeCondition(forbidden), steps };
}

function isHazard(task: Material['task']): boolean {
  return 'goal' in task && task.goal.kind === 'hazard';
}

function withStates({ task, steps }: Material, built: readonly SuiteStep[]): SuiteStep[] {
  const source = sourceOf(task.model);
  const ids = idsWhere(source, ({ role, result }) => role !== 'bookkeeping' && !result);
  const slots = ids.map((id) => source.variables[id]);
  return built.map((step, i) => ({
    ...step,
    state: namedValues(
      slots,
      ids.map((id) => steps[i].state[id]),
    ),
  }));
}

function abstractTest(material: Material): Built['body'] {
  const { task, steps, trace } = material;
  const { model } = task;
  const built = isTimed(model)
    ? abstractSteps({ model, steps, trace }, !isHazard(task))
    : clockedSteps(sourceOf(model), steps, trace, !isHazard(task));
  return { abstract: true, steps: withStates(material, withCaptures(sourceOf(model), built, material)) };
}

function concreteTest({ task, steps, trace, refined, placement }: Material): Built['body'] | undefined {
  const { model } = task;
  const forbidden =
    'goal' in task && isHazard(task)
      ? forbiddenAlong(task, refined, steps)?.map((each) => refined.condition(each))
      : [];
  if (!forbidden) return undefined;
  const telling = (condition?: Condition): Condition | undefined =>
    condition?.kind === 'value' ? undefined : condition;
  const never = forbidden.length > 0 ? describeCondition(forbidden.at(-1)!) : undefined;

  const source = sourceOf(model);
  const isEnvironments = (name: string): boolean =>
    source.variables.some((each) => each.name === name && each.role === 'uncontrolled');
  const assumed = (i: number): Condition[] =>
    ('goal' in task ? writtenGoal(task).assuming : [])
      .flatMap((clause) => telling(readableIn(model, refined, [clause], steps[i].state)) ?? [])
      .filter((condition) => readsIn(condition).every(({ name }) => isEnvironments(name)));
  if (isTimed(model)) {
    const conditions = (i: number): SuiteStep['conditions'] & object => ({
      assume: telling(refined.condition(connected('&&', assumed(i)))),
      forbid: telling(forbidden[i]),
    });
    return { never, ...refinedTest({ model, steps, trace }, refined, placement, !never, conditions) };
  }

  const seconds = durationsOf(model, steps, () => false);
  const built = clockedSteps(refined.system, steps, trace, !never).map((step, i): SuiteStep => {
    const assumption = model === source ? steps[i].assume : telling(connected('&&', assumed(i)));
    const [assume, check, need] = [assumption, steps[i].check, steps[i].need].map(
      (each) => each && refined.condition(each),
    );
    const conditions = never
      ? { assume, need: i < steps.length - 1 ? need : undefined, forbid: telling(forbidden[i]) }
      : { assume, check, need };
    return {
      ...step,
      seconds: step.seconds ?? seconds[i],
      check: conditions.check && describeCondition(conditions.check),
      conditions: Object.values(conditions).some(Boolean) ? conditions : undefined,
    };
  });
  return { never, latency: latencyOf(source), steps: built };
}

function latencyOf(model: Model): Test['latency'] {
  const { within, every } = samplingOf(model);
  return (within ?? every) ? { within, every } : undefined;
}
