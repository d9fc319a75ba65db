import type { TraceStep } from '../engines/replay.ts';
import type { Model, Variable } from '../model/model.ts';
import { idsWhere, isHandle, nameOfCounter } from '../model/queries.ts';
import { type Value, valueOf } from '../model/types.ts';
import { canFail, type Expected, type SuiteStep } from './suite.ts';

type Values = SuiteStep['expect'];

/** A result is expected only of its own call, and there by its own name. Fresh handles are captured. */
export function withResults(model: Model, built: SuiteStep[], trace: readonly TraceStep[]): SuiteStep[] {
  const results = new Map(model.variables.flatMap((each) => (each.result ? [[each.name, each]] : [])));
  if (results.size === 0) return built;
  const captured = new Set<Value>();
  let isCaptureInDoubt = false;

  return built.map((step, i) => {
    const { call } = trace[i];
    const capture = capturedIn(model, trace, i);
    const isTelling = ({ type, result }: Variable, expected: Expected): boolean => {
      const isKnown = !isHandle(type) || [expected].flat().every((each) => captured.has(each as Value));
      return result!.action === call?.action && isKnown && canFail(expected, type);
    };
    const own = (values: Values, keeps = isTelling): Values =>
      values &&
      Object.fromEntries(
        Object.entries(values).flatMap(([name, expected]) => {
          const variable = results.get(name);
          if (!variable) return [[name, expected]];
          return keeps(variable, expected) ? [[variable.result!.name, expected]] : [];
        }),
      );
    const isOfCall = ({ result }: Variable): boolean => result!.action === call?.action;
    const passesHandle = call && model.actions[call.action].parameters.some(({ type }) => isHandle(type));
    const unsure = step.unsure ?? ((isCaptureInDoubt && passesHandle) || undefined);
    Object.values(capture ?? {}).forEach((handle) => captured.add(handle));
    // Where the call may be refused unnoticed, nobody knows which call has made which handle.
    isCaptureInDoubt ||= call !== undefined && mayBeRefused(model, call.action, step);
    const [expect, when, allowed] = [own(step.expect), own(step.when, isOfCall), own(step.allowed, isOfCall)];
    return { ...step, capture, expect, when, allowed, unsure };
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

function mayBeRefused(model: Model, action: number, { expect = {} }: SuiteStep): boolean {
  const refuses = model.rules.some((rule) => rule.action === action && rule.refusals);
  const isOpen = ({ name, result, type }: Variable): boolean =>
    result?.action === action && typeof expect[name] === 'object' && canFail(expect[name], type);
  return refuses && freshResultsOf(model, action).length > 0 && model.variables.some(isOpen);
}
