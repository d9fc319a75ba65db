import type { Analysis } from '../../language/analyse.ts';
import { keepOnly, namesIn, Pieces } from '../../language/edits/fragments/pieces.ts';
import { removeFromGraph } from '../../language/edits/logic-removal.ts';
import { removeStates } from '../../language/edits/machines.ts';
import {
  forgetPositions,
  keyOf,
  type Place,
  placeNodes,
  positionsIn,
} from '../../language/edits/positions.ts';
import { forgetStart } from '../../language/edits/quantities.ts';
import { constraintsOf, removeConstraint } from '../../language/edits/relations.ts';
import { declaredStates, familyOf, withInnerStates } from '../../language/edits/state-tree.ts';
import { type EditStep, removeStatement, type TextEdit } from '../../language/edits/text.ts';
import { removeVariable, variablesOf } from '../../language/edits/variables.ts';
import type { Name, Node, ParsedFile } from '../../language/syntax/tree.ts';
import { isDrawnAsGates } from '../diagram/logic-diagram.ts';
import { logicIdOf, resolve, type Selection, spanOf } from '../store/selection.ts';
import { type ChosenStates, namesChosen } from './chosen.ts';

// The edits that delete a selection.

export function removalOfStates({ machine: { syntax, path }, states, arrows }: ChosenStates): EditStep[] {
  const gone = withInnerStates(syntax, states);
  const parents = declaredStates(syntax).flatMap(({ name, parent }) =>
    gone.has(name.text) && parent !== undefined && !gone.has(parent) ? parent : [],
  );
  // A group that is left empty is a plain state again, in the place of what it held.
  const handOnPositions: EditStep = (file) => {
    const known = positionsIn(file);
    const places = [...new Set(parents)].flatMap((parent): Place[] => {
      const inner = familyOf(syntax, parent).slice(1);
      const position = inner.every((each) => gone.has(each)) && known.get(keyOf([...path, inner.at(-1)!]));
      return position ? [[[...path, parent], position]] : [];
    });
    return placeNodes(file, places);
  };
  const paths = [...gone].map((state) => [...path, state]);
  return [
    (file) => removeStates(file, syntax, states, arrows),
    handOnPositions,
    (file) => forgetPositions(file, paths),
  ];
}

/** Of anything but states and their arrows. */
export function removalOf(analysis: Analysis, selections: readonly Selection[]): EditStep[] {
  const inGraph = isDrawnAsGates(analysis) ? selections.filter((each) => logicIdOf(analysis, each)) : [];
  return inGraph.length > 0 ? removalFromGraph(analysis, inGraph) : removalOfDeclared(analysis, selections);
}

/** What has no name is known by its turn in the text, so the last goes first, and what has a name after them all. */
function removalFromGraph(analysis: Analysis, selections: readonly Selection[]): EditStep[] {
  const startOf = (selection: Selection): number =>
    namesChosen(analysis, [selection]).length > 0 ? -1 : (spanOf(analysis, selection)?.start ?? 0);
  return selections
    .map((selection) => ({ id: logicIdOf(analysis, selection)!, start: startOf(selection) }))
    .sort((a, b) => b.start - a.start)
    .map(({ id }): EditStep => {
      return (file) => removeFromGraph(file, id);
    });
}

function removalOfDeclared(analysis: Analysis, selections: readonly Selection[]): EditStep[] {
  const { entry, context } = analysis;
  const names = new Set(namesChosen(analysis, selections).filter(({ span }) => span.file === entry.path));
  const selected = selections.flatMap((each) => resolve(analysis, each) ?? []);
  const statements = [
    ...selected.filter(({ kind }) => kind === 'goal' || kind === 'property'),
    ...entry.declarations.filter((each) => each.kind !== 'variables' && names.has(namesIn(each)[0])),
  ];
  const relations = selected.flatMap((each) => (each.kind === 'relation' ? each.relation.declaration : []));
  if (names.size + statements.length + relations.length === 0) return [];

  const variables = variablesOf(entry).flatMap(({ name }) => (names.has(name) ? name : []));
  const quantities = variables.filter(({ text }) =>
    context.variables.some(({ name, type }) => name === text && type.kind === 'quantity'),
  );
  const owners = new Set([...names].map(({ text }) => text));
  const paths = [...positionsIn(entry).values()]
    .map(({ path }) => path.map(({ text }) => text))
    .filter(([owner]) => owners.has(owner));
  return [
    (file) => [
      ...statements.map((each) => removeStatement(file, each)),
      ...removeRelations(analysis, relations, names, quantities),
    ],
    ...quantities.map(
      ({ text }): EditStep =>
        (file) =>
          forgetStart(file, text),
    ),
    (file) => forgetPositions(file, paths),
    ...variables.map(
      ({ text }): EditStep =>
        (file) =>
          removeNamed(file, text),
    ),
  ];
}

function removeNamed(file: ParsedFile, variable: string): TextEdit {
  return removeVariable(
    file,
    variablesOf(file).find(({ name }) => name.text === variable)!,
  );
}

/** Those that are chosen, those among the names, and all of a quantity, which takes them as a state takes its transitions. */
function removeRelations(
  analysis: Analysis,
  chosen: readonly Node[],
  names: ReadonlySet<Name>,
  quantities: readonly Name[],
): TextEdit[] {
  const { entry } = analysis;
  const pieces = new Pieces(analysis);
  const usesQuantity = (node: Node): boolean =>
    pieces.usedIn([node]).some((name) => quantities.includes(name));
  const constraints = constraintsOf(entry).filter(
    ({ declaration }) => chosen.includes(declaration) || usesQuantity(declaration),
  );
  const gone = new Set([
    ...pieces.relationsOf(names),
    ...pieces.relationsIn(constraints.map((each) => each.declaration)),
  ]);
  const nodes = new Set([...gone].map(({ node }) => node));
  const declarations = new Set([...gone].map(({ declaration }) => declaration));
  return [
    ...entry.declarations
      .filter((each) => declarations.has(each))
      .flatMap((each) => keepOnly(entry, each, (piece) => !nodes.has(piece)) ?? removeStatement(entry, each)),
    ...constraints.flatMap((each) => (each.component ? removeConstraint(entry, each) : [])),
  ];
}
