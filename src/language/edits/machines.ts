import { INDENT } from '../printer/print.ts';
import { writeName } from '../syntax/lexer.ts';
import { everyStateList, type Name, type ParsedFile } from '../syntax/tree.ts';
import { addDeclaration } from './declarations.ts';
import type { MachineSyntax } from './state-tree.ts';
import type { TextEdit } from './text.ts';

// All edits of a machine are reached from here.

export type { MachineSyntax };
export { addState, makeInitial, moveState, removeStates } from './states.ts';
export { addTransition, setEvent, setLabel } from './transitions.ts';

const known = new WeakMap<MachineSyntax, Name[]>();

/** Nested ones too, in the order of the text. */
export function statesOf(machine: MachineSyntax): Name[] {
  if (!known.has(machine)) {
    known.set(
      machine,
      everyStateList(machine).flatMap((list) => list.names),
    );
  }
  return known.get(machine)!;
}

export function addMachine(file: ParsedFile, name: string, firstState: string): TextEdit {
  return addDeclaration(
    file,
    'machine',
    `machine ${writeName(name)} {\n${INDENT}initial state ${writeName(firstState)}\n}`,
  );
}
