import { declarationOf, declaredStates, machineAgain, type MachineSyntax } from '../state-tree.ts';
import { makeInitial, moveState } from '../states.ts';
import type { EditStep } from '../text.ts';

// Where states were before they were cut, so that a paste can put them back.

export interface Home {
  group?: string;
  isInitial: boolean;
}

export type Homes = ReadonlyMap<string, Home>;

export function homesIn(machine: MachineSyntax): Homes {
  return new Map(
    declaredStates(machine).map(({ name, list, parent }) => [
      name.text,
      { group: parent, isInitial: list.initial && list.names[0] === name },
    ]),
  );
}

/** For states that have just been pasted. One whose group is gone stays where it is. */
export function returnToGroups(machine: MachineSyntax, homes: Homes): EditStep[] {
  const known = new Set(declaredStates(machine).map(({ name }) => name.text));
  return [...homes].flatMap(([state, { group }]): EditStep[] =>
    group !== undefined && known.has(group)
      ? [(file) => moveState(file, machineAgain(file, machine), state, group)]
      : [],
  );
}

/** For those that are back where they were initial. */
export function makeInitialAgain(machine: MachineSyntax, homes: Homes): EditStep[] {
  return [...homes]
    .filter(([, { isInitial }]) => isInitial)
    .map(([state, { group }]): EditStep => {
      return (file) => {
        const now = machineAgain(file, machine);
        return declarationOf(now, state).parent === group ? makeInitial(file, now, state) : [];
      };
    });
}
