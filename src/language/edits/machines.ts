import { INDENT } from '../printer/print.ts';
import { writeName } from '../syntax/lexer.ts';
import { everyStateList, type Name, type ParsedFile } from '../syntax/tree.ts';
import { addDeclaration } from './declarations.ts';
import type { MachineSyntax } from './state-tree.ts';
import type { TextEdit } from './text.ts';

// All edits of a machine are reached from here.

export type { MachineSyntax };
export { addState, makeInitial, moveState, removeState } from './states.ts';
export { addTransition, removeArrow, setEvent, setLabel } from './transitions.ts';

/** Nested ones too, in the order of the text. */
export function statesOf(machine: MachineSyntax): Name[] {
  return everyStateList(machine).flatMap((list) => list.names);
}

export function addMachine(file: ParsedFile, name: string, firstState: string): TextEdit {
  return addDeclaration(
    file,
    'machine',
    `machine ${writeName(name)} {\n${INDENT}initial state ${writeName(firstState)}\n}`,
  );
}
