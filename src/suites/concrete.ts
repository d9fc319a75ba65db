import type { Reading, TestStep } from '../engines/answer.ts';
import type { TraceStep } from '../engines/replay.ts';
import type { Model, State, Variable } from '../model/model.ts';
import { idsWhere, namedValues } from '../model/queries.ts';
import {
  areFewer,
  boundsOf,
  type Codes,
  countCodes,
  INT,
  type ScalarType,
  type Value,
  valueOf,
} from '../model/types.ts';
import type { Expected, SuiteStep } from './suite.ts';
import { inSeconds, Timers } from './timers.ts';

/** The steps of a test without quantities, and without anything hidden. */
export function clockedSteps(
  model: Model,
  steps: readonly TestStep[],
  trace: readonly TraceStep[],
  expects: boolean,
): SuiteStep[] {
  const timers = Timers.of(model);
  return steps.map((step, i) => ({
    cause: trace[i].moment?.cause,
    ...concreteStep(model, { ...step, call: trace[i].call }, expects),
    seconds: inSeconds(trace[i + 1]?.moment?.milliseconds),
    ...timers.deadlinesIn(step),
  }));
}

/** Whether some behaviour of the system could fail the test. */
export function assertsSomething(model: Model, steps: readonly TestStep[]): boolean {
  const firstUnsure = steps.findIndex((step) => step.unsure);
  const isTelling = ({ variable, allowed }: Reading): boolean =>
    model.variables[variable].role === 'output' &&
    (model.variables[variable].type.kind === 'quantity' ||
      areFewer(allowed, boundsOf(model.variables[variable].type)));
  return steps
    .slice(0, firstUnsure < 0 ? undefined : firstUnsure)
    .some((step) => step.check !== undefined || step.readings.some(isTelling));
}

function concreteStep(
  model: Model,
  { call, state, readings, unsure }: TestStep,
  expects: boolean,
): SuiteStep {
  const variableOf = (reading: Reading): Variable => model.variables[reading.variable];
  const byName = (chosen: Reading[], which: 'wanted' | 'allowed'): Record<string, Expected> | undefined =>
    chosen.length === 0
      ? undefined
      : Object.fromEntries(
          chosen.map((reading) => [
            variableOf(reading).readsBack ?? variableOf(reading).name,
            expectedOf(variableOf(reading).type, reading[which]),
          ]),
        );

  const outputs = readings.filter((reading) => variableOf(reading).role === 'output');
  const deciding = outputs.filter(({ wanted, allowed }) => areFewer(wanted, allowed));
  const given = readings.filter(
    (reading) =>
      variableOf(reading).role === 'uncontrolled' &&
      areFewer(reading.wanted, boundsOf(variableOf(reading).type)),
  );
  const action = call && model.actions[call.action];
  return {
    call: action && { name: action.name, args: namedValues(action.parameters, call.args) },
    given: byName(given, 'wanted'),
    set: valuesWhere(model, state, ({ role }) => role === 'input'),
    expect: expects ? (byName(outputs.filter(isBounded), 'wanted') ?? {}) : undefined,
    when: byName(deciding, 'wanted'),
    allowed: byName(deciding, 'allowed'),
    unsure: unsure || undefined,
  };
}

function isBounded({ wanted }: Reading): boolean {
  return areFewer(wanted, boundsOf(INT));
}

function valuesWhere(
  model: Model,
  state: State,
  test: (variable: Variable) => boolean,
): Record<string, Value> {
  return namedValues(
    model.variables.filter(test),
    idsWhere(model, test).map((id) => state[id]),
  );
}

export function expectedOf(type: ScalarType, codes: Codes): Expected {
  if (Array.isArray(codes)) {
    return codes.length === 1 ? valueOf(type, codes[0]) : codes.map((code) => valueOf(type, code));
  }
  const end = (bound: number): number | undefined => (Number.isFinite(bound) ? bound : undefined);
  if (type.kind === 'range' || type.kind === 'int') return { min: end(codes.min), max: end(codes.max) };
  return Array.from({ length: countCodes(codes) }, (_, offset) => valueOf(type, codes.min + offset));
}
