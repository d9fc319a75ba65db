import type { HandMove } from '../../engines/stepping/hand-move.ts';
import type { Model, Slot } from '../../model/model.ts';
import { type Value, valueOf } from '../../model/types.ts';
import { Refined } from '../refined.ts';
import type { RanStep } from './result.ts';

/** A move in the model's own values, which wishes for what the system has shown. */
export interface RanMove extends HandMove {
  /** The readings on which the test has depended. */
  needs: string[];
}

/** Without quantities, each step of a test is one move. */
export function movesAlong(model: Model, steps: readonly RanStep[]): RanMove[] {
  const { system } = new Refined(model);
  const variables = unrefiner(model.variables, system.variables);
  const calls = new Map(
    model.actions.map(({ name, parameters }, i) => [
      name,
      unrefiner(parameters, system.actions[i].parameters),
    ]),
  );
  return steps.map(({ call, cause, set, given, when, actual }, i) => {
    const values = variables({ ...set, ...actual });
    const needs = Object.keys({ ...given, ...when }).flatMap((name) => [name, `${call?.name}.${name}`]);
    return {
      call: call && { name: call.name, args: calls.get(call.name)?.(call.args) ?? {} },
      values,
      cause,
      milliseconds: cause === 'time' ? Math.round(1000 * (steps[i - 1]?.seconds ?? 0)) : undefined,
      needs: needs.filter((name) => Object.hasOwn(values, name)),
    };
  });
}

/** What is no value of its slot is left out. */
function unrefiner(
  own: readonly Slot[],
  refined: readonly Slot[],
): (values: Record<string, unknown>) => Record<string, Value> {
  const positions = new Map(own.map(({ name }, i) => [name, i]));
  function unrefine(position: number, value: unknown): Value | undefined {
    const { type } = refined[position];
    if (type.kind !== 'bool' && type.kind !== 'enum') return typeof value === 'number' ? value : undefined;
    const values: unknown[] = type.refined ?? (type.kind === 'bool' ? [false, true] : type.values);
    return values.includes(value) ? valueOf(own[position].type, values.indexOf(value)) : undefined;
  }
  return (values) =>
    Object.fromEntries(
      Object.entries(values).flatMap(([name, value]) => {
        const plain = positions.has(name) ? unrefine(positions.get(name)!, value) : undefined;
        return plain === undefined ? [] : [[name, plain]];
      }),
    );
}
