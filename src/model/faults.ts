import type { Behaviour, Fault, Model } from './model.ts';
import { withStuck } from './stuck.ts';
import { everyCode, type ScalarType, sizeOf, valueOf } from './types.ts';

const NOTHING: Pick<Fault, 'removed' | 'added'> = {
  removed: { initial: [], constraints: [], rules: [] },
  added: { initial: [], constraints: [], rules: [] },
};

/** The model as it behaves with the fault. Its variables and calls are the same, and it has no goals. */
export function faultyModel(model: Model, { name, removed, added, stuck }: Fault): Model {
  const patched = <Part extends keyof Behaviour>(part: Part): Behaviour[Part] =>
    [...model[part].filter((_, i) => !removed[part].includes(i)), ...added[part]] as Behaviour[Part];
  const behaviour = stuck
    ? withStuck(model, stuck)
    : { initial: patched('initial'), constraints: patched('constraints'), rules: patched('rules') };
  return { ...model, ...behaviour, name, goals: [], keptTests: [], properties: [], faults: [], tables: [] };
}

/** Each variable stuck at each value that matters, named as in `relay/1`. */
export function stuckAtFaults({ variables }: Model): Fault[] {
  return variables.flatMap(({ name, type, role, readsBack, result, span }, variable) =>
    (role === 'bookkeeping' || readsBack || result || sizeOf(type) === 1 ? [] : codesToStickAt(type)).map(
      (code): Fault => ({
        ...NOTHING,
        name: `${name}/${type.kind === 'bool' ? code : valueOf(type, code)}`,
        requirements: [],
        span,
        stuck: { variable, code },
      }),
    ),
  );
}

function codesToStickAt(type: ScalarType): number[] {
  if (type.kind === 'int') return [0];
  if (type.kind === 'range') return [...new Set([type.min, type.max])];
  if (type.kind !== 'quantity') return everyCode(type);
  return type.landmarks.flatMap((landmark, i) => (landmark === 'inf' || landmark === '-inf' ? [] : 2 * i));
}

export type MutationKind =
  'missing' | 'target' | 'guard' | 'boundary' | 'output' | 'assignment' | 'priority' | 'deadline' | 'start';

/** A fault that is one small change to the text. Its span is the part that changes. */
export interface Mutant extends Fault {
  kind: MutationKind;
}
