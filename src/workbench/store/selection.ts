import { create } from 'zustand';
import type { Analysis } from '../../language/analyse.ts';
import { itemsOf } from '../../language/checker/context.ts';
import type { Scope } from '../../language/checker/scope.ts';
import { type MachineSyntax, statesOf } from '../../language/edits/machines.ts';
import type { OperationSyntax } from '../../language/edits/operations.ts';
import type { NodePath } from '../../language/edits/positions.ts';
import { type ConstraintSyntax, constraintsOf } from '../../language/edits/relations.ts';
import { declaredStates } from '../../language/edits/state-tree.ts';
import { contains } from '../../language/edits/text.ts';
import { variablesOf, type VariableSyntax } from '../../language/edits/variables.ts';
import { spanInGraph } from '../../language/logic/read-graph.ts';
import { writeName } from '../../language/syntax/lexer.ts';
import {
  type DeclarationOf,
  declarationsOf,
  type Name,
  type Transition,
} from '../../language/syntax/tree.ts';
import type { Span } from '../../model/diagnostic.ts';
import { useDocument } from './document.ts';
import { meaningOf } from './meaning.ts';

/** Things are selected by their positions among their kind, which a rename does not change. */
export type Selection =
  | { kind: 'state'; machine: number; index: number }
  | { kind: 'transition'; machine: number; index: number; source: number }
  | {
      kind: 'variable' | 'event' | 'operation' | 'goal' | 'property' | 'relation' | 'refinement';
      index: number;
    }
  // In a Boolean graph: whatever is no variable, by its id.
  | { kind: 'logic'; id: string }
  // In an SMV file: a variable, an instance or an array.
  | { kind: 'signal'; name: string }
  // Any other node, such as a machine or a variable of a part.
  | { kind: 'node'; id: string; path: NodePath };

/** The position of a machine, which for a new one is the number of machines. */
export type Tab = number | 'overview' | 'gates';

interface SelectionState {
  /** If just one thing is selected. */
  selection?: Selection;
  /** All that is selected, in the order in which it was. */
  selected: readonly Selection[];
  /** Until one is chosen, the most telling tab is shown. */
  tab?: Tab | 'abstract';
  /** The selection is new, and its name is the first thing to type. */
  isNaming: boolean;
  /** A place that the text should scroll to. */
  revealed?: { span: Span; opensText: boolean };
}

const NOTHING: SelectionState = { selected: [], isNaming: false };

export const useSelection = create<SelectionState>(() => NOTHING);

useDocument.subscribe((now, before) => {
  if (now.opening !== before.opening) return useSelection.setState(NOTHING, true);
  // After an undo or a redo, the positions of several things would stand for others.
  const hasTravelled = now.future !== before.future && (now.future.length > 0 || before.future.length > 0);
  if (hasTravelled && selectedNow().length > 1 && meaningOf(now.shown) !== meaningOf(before.shown)) {
    select(undefined);
  }
});

function keyOf(selection?: Selection): string {
  const { kind, machine, index, source, id, name } = (selection ?? {}) as Record<string, string | number>;
  return `${kind} ${machine} ${index} ${source} ${id ?? name}`;
}

export function isSameSelection(a?: Selection, b?: Selection): boolean {
  return a !== undefined && a.kind === b?.kind && keyOf(a) === keyOf(b);
}

export type IsSelected = (selection?: Selection) => boolean;

export function isSelectedBy(selected: readonly Selection[]): IsSelected {
  const keys = new Set(selected.map(keyOf));
  return (selection) => keys.size > 0 && keys.has(keyOf(selection));
}

export function selectedNow(): readonly Selection[] {
  return useSelection.getState().selected;
}

export function useSelected(): readonly Selection[] {
  return useSelection((state) => state.selected);
}

export interface MachineItem {
  name: string;
  syntax: MachineSyntax;
  scope: Scope;
  /** The names of its parts, then its own. */
  path: string[];
  /** False for a machine in an imported file. */
  isEditable: boolean;
}

export function machinesOf({ context, entry }: Analysis): MachineItem[] {
  return itemsOf(context, 'machine').map(({ syntax, scope }) => ({
    name: scope.prefix + syntax.name.text,
    syntax,
    scope,
    path: [...scope.prefix.split('.').slice(0, -1), syntax.name.text],
    isEditable: syntax.span.file === entry.path,
  }));
}

export type Selected = { span: Span } & (
  | { kind: 'state'; machine: MachineItem; name: Name }
  | { kind: 'transition'; machine: MachineItem; transition: Transition; source: Name }
  | { kind: 'variable'; variable: VariableSyntax }
  | { kind: 'event'; event: DeclarationOf<'event'> }
  | { kind: 'operation'; operation: OperationSyntax }
  | { kind: 'relation'; relation: ConstraintSyntax }
  | { kind: 'goal'; goal: DeclarationOf<'goal'> }
  | { kind: 'property'; property: DeclarationOf<'property'> }
);

