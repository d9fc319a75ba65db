import { addDeclaration } from '../../language/edits/declarations.ts';
import { writeOperation } from '../../language/edits/operations.ts';
import { addVariable, setInitialValue, variablesOf } from '../../language/edits/variables.ts';
import { declarationsOf } from '../../language/syntax/tree.ts';
import { succeeds, unusedName } from '../canvas/commands.ts';
import type { Command } from '../shell/command.ts';
import { useDocument } from '../store/document.ts';
import { showEvidence, showTab, showTest } from '../store/playback.ts';
import { machinesOf, select, showDiagram } from '../store/selection.ts';

// What can be added to a model, by a button or in the palette.

function newVariable(): void {
  const name = unusedName('variable');
  if (
    !succeeds(
      (file) => addVariable(file, name, { keyword: 'output', type: 'bool' }),
      (file) => setInitialValue(file, name, 'false'),
    )
  ) {
    return;
  }
  select({ kind: 'variable', index: variablesOf(useDocument.getState().shown.entry).length - 1 }, true);
}

function newDeclaration(kind: 'event' | 'operation' | 'goal' | 'property', text: string): void {
  if (!succeeds((file) => addDeclaration(file, kind, text))) return;
  select(
    { kind, index: declarationsOf(useDocument.getState().shown.entry.declarations, kind).length - 1 },
    true,
  );
}

function addGoal(): void {
  const name = unusedName('Goal');
  newDeclaration('goal', `goal ${name}: true`);
  showTest(name);
  showTab('tests');
}

/** With quantities, only invariants are checked. */
function addProperty(): void {
  const name = unusedName('Property');
  const isTimed = useDocument.getState().shown.context.timing === 'real-time';
  newDeclaration('property', isTimed ? `invariant ${name}: true -> true` : `ltl ${name}: G (true -> X true)`);
  showEvidence(name);
  showTab('properties');
}

function addition(label: string, run: () => void): Command {
  return { label, run, isAvailable: () => !useDocument.getState().analysis.smv };
}

export const ADD = {
  goal: addition('Add a goal', addGoal),
  property: addition('Add a property', addProperty),
  variable: addition('Add a variable', newVariable),
  event: addition('Add an event', () => newDeclaration('event', `event ${unusedName('Event')}`)),
  operation: addition('Add an operation', () =>
    newDeclaration('operation', writeOperation(unusedName('Operation'))),
  ),
  machine: addition('Add a machine', () => showDiagram(machinesOf(useDocument.getState().shown).length)),
};
