import { callOf, wishesOf } from '../../engines/stepping/hand-move.ts';
import type { Call, Model } from '../../model/model.ts';
import { isHandle } from '../../model/queries.ts';
import { codeOf } from '../../model/types.ts';
import { movesAlong } from '../../suites/run/moves.ts';
import type { RanStep } from '../../suites/run/result.ts';

export type Setting = [variable: number, code: number];

/** What the tester does in one step. The first of a sequence is the start, and has no call. */
export interface Stimulus {
  call?: Call;
  /** With durations, in place of a call: the milliseconds that pass. */
  wait?: number;
  /** The model does not permit the call, which is tried on purpose. */
  isRefused?: true;
  inputs: Setting[];
  /** The readings without which the test would not have gone on. */
  needs: Setting[];
  /** The handles that the call has made in the failed test. The arguments of later calls go by these. */
  made: string[];
}

export type Sequence = readonly Stimulus[];

export function sequenceOf(model: Model, steps: readonly RanStep[]): Sequence {
  return movesAlong(model, steps).map((move, i) => {
    const wishes = [...wishesOf(model, move)];
    const isNeeded = ([id]: Setting): boolean => {
      const { name, role } = model.variables[id];
      // What the outputs were in the last step is the failure itself.
      return move.needs.includes(name) && (i < steps.length - 1 || role === 'uncontrolled');
    };
    return {
      call: move.call && (callOf(model, move.call) as Call),
      isRefused: steps[i].refused,
      wait: move.milliseconds,
      inputs: wishes.filter(([id]) => model.variables[id].role === 'input'),
      needs: wishes.filter(isNeeded),
      made: Object.values(steps[i].capture ?? {}),
    };
  });
}

export function keyOfSequence(sequence: Sequence): string {
  return JSON.stringify(
    sequence.map(({ call, wait, isRefused, inputs, needs }) => [call, wait, isRefused, inputs, needs]),
  );
}

/**
 * The call with its handles under their new names. Undefined if it needs one that is no longer made.
 * `names` has the new name for each old one.
 */
export function renumbered(model: Model, call: Call, names: ReadonlyMap<string, string>): Call | undefined {
  const args = model.actions[call.action].parameters.map(({ type }, i) => {
    if (type.kind !== 'enum' || !isHandle(type)) return call.args[i];
    const name = names.get(type.values[call.args[i]]);
    return name === undefined ? undefined : codeOf(type, name);
  });
  return args.every((code) => code !== undefined) ? { ...call, args } : undefined;
}