export function resolve(analysis: Analysis, selection?: Selection): Selected | undefined {
  const { entry } = analysis;
  const machine = selection && 'machine' in selection ? machinesOf(analysis)[selection.machine] : undefined;
  switch (selection?.kind) {
    case 'state': {
      const name = machine && statesOf(machine.syntax)[selection.index];
      return name && { kind: 'state', machine, name, span: name.span };
    }
    case 'transition': {
      const transition = machine?.syntax.transitions[selection.index];
      const source = transition?.sources[selection.source];
      return source && { kind: 'transition', machine: machine!, transition, source, span: transition.span };
    }
    case 'variable': {
      const variable = variablesOf(entry).at(selection.index);
      return variable && { kind: 'variable', variable, span: variable.declaration.span };
    }
    case 'event': {
      const event = declarationsOf(entry.declarations, 'event').at(selection.index);
      return event && { kind: 'event', event, span: event.span };
    }
    case 'operation': {
      const operation = declarationsOf(entry.declarations, 'operation').at(selection.index);
      return operation && { kind: 'operation', operation, span: operation.span };
    }
    case 'goal': {
      const goal = declarationsOf(entry.declarations, 'goal').at(selection.index);
      return goal && { kind: 'goal', goal, span: goal.span };
    }
    case 'property': {
      const property = declarationsOf(entry.declarations, 'property').at(selection.index);
      return property && { kind: 'property', property, span: property.span };
    }
    case 'relation': {
      const relation = constraintsOf(entry).at(selection.index);
      return relation && { kind: 'relation', relation, span: relation.declaration.span };
    }
    default:
      return undefined;
  }
}

export function spanOf(analysis: Analysis, selection?: Selection): Span | undefined {
  if (selection?.kind === 'logic') return spanInGraph(analysis.entry, selection.id);
  if (selection?.kind !== 'signal') return resolve(analysis, selection)?.span;
  return analysis.model?.variables.find(({ name }) => name === selection.name)?.span;
}

/** The id that the selection has in a Boolean graph. */
export function logicIdOf(analysis: Analysis, selection?: Selection): string | undefined {
  if (selection?.kind === 'logic') return selection.id;
  const selected = resolve(analysis, selection);
  return selected?.kind === 'variable' ? writeName(selected.variable.name.text) : undefined;
}

function selectionAt(analysis: Analysis, offset: number): Selection | undefined {
  const { entry } = analysis;
  const isThere = ({ span }: { span: Span }): boolean => span.file === entry.path && contains(span, offset);
  const machines = machinesOf(analysis);
  const { tab } = useSelection.getState();
  // The parts of one component share their text, and the one in view is meant.
  const machine =
    typeof tab === 'number' && machines[tab] && isThere(machines[tab].syntax)
      ? tab
      : machines.findIndex(({ syntax }) => isThere(syntax));
  const states = machine < 0 ? [] : declaredStates(machines[machine].syntax);
  const variables = variablesOf(entry);
  const named = variables.findIndex(({ name }) => isThere(name));
  const candidates: (Selection & { index: number })[] = [
    { kind: 'state', machine, index: states.findIndex(({ name }) => isThere(name)) },
    {
      kind: 'transition',
      machine,
      index: machines[machine]?.syntax.transitions.findIndex(isThere) ?? -1,
      source: 0,
    },
    { kind: 'state', machine, index: states.findLastIndex(({ list }) => list.body && isThere(list)) },
    {
      kind: 'variable',
      index: named >= 0 ? named : variables.findIndex(({ declaration }) => isThere(declaration)),
    },
    { kind: 'event', index: declarationsOf(entry.declarations, 'event').findIndex(isThere) },
    { kind: 'operation', index: declarationsOf(entry.declarations, 'operation').findIndex(isThere) },
    { kind: 'goal', index: declarationsOf(entry.declarations, 'goal').findIndex(isThere) },
    { kind: 'property', index: declarationsOf(entry.declarations, 'property').findIndex(isThere) },
    { kind: 'relation', index: constraintsOf(entry).findIndex(({ declaration }) => isThere(declaration)) },
    { kind: 'refinement', index: declarationsOf(entry.declarations, 'refine').some(isThere) ? 0 : -1 },
  ];
  return candidates.find(({ index }) => index >= 0);
}

function setSelection(selection: Selection | undefined, isNaming: boolean): void {
  useSelection.setState(({ tab }) => ({
    selection,
    selected: selection ? [selection] : NOTHING.selected,
    isNaming,
    tab: selection && 'machine' in selection ? selection.machine : tab,
  }));
}

/** From the canvas or the inspector. The text follows. */
export function select(selection: Selection | undefined, isNaming = false): void {
  setSelection(selection, isNaming);
  const span = spanOf(useDocument.getState().shown, selection);
  if (span) useSelection.setState({ revealed: { span, opensText: false } });
}

/** They are all on one canvas. */
export function selectSeveral(selected: readonly Selection[]): void {
  if (selected.length < 2) return select(selected.at(0));
  setSelection(selected[0], false);
  useSelection.setState({ selection: undefined, selected });
}

export function toggleSelected(selection: Selection): void {
  // What was selected in the text or in the inspector may be on another canvas.
  const others = selectedNow().filter(
    (each) => 'machine' in each === 'machine' in selection && !isFormOnly(each),
  );
  const rest = others.filter((each) => !isSameSelection(each, selection));
  selectSeveral(rest.length < others.length ? rest : [...others, selection]);
}

function isFormOnly({ kind }: Selection): boolean {
  return kind === 'goal' || kind === 'property' || kind === 'refinement';
}

export function showDiagram(tab: SelectionState['tab']): void {
  useSelection.setState({ tab, selection: undefined, selected: NOTHING.selected });
}

export function showRefinement(): void {
  select({ kind: 'refinement', index: 0 });
}

/** From the text. The canvas and the inspector follow. */
export function selectAt(offset: number): void {
  const { shown, text } = useDocument.getState();
  if (shown.entry.text !== text) return;
  const signal = shown.smv?.signals.find(({ ids }) => contains(shown.model!.variables[ids[0]].span, offset));
  setSelection(signal ? { kind: 'signal', name: signal.name } : selectionAt(shown, offset), false);
}

/** From a link in a result or a problem. Everything follows. */
export function reveal(span: Span): void {
  if (span.file === useDocument.getState().path) selectAt(span.start);
  useSelection.setState({ revealed: { span, opensText: true } });
}
