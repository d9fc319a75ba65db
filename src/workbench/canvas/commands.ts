import { freshName } from '../../language/edits/declarations.ts';
import { addTransition } from '../../language/edits/machines.ts';
import { type Place, placeNodes } from '../../language/edits/positions.ts';
import { constraintsOf } from '../../language/edits/relations.ts';
import { difference, type EditStep } from '../../language/edits/text.ts';
import { variablesOf } from '../../language/edits/variables.ts';
import { rename } from '../../language/services/navigate.ts';
import type { Name } from '../../language/syntax/tree.ts';
import { isError } from '../../model/diagnostic.ts';
import { countOf, quoted } from '../../model/wording.ts';
import type { Sheet } from '../diagram/folding.ts';
import { edit, useDocument } from '../store/document.ts';
import { notify } from '../store/notice.ts';
import { followRename, showTab } from '../store/playback.ts';
import { type MachineItem, machinesOf, select, selectedNow } from '../store/selection.ts';
import { statesChosen } from './chosen.ts';
import { renameFold } from './folds.ts';
import { openCanvas } from './open-canvas.ts';
import { removalOf, removalOfStates } from './removal.ts';

// What the canvas and the inspector do to the document. Each is one step of its history.

export function machineAt(index: number): MachineItem | undefined {
  return machinesOf(useDocument.getState().shown)[index];
}

/** Says why if the edit is refused. */
export function succeeds(...steps: EditStep[]): boolean {
  const refusal = edit(...steps);
  notify(refusal);
  return refusal === undefined;
}

export function changesMachine({ isEditable, name, syntax }: MachineItem, ...steps: EditStep[]): boolean {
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

/** A group has no position of its own. */
export function placesOn({ diagram, positions }: Sheet): Place[] {
  return diagram.nodes.filter(({ group }) => !group).map(({ id, path }) => [path, positions.get(id)!]);
}

export function pinning(sheet: Sheet, ...more: Place[]): EditStep {
  return (file) => placeNodes(file, [...placesOn(sheet), ...more]);
}

export function drawTransition(index: number, source: string, target: string): void {
  const machine = machineAt(index)!;
  if (!changesMachine(machine, (file) => addTransition(file, machine.syntax, source, target))) return;
  // A drag that ends on its own state is followed by a click on it, which would select the state.
  setTimeout(() =>
    select({ kind: 'transition', machine: index, index: machine.syntax.transitions.length, source: 0 }),
  );
}

export function selectNewVariable(name: string): void {
  const index = variablesOf(useDocument.getState().shown.entry).findIndex((each) => each.name.text === name);
  select({ kind: 'variable', index }, true);
}

/** Selects the constraint that the edit makes or adds to. */
export function drawRelation(make: EditStep): void {
  const before = useDocument.getState().text;
  if (!succeeds(make)) return;
  const { entry } = useDocument.getState().shown;
  const { start } = difference(before, entry.text);
  select({
    kind: 'relation',
    index: constraintsOf(entry).findIndex(({ declaration }) => declaration.span.end > start),
  });
}

export function moveNodes(sheet: Sheet): void {
  succeeds(pinning(sheet));
}

/** Returns why it was refused. */
export function renameTo({ span, text }: Name, name: string): string | undefined {
  const { shown } = useDocument.getState();
  if (span.file !== shown.entry.path) return `This is declared in ${span.file}.`;
  const refusal = edit(() => rename(shown, span.start, name));
  if (refusal) return refusal;
  followRename(text, name.trim());
  renameFold(text, name.trim());
  // A node grows with its name.
  openCanvas.current?.view.keepSelectionInView();
  return undefined;
}

export function countErrors(): number {
  return useDocument.getState().analysis.diagnostics.filter(isError).length;
}

export function deleteSelection(): void {
  const before = countErrors();
  if (!removeSelected()) return;
  select(undefined);
  if (countErrors() <= before) return;
  showTab('problems');
  notify(`It was still used in ${countOf(countErrors() - before, 'place')}. Change those, or undo.`);
}

function removeSelected(): boolean {
  const { shown } = useDocument.getState();
  const states = statesChosen(shown, selectedNow());
  if (states) return changesMachine(states.machine, ...removalOfStates(states));
  const steps = removalOf(shown, selectedNow());
  if (steps.length === 0) notify('This is declared in a component or in another file, and is deleted there.');
  return steps.length > 0 && succeeds(...steps);
}
