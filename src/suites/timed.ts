import type { TimedModel } from '../encoding/timeline.ts';
import type { Reading, TestStep } from '../engines/answer.ts';
import type { TraceStep } from '../engines/replay.ts';
import type { Condition } from '../model/condition.ts';
import { clocksOf } from '../model/deadlines.ts';
import type { Model, State, Step } from '../model/model.ts';
import { isLandmark } from '../model/quantity.ts';
import { idsWithRole, namedValues } from '../model/queries.ts';
import { refinementOf, samplingOf } from '../model/refinement.ts';
import { type Bounds, type Value, valueOf } from '../model/types.ts';
import { expectedOf } from './concrete.ts';
import { durationsOf } from './durations.ts';
import {
  allowedRange,
  awaitedRange,
  deepRange,
  inputCourse,
  nominalValue,
  type Placement,
  reachedRange,
  tidy,
} from './numbers.ts';
import type { Refined } from './refined.ts';
import type { Expected, Range, SuiteStep, Test } from './suite.ts';

/** In seconds: how long a test waits for a reading, and how long a ramp takes. */
const USUAL_WITHIN = 600;
const USUAL_RAMP = 60;
export const SAMPLES_PER_WAIT = 600;
const MOST_SAMPLES = 10_000;

export interface TimedRun {
  model: TimedModel;
  steps: readonly TestStep[];
  trace: readonly TraceStep[];
}

function valuesOf(
  model: Model,
  role: 'input' | 'output' | 'uncontrolled',
  state: State,
): Record<string, Value> {
  const ids = idsWithRole(model, role);
  return namedValues(
    ids.map((id) => model.variables[id]),
    ids.map((id) => state[id]),
  );
}

function stimulusOf({ actions }: Model, { call, moment }: TraceStep): Pick<SuiteStep, 'call' | 'cause'> {
  return {
    cause: moment!.cause,
    call: call && {
      name: actions[call.action].name,
      args: namedValues(actions[call.action].parameters, call.args),
    },
  };
}

/** In the model's own values. */
export function abstractSteps(
  {
    model: {
      timeline: { source },
    },
    trace,
  }: TimedRun,
  expects: boolean,
): SuiteStep[] {
  return trace.map((step) => {
    const given = valuesOf(source, 'uncontrolled', step.state);
    return {
      ...stimulusOf(source, step),
      given: Object.keys(given).length > 0 ? given : undefined,
      set: valuesOf(source, 'input', step.state),
      expect: expects ? valuesOf(source, 'output', step.state) : undefined,
    };
  });
}

