import { type Circuit, inputWire, type Wire } from '../../../solvers/circuit/circuit.ts';
import { coneOf, Slice } from '../../../encoding/system/cone.ts';
import type { Restrictions, System } from '../../../encoding/system/system.ts';
import type { Poll } from '../../../solvers/limit.ts';

/** A cone in which every next value is a function of the state and the inputs. A free latch reads an input of its own. */
export interface Automaton extends Restrictions {
  slice: Slice;
  circuit: Circuit;
  latches: { current: number; value: Wire }[];
  /** The inputs of a step. */
  choices: number[];
  facts: Wire[];
}

export function automatonOf(
  whole: System,
  roots: readonly Wire[],
  extra: Restrictions,
  poll: Poll,
): Automaton {
  const slice = new Slice(
    whole,
    [...coneOf(whole, roots)].sort((a, b) => a - b),
    poll,
    true,
  );
  const { system, circuit, copy } = slice;
  const settled = new Set(
    system.latches.flatMap(({ current, next, definition }) =>
      definition === undefined ? [current] : [current, next],
    ),
  );
  return {
    slice,
    circuit,
    latches: system.latches.map(({ current, next, definition }) => ({
      current,
      value: definition ?? inputWire(next),
    })),
    choices: Array.from({ length: slice.size }, (_, input) => input).filter((input) => !settled.has(input)),
    initial: [...system.initial, ...extra.initial.map(copy)],
    steps: [...system.steps, ...system.domains, ...extra.steps.map(copy)],
    justice: [...system.justice, ...extra.justice.map(copy)],
    facts: system.facts,
  };
}
