import type { Analysis } from '../../language/analyse.ts';
import { itemsOf } from '../../language/checker/context.ts';
import type { Arrow } from '../../language/edits/transitions.ts';
import { logicGraphOf } from '../../language/logic/read-graph.ts';
import type { Name } from '../../language/syntax/tree.ts';
import { wholeOf } from '../../model/queries.ts';
import { callNodeId, variableNodeId } from '../diagram/overview-diagram.ts';
import { type MachineItem, resolve, type Selection } from '../store/selection.ts';

// What a selection stands for in the text.

export interface ChosenStates {
  machine: MachineItem;
  states: string[];
  arrows: Arrow[];
}

export function statesChosen(analysis: Analysis, selections: readonly Selection[]): ChosenStates | undefined {
  const all = selections.flatMap((each) => resolve(analysis, each) ?? []).filter((each) => 'machine' in each);
  if (all.length === 0) return undefined;
  return {
    machine: all[0].machine,
    states: all.flatMap((each) => (each.kind === 'state' ? each.name.text : [])),
    arrows: all.flatMap((each) =>
      each.kind === 'transition' ? { transition: each.transition, source: each.source.text } : [],
    ),
  };
}

/** Of variables, calls, gates and whole machines. A part is chosen with all of its variables. */
export function namesChosen(analysis: Analysis, selections: readonly Selection[]): Name[] {
  const { context, entry } = analysis;
  const paths = new Set(selections.flatMap((each) => (each.kind === 'node' ? each.path.join('.') : [])));
  const isWhole = (part: string): boolean => {
    const members = context.variables.filter(
      ({ name, role, result }) => name.startsWith(`${part}.`) && role !== 'bookkeeping' && !result,
    );
    return members.length > 0 && members.every((member) => paths.has(wholeOf(member)));
  };
  const wholes = [
    ...itemsOf(context, 'machine').filter(({ syntax }) => paths.has(syntax.name.text)),
    ...itemsOf(context, 'part').filter(({ syntax }) => isWhole(syntax.name.text)),
  ];
  const named = selections.flatMap((selection) => {
    if (selection.kind === 'logic') {
      return logicGraphOf(entry).nodes.get(selection.id)?.definition?.name ?? [];
    }
    const selected = resolve(analysis, selection);
    if (selected?.kind === 'variable') return selected.variable.name;
    if (selected?.kind === 'event') return selected.event.name;
    return selected?.kind === 'operation' ? selected.operation.name : [];
  });
  return [...named, ...wholes.flatMap(({ syntax, scope }) => (scope === context.root ? syntax.name : []))];
}

/** The variables and calls of other files, whose nodes have no form. */
export function importedChosen({ files }: Analysis, selections: readonly Selection[]): Name[] {
  const ids = new Set(selections.flatMap((each) => (each.kind === 'node' ? each.id : [])));
  return files
    .slice(1)
    .flatMap(({ declarations }) => declarations)
    .flatMap((each) => {
      if (each.kind === 'variables') return each.names.filter(({ text }) => ids.has(variableNodeId(text)));
      const isCall = each.kind === 'event' || each.kind === 'operation';
      return isCall && ids.has(callNodeId(each.name.text)) ? each.name : [];
    });
}
