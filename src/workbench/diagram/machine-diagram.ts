import type { Analysis } from '../../language/analyse.ts';
import { triggerOf } from '../../language/edits/priorities.ts';
import { type DeclaredState, declaredStates, type MachineSyntax } from '../../language/edits/state-tree.ts';
import type { ParsedFile } from '../../language/syntax/tree.ts';
import type { Model } from '../../model/model.ts';
import { type MachineItem, machinesOf } from '../store/selection.ts';
import {
  type Diagram,
  type DiagramEdge,
  type DiagramNode,
  edgeLabelled,
  headingLabelled,
  nodeLabelled,
  withDetails,
} from './diagram.ts';
import { clauseLines, transitionLines } from './transition-label.ts';

export function arrowId(transition: number, source: string): string {
  return `${transition} ${source}`;
}

/** Drawn from the syntax, so that a machine with a type error in it is still there. A new machine is empty. */
export function machineDiagram(analysis: Analysis, machine: number): Diagram {
  const item = machinesOf(analysis)[machine];
  if (!item) return { nodes: [], edges: [], direction: 'LR' };
  const file = analysis.files.find(({ path }) => path === item.syntax.span.file)!;
  return chartOf(file, item, machine, analysis.context.timing);
}

export function chartOf(
  file: ParsedFile,
  { syntax, path }: MachineItem,
  machine: number,
  timing: Model['timing'],
): Diagram {
  const nodes = new Map<string, DiagramNode>();
  declaredStates(syntax).forEach((state, index) => {
    const id = state.name.text;
    const selection = { kind: 'state', machine, index } as const;
    if (!nodes.has(id)) nodes.set(id, { ...lookOf(file, state), id, path: [...path, id], selection });
  });
  const parents = new Set([...nodes.values()].map(({ parent }) => parent));
  for (const node of nodes.values()) node.group = parents.has(node.id) ? 'open' : undefined;

  const isClocked = timing === 'clocked';
  const priorities = prioritiesIn(syntax);
  const edges = new Map<string, DiagramEdge>();
  syntax.transitions.forEach((transition, index) => {
    const lines = transitionLines(file, transition, isClocked);
    const target = transition.target.text;
    transition.sources.forEach(({ text: source }, position) => {
      const id = arrowId(index, source);
      const label = edgeLabelled(lines, false, priorities.get(id));
      const selection = { kind: 'transition', machine, index, source: position } as const;
      if (nodes.has(source) && nodes.has(target)) edges.set(id, { id, source, target, ...label, selection });
    });
  });
  return { nodes: [...nodes.values()], edges: [...edges.values()], direction: 'TB' };
}

function lookOf(file: ParsedFile, { name, list, parent }: DeclaredState): Omit<DiagramNode, 'id' | 'path'> {
  const { states = [], entry = [], exit = [], history } = list.body ?? {};
  const hasHistory = history !== undefined;
  const label = states.length > 0 ? headingLabelled(name.text, hasHistory) : nodeLabelled(name.text);
  const actions = [...clauseLines(file, entry, 'entry '), ...clauseLines(file, exit, 'exit ')];
  return { ...withDetails(label, actions), shape: 'state', parent, isInitial: list.initial, hasHistory };
}

/** By the ids of the arrows. Those from one state on one event compete, and count from 1 in the order of the text. */
function prioritiesIn(machine: MachineSyntax): Map<string, number> {
  const contests = new Map<string, string[]>();
  (machine.isOrdered ? machine.transitions : []).forEach((transition, index) => {
    for (const source of new Set(transition.sources.map(({ text }) => text))) {
      const key = `${source}\n${triggerOf(transition)}`;
      contests.set(key, [...(contests.get(key) ?? []), arrowId(index, source)]);
    }
  });
  const contested = [...contests.values()].filter((rivals) => rivals.length > 1);
  return new Map(contested.flatMap((rivals) => rivals.map((id, i) => [id, i + 1])));
}
