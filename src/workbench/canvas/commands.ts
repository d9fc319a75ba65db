import { freshName } from '../../language/edits/declarations.ts';
import { removeFromGraph } from '../../language/edits/logic-removal.ts';
import { addTransition, removeArrow, removeState } from '../../language/edits/machines.ts';
import {
  forgetPosition,
  keyOf,
  type NodePath,
  placeNodes,
  type Point,
  positionsIn,
} from '../../language/edits/positions.ts';
import { forgetStart } from '../../language/edits/quantities.ts';
import { constraintsOf, removeConstraint } from '../../language/edits/relations.ts';
import { declarationOf, familyOf } from '../../language/edits/state-tree.ts';
import { contains, difference, type EditStep, removeStatement } from '../../language/edits/text.ts';
import { removeVariable, variablesOf, type VariableSyntax } from '../../language/edits/variables.ts';
import { mentionAt, referencesTo, rename } from '../../language/services/navigate.ts';
import { declarationsOf, type Name, type Node } from '../../language/syntax/tree.ts';
import { isError } from '../../model/diagnostic.ts';
import { countOf, quoted } from '../../model/wording.ts';
import type { Sheet } from '../diagram/folding.ts';
import { isDrawnAsGates } from '../diagram/logic-diagram.ts';
import { edit, useDocument } from '../store/document.ts';
import { notify } from '../store/notice.ts';
import { followRename, showTab } from '../store/playback.ts';
import {
  logicIdOf,
  type MachineItem,
  machinesOf,
  resolve,
  select,
  useSelection,
} from '../store/selection.ts';
import { renameFold } from './folds.ts';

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
export function pinning({ diagram, positions }: Sheet, ...more: [NodePath, Point][]): EditStep {
  const leaves = diagram.nodes.filter(({ group }) => !group);
  return (file) =>
    placeNodes(file, [...leaves.map(({ id, path }) => [path, positions.get(id)!] as const), ...more]);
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
  return undefined;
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
  const { shown } = useDocument.getState();
  const { selection } = useSelection.getState();
  const inGraph = isDrawnAsGates(shown) ? logicIdOf(shown, selection) : undefined;
  if (inGraph !== undefined) return succeeds((file) => removeFromGraph(file, inGraph));
  const selected = resolve(shown, selection);
  switch (selected?.kind) {
    case 'state':
      return changesMachine(selected.machine, ...removalOfState(selected.machine, selected.name.text));
    case 'transition':
      return changesMachine(selected.machine, (file) =>
        removeArrow(file, selected.transition, selected.source.text),
      );
    case 'variable':
      return succeeds(...removalOf(selected.variable));
    case 'relation':
      return succeeds((file) => removeConstraint(file, selected.relation));
    default:
      return selected !== undefined && succeeds((file) => removeStatement(file, selected));
  }
}

function removalOfState({ syntax, path }: MachineItem, state: string): EditStep[] {
  const gone = familyOf(syntax, state);
  const { parent } = declarationOf(syntax, state);
  // A group that is left empty is a plain state again, in the place of what it held.
  const handOnPosition: EditStep = (file) => {
    if (parent === undefined || familyOf(syntax, parent).length > gone.length + 1) return [];
    const position = positionsIn(file).get(keyOf([...path, gone.at(-1)!]));
    return position ? placeNodes(file, [[[...path, parent], position]]) : [];
  };
  return [
    (file) => removeState(file, syntax, state),
    handOnPosition,
    ...gone.map(
      (each): EditStep =>
        (file) =>
          forgetPosition(file, [...path, each]),
    ),
  ];
}

/** A quantity takes its relations with it, as a state takes its transitions. */
function removalOf({ name }: VariableSyntax): EditStep[] {
  const { shown } = useDocument.getState();
  const isQuantity = shown.context.variables.some(
    (each) => each.name === name.text && each.type.kind === 'quantity',
  );
  const mention = mentionAt(shown, name.span.start);
  const uses =
    isQuantity && mention ? referencesTo(shown, mention).filter(({ file }) => file === name.span.file) : [];
  const usesIt = ({ span }: Node): boolean => uses.some(({ start }) => contains(span, start));
  return [
    (file) => [
      ...constraintsOf(file).flatMap((each) =>
        usesIt(each.declaration) ? removeConstraint(file, each) : [],
      ),
      ...declarationsOf(file.declarations, 'refine').flatMap((each) =>
        usesIt(each) ? removeStatement(file, each) : [],
      ),
    ],
    (file) => (isQuantity ? forgetStart(file, name.text) : []),
    (file) => forgetPosition(file, [name.text]),
    (file) =>
      removeVariable(
        file,
        variablesOf(file).find((each) => each.name.text === name.text)!,
      ),
  ];
}