/** Throws `Unrefinable` where a number or a duration is missing or wrong. */
export function refinedTest(
  run: TimedRun,
  refined: Refined,
  placement: Placement,
  expects: boolean,
  conditions: (step: number) => Partial<Record<'assume' | 'forbid', Condition>>,
): Pick<Test, 'steps' | 'sampling'> {
  const { model, steps, trace } = run;
  const { source, quantities } = model.timeline;
  const { system } = refined;
  const isQuantity = (id: number): boolean => source.variables[id].type.kind === 'quantity';
  const byName = <T>(ids: number[], value: (id: number) => T): Record<string, T> | undefined =>
    ids.length > 0 ? Object.fromEntries(ids.map((id) => [source.variables[id].name, value(id)])) : undefined;
  const seconds = durationsOf(source, steps, (i) => trace[i].moment!.isPoint);
  const courses = new Map(
    quantities
      .filter(({ id }) => source.variables[id]?.role === 'input')
      .map(({ id, direction }) => {
        const directions = trace.map(({ state, moment }) => (moment!.isPoint ? 0 : state[direction]));
        return [
          id,
          inputCourse(
            refined,
            id,
            trace.map(({ state }) => state[id]),
            directions,
            placement,
          ),
        ];
      }),
  );

  function allowedOf(readings: readonly Reading[]): SuiteStep['allowed'] {
    const outputs = new Map(
      readings
        .filter(({ variable }) => source.variables[variable].role === 'output')
        .map(({ variable, allowed }) => [variable, allowed]),
    );
    return byName([...outputs.keys()], (id) =>
      isQuantity(id)
        ? allowedRange(refined, id, outputs.get(id) as Bounds)
        : expectedOf(system.variables[id].type, outputs.get(id)!),
    );
  }

  /** A hazard's condition knows no tolerance, so neither does its wait. What cannot be otherwise is not waited for. */
  function awaited({ variable, wanted, allowed }: Reading, actual: number, before = actual): Range {
    const [want, allow] = [wanted as Bounds, allowed as Bounds];
    // A test may wait until a quantity is past the landmark at which its run makes a call.
    const code = Math.min(Math.max(actual, want.min), want.max);
    if (expects && want.min <= allow.min && allow.max <= want.max) {
      return allowedRange(refined, variable, allow);
    }
    return !expects && isLandmark(code) && code !== before
      ? reachedRange(refined, variable, code, before)
      : awaitedRange(refined, variable, want, code);
  }

  const concrete = steps.map(
    ({ state, readings, unsure, isDue, stays, goesDeep, links = [], results = [] }, i): SuiteStep => {
      const nominal = (id: number): Expected =>
        isQuantity(id) ? nominalValue(refined, id, state[id]) : valueOf(system.variables[id].type, state[id]);
      const readingOf = (id: number): Reading => readings.find(({ variable }) => variable === id)!;
      const rangeOf = (id: number): Range =>
        goesDeep && !isLandmark(state[id]) && state[id] !== steps[i - 1].state[id]
          ? deepRange(refined, id, state[id])
          : awaited(readingOf(id), state[id], steps[i - 1]?.state[id]);
      const read = readings.map(({ variable }) => variable);
      const ramped = [...courses.keys()].filter(
        (id) => i > 0 && courses.get(id)![i] !== courses.get(id)![i - 1],
      );
      const rampSeconds =
        ramped.length > 0
          ? Math.max(...ramped.map((id) => refinementOf(source, id).settings.within ?? USUAL_RAMP))
          : undefined;
      const { assume, forbid } = conditions(i);
      return {
        ...stimulusOf(source, trace[i]),
        given: byName(idsWithRole(source, 'uncontrolled'), nominal),
        set:
          byName(idsWithRole(source, 'input'), (id) => courses.get(id)?.[i] ?? (nominal(id) as Value)) ?? {},
        ramp: byName(ramped, (id) => courses.get(id)![i - 1]),
        expect: expects
          ? { ...byName(idsWithRole(source, 'output'), nominal), ...allowedOf(results) }
          : undefined,
        when: byName(read, (id) => (isQuantity(id) ? rangeOf(id) : nominal(id))),
        allowed: expects ? allowedOf(readings) : undefined,
        links:
          links.length === 0
            ? undefined
            : links.map(({ variable, code, readings: others }) => ({
                given: byName([variable], (id) =>
                  isQuantity(id)
                    ? awaitedRange(refined, id, { min: code, max: code }, code)
                    : valueOf(system.variables[id].type, code),
                )!,
                allowed: allowedOf(others)!,
              })),
        seconds: seconds[i] ?? rampSeconds,
        expires: deadlineFallingIn(source, steps, i),
        onTheClock: seconds[i] === undefined ? undefined : true,
        due: isDue || undefined,
        stays: stays || undefined,
        conditions: assume || forbid ? { assume, forbid } : undefined,
        unsure: unsure || undefined,
      };
    },
  );

  return { steps: concrete, sampling: samplingFor(source, steps) };
}

/** Each wait is longer by the deadlines that fall in the test, and at least by the longest that there is. */
function samplingFor(source: Model, steps: readonly Step[]): Test['sampling'] {
  const { within = USUAL_WITHIN, every } = samplingOf(source);
  const deadlines = clocksOf(source).flat();
  if (deadlines.length === 0) return { within, every };
  const lengths = deadlines.map(({ milliseconds }) => milliseconds / 1000);
  const fallen = steps.reduce((sum, _, i) => sum + (deadlineFallingIn(source, steps, i) ?? 0), 0);
  const longer = tidy(within + Math.max(fallen, ...lengths));
  const often = Math.min(within / SAMPLES_PER_WAIT, Math.min(...lengths) / 2);
  return { within: longer, every: every ?? tidy(Math.max(often, longer / MOST_SAMPLES)) };
}

/** In seconds: the longest of those that come in a step. */
function deadlineFallingIn(source: Model, steps: readonly Step[], index: number): number | undefined {
  const fallen = clocksOf(source)
    .flat()
    .filter(({ clock, due }) => steps[index].state[clock] === due && steps[index - 1].state[clock] < due);
  return fallen.length > 0 ? Math.max(...fallen.map(({ milliseconds }) => milliseconds)) / 1000 : undefined;
}
