import { copyDeclared, copyStates } from '../../language/edits/fragments/copy.ts';
import { keyOf, type Place, positionsIn } from '../../language/edits/positions.ts';
import { withInnerStates } from '../../language/edits/state-tree.ts';
import { logicGraphOf } from '../../language/logic/read-graph.ts';
import type { Node } from '../../language/syntax/tree.ts';
import type { Sheet } from '../diagram/folding.ts';
import { useDocument } from '../store/document.ts';
import { resolve, selectedNow } from '../store/selection.ts';
import { importedChosen, namesChosen, statesChosen } from './chosen.ts';
import { placesOn } from './commands.ts';

/** The selection as the text of a model. It is empty if nothing of it can stand alone, as an input of a gate cannot. */
export function copyOfSelection(sheet: Sheet): string {
  const { shown } = useDocument.getState();
  const selections = selectedNow();
  const chosen = statesChosen(shown, selections);
  if (chosen) {
    const { machine, states, arrows } = chosen;
    const copied = withInnerStates(machine.syntax, states);
    const places = placesOn(sheet).flatMap(([path, point]): Place[] =>
      copied.has(path.at(-1)!) ? [[path.slice(-2), point]] : [],
    );
    return copyStates(shown, machine, states, arrows, places);
  }

  const names = namesChosen(shown, selections);
  const rules = selections.flatMap((each) =>
    each.kind === 'logic' ? logicGraphOf(shown.entry).rules.filter(({ id }) => id === each.id) : [],
  );
  const relations = selections.flatMap((each): Node[] => {
    const selected = resolve(shown, each);
    return selected?.kind === 'relation' ? [selected] : [];
  });
  const imported = importedChosen(shown, selections);
  const owners = new Set([...names, ...imported].map(({ text }) => text));
  const written = [...positionsIn(shown.entry).values()].map((position): Place => [
    position.path.map(({ text }) => text),
    position,
  ]);
  const places = new Map([...written, ...placesOn(sheet)].map((place) => [keyOf(place[0]), place]));
  const placed = [...places.values()].filter(([[owner]]) => owners.has(owner));
  const conditions = [...relations, ...rules.map(({ expression }) => expression)];
  // With nothing to come along with, what is imported is copied for its own sake.
  return names.length + conditions.length > 0
    ? copyDeclared(shown, names, conditions, placed, imported)
    : copyDeclared(shown, imported, [], placed);
}
