import { freshName } from '../../language/edits/declarations.ts';
import {
  addMachine,
  addState,
  addTransition,
  removeArrow,
  removeState,
  statesOf,
} from '../../language/edits/machines.ts';
import { forgetPositions, placeStates, type Point } from '../../language/edits/positions.ts';
import { type EditStep, removeStatement } from '../../language/edits/text.ts';
import { removeVariable } from '../../language/edits/variables.ts';
import { rename } from '../../language/services/navigate.ts';
import type { Name } from '../../language/syntax/tree.ts';
import { isError } from '../../model/diagnostic.ts';
import { countOf, quoted } from '../../model/wording.ts';
import type { Positions } from '../diagram/use-positions.ts';
import { edit, useDocument } from '../store/document.ts';
import { notify } from '../store/notice.ts';
import { followRename, showTab } from '../store/playback.ts';
import { type MachineItem, machinesOf, resolve, select, useSelection } from '../store/selection.ts';

// What the canvas and the inspector do to the document. Each is one step of its history.

function machineAt(index: number): MachineItem | undefined {
  return machinesOf(useDocument.getState().shown)[index];
}

/** Says why if the edit is refused. */
export function succeeds(...steps: EditStep[]): boolean {
  const refusal = edit(...steps);
  notify(refusal);
  return refusal === undefined;
}

function changesMachine({ isEditable, name, syntax }: MachineItem, ...steps: EditStep[]): boolean {
  if (!isEditable) notify(`${quoted(name)} is in ${syntax.span.file}. Open that file to change it.`);
  return isEditable && succeeds(...steps);
}

/** A name that nothing in the model has, of whatever kind. */
export function unusedName(stem: string): string {
  return freshName(
    stem,
    useDocument.getState().shown.context.mentions.map(({ definition }) => definition.name.text),
  );
}

/** The first state of a new machine makes the machine. The others are pinned where they are. */
export function drawState(index: number, point: Point, positions: Positions): void {
  const machine = machineAt(index);
  const name = unusedName('State');
  const path = machine?.path ?? [unusedName('Machine')];
  const place: EditStep = (file) => placeStates(file, path, new Map([...positions, [name, point]]));
  const isDrawn = machine
    ? changesMachine(machine, (file) => addState(file, machine.syntax, name), place)
    : succeeds((file) => addMachine(file, path[0], name), place);
  if (!isDrawn) return;
  const position = machinesOf(useDocument.getState().shown).findIndex((each) => each.name === path.join('.'));
  select({ kind: 'state', machine: position, index: statesOf(machineAt(position)!.syntax).length - 1 }, true);
}

export function drawTransition(index: number, source: string, target: string): void {
  const machine = machineAt(index)!;
  if (!changesMachine(machine, (file) => addTransition(file, machine.syntax, source, target))) return;
  // A drag that ends on its own state is followed by a click on it, which would select the state.
  setTimeout(() =>
    select({ kind: 'transition', machine: index, index: machine.syntax.transitions.length, source: 0 }),
  );
}

export function moveStates(index: number, positions: Positions): void {
  succeeds((file) => placeStates(file, machineAt(index)!.path, positions));
}

/** Returns why it was refused. */
export function renameTo({ span, text }: Name, name: string): string | undefined {
  const { shown } = useDocument.getState();
  if (span.file !== shown.entry.path) return `This is declared in ${span.file}.`;
  const refusal = edit(() => rename(shown, span.start, name));
  if (!refusal) followRename(text, name.trim());
  return refusal;
}

export function deleteSelection(): void {
  const countErrors = (): number => useDocument.getState().analysis.diagnostics.filter(isError).length;
  const before = countErrors();
  if (!removeSelected()) return;
  select(undefined);
  if (countErrors() <= before) return;
  showTab('problems');
  notify(`It was still used in ${countOf(countErrors() - before, 'place')}. Change those, or undo.`);
}

function removeSelected(): boolean {
  const selected = resolve(useDocument.getState().shown, useSelection.getState().selection);
  switch (selected?.kind) {
    case 'state': {
      const { machine, name } = selected;
      const forget: EditStep = (file) => forgetPositions(file, machine.path, [name.text]);
      return changesMachine(machine, (file) => removeState(file, machine.syntax, name.text), forget);
    }
    case 'transition':
      return changesMachine(selected.machine, (file) =>
        removeArrow(file, selected.transition, selected.source.text),
      );
    case 'variable':
      return succeeds((file) => removeVariable(file, selected.variable));
    default:
      return selected !== undefined && succeeds((file) => removeStatement(file, selected));
  }
}
