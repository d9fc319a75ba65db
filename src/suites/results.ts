import { primedIn } from '../model/expr.ts';
import type { Model, Variable } from '../model/model.ts';
import { withInexactReadings } from './inexact.ts';
import { canFail, type Expected, type SuiteStep } from './suite.ts';

type Values = SuiteStep['expect'];

function resultsOf({ variables }: Model): Map<string, Variable> {
  return new Map(variables.flatMap((each) => (each.result ? [[each.name, each]] : [])));
}

function isOfCall(model: Model, { result }: Variable, { call, refused }: SuiteStep): boolean {
  return !refused && model.actions[result!.action].name === call?.name;
}

/** A result is expected only of its own call, and there by its own name. */
export function withResults(model: Model, steps: SuiteStep[]): SuiteStep[] {
  const results = resultsOf(model);
  if (results.size === 0) return steps;
  return steps.map((step) => {
    const own = (values: Values, isKept: (variable: Variable, expected: Expected) => boolean): Values =>
      values &&
      Object.fromEntries(
        Object.entries(values).flatMap(([name, expected]) => {
          const variable = results.get(name);
          if (!variable) return [[name, expected]];
          const isOwn = isOfCall(model, variable, step) && isKept(variable, expected);
          return isOwn ? [[variable.result!.name, expected]] : [];
        }),
      );
    const deciding = (values: Values): Values => {
      const kept = own(values, () => true);
      return kept && Object.keys(kept).length > 0 ? kept : undefined;
    };
    const expect = own(step.expect, ({ type }, expected) => canFail(expected, type));
    return { ...step, expect, when: deciding(step.when), allowed: deciding(step.allowed) };
  });
}

/** No condition may depend on the result of another call than the step's. */
export function withoutPastResults(model: Model, steps: SuiteStep[]): SuiteStep[] {
  const results = resultsOf(model);
  if (results.size === 0) return steps;
  return steps.map((step) =>
    withInexactReadings(
      step,
      ({ name, before }) =>
        results.has(name) && (before || !isOfCall(model, results.get(name)!, step)) ? Infinity : 0,
      (name) => results.get(name)!.span,
    ),
  );
}

/** The results that a call gives whether or not it is refused, such as a status. Undefined if it never is. */
export function answersOf(model: Model, action: number): number[] | undefined {
  const rule = model.rules.find((each) => each.action === action && each.refusals);
  const given = rule?.effects.flatMap(({ expr }) => [...new Set(primedIn(expr))]);
  return given?.filter((id, i) => {
    const { result } = model.variables[id];
    return result && !result.isFresh && given.indexOf(id) < i;
  });
}
