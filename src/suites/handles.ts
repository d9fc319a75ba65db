import type { TestStep } from '../engines/answer.ts';
import type { TraceStep } from '../engines/replay.ts';
import type { Model, Slot } from '../model/model.ts';
import { idsWhere, isHandle, keyOf, nameOfCounter } from '../model/queries.ts';
import { countCodes, type Value, valueOf } from '../model/types.ts';
import { quoted } from '../model/wording.ts';
import { withInexactReadings } from './inexact.ts';
import { Unrefinable } from './refined.ts';
import { answersOf } from './results.ts';
import { type Expected, mapValues, type SuiteStep } from './suite.ts';

interface Run {
  steps: readonly TestStep[];
  trace: readonly TraceStep[];
}

/** The handles that a test must have in order to reach a variable, and to say that it has these values. */
export function handlesIn({ type, within }: Slot, expected: Expected = []): Value[] {
  const keys = (within?.turns ?? []).flatMap((turn) =>
    'position' in turn && turn.over && isHandle(turn.over) ? keyOf(turn) : [],
  );
  return isHandle(type) ? [...keys, ...([expected].flat() as Value[])] : keys;
}

/** Each fresh handle is captured. After a call that may be refused unnoticed, nobody knows which is which. */
export function withCaptures(model: Model, built: SuiteStep[], { steps, trace }: Run): SuiteStep[] {
  if (!model.variables.some(({ result }) => result?.isFresh)) return built;
  const firstInDoubt = trace.findIndex(({ call }, i) => call && mayBeRefused(model, call.action, steps[i]));
  const isInDoubt = (i: number): boolean => firstInDoubt >= 0 && i >= firstInDoubt;
  const lastPassing = trace.findLastIndex(
    ({ call }) => call && model.actions[call.action].parameters.some((slot) => handlesIn(slot, 0).length > 0),
  );
  return built.map((step, i) => {
    if (!isInDoubt(i)) return { ...step, capture: capturedIn(model, trace, i) };
    return i <= lastPassing ? { ...step, capture: capturedIn(model, trace, i), unsure: true } : step;
  });
}

/** A test can neither set nor expect anything by a handle that it has not captured. */
export function withKnownHandles(model: Model, steps: SuiteStep[]): SuiteStep[] {
  const slots = new Map(
    model.variables.filter((slot) => handlesIn(slot, 0).length > 0).map((slot) => [slot.name, slot]),
  );
  if (slots.size === 0) return steps;
  const captured = new Set<Value>();
  const isKnown = (name: string, expected?: Expected): boolean =>
    !slots.has(name) || handlesIn(slots.get(name)!, expected).every((handle) => captured.has(handle));
  const known = <T extends Expected>(values?: Record<string, T>): Record<string, T> | undefined =>
    mapValues(values, (name, expected) => (isKnown(name, expected) ? expected : undefined));

  return steps.map((step) => {
    const unknown = Object.entries({ ...step.given, ...step.when }).find((entry) => !isKnown(...entry));
    if (unknown) {
      const [name] = unknown;
      const message = `A test would have to know ${quoted(name)} by a handle that it does not have yet.`;
      throw new Unrefinable(slots.get(name)!.span, message);
    }
    const judged = withInexactReadings(
      { ...step, set: known(step.set)!, allowed: known(step.allowed) },
      (reading) => (isKnown(reading.name, 'values' in reading ? reading.values : []) ? 0 : Infinity),
      (name) => slots.get(name)!.span,
    );
    Object.values(step.capture ?? {}).forEach((handle) => captured.add(handle));
    return { ...judged, expect: known(step.expect) };
  });
}

function freshResultsOf(model: Model, action?: number): number[] {
  return idsWhere(model, ({ result }) => result?.isFresh === true && result.action === action);
}

function capturedIn(model: Model, trace: readonly TraceStep[], index: number): SuiteStep['capture'] {
  const { call, state } = trace[index];
  const fresh = freshResultsOf(model, call?.action).filter((id) => {
    const counter = model.variables.findIndex(({ name }) => name === nameOfCounter(model.variables[id].type));
    return state[counter] > trace[index - 1].state[counter];
  });
  const entries = fresh.map((id) => {
    const { result, type } = model.variables[id];
    return [result!.name, String(valueOf(type, state[id]))] as const;
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function mayBeRefused(model: Model, action: number, { readings }: TestStep): boolean {
  const answers = answersOf(model, action);
  if (!answers || freshResultsOf(model, action).length === 0) return false;
  const isOneValue = (id: number): boolean =>
    readings.some(({ variable, wanted }) => variable === id && countCodes(wanted) === 1);
  return answers.length === 0 || !answers.every(isOneValue);
}
