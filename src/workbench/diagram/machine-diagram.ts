import type { Analysis } from '../../language/analyse.ts';
import { sourceOf } from '../../language/edits/text.ts';
import {
  conjunctsOf,
  joinPath,
  type Node,
  type ParsedFile,
  type Transition,
} from '../../language/syntax/tree.ts';
import { machinesOf } from '../store/selection.ts';
import { type Diagram, type DiagramEdge, type DiagramNode, edgeLabelled, nodeLabelled } from './diagram.ts';

const MOST_LINES_PER_CLAUSE = 3;

export function arrowId(transition: number, source: string): string {
  return `${transition} ${source}`;
}

/** Drawn from the syntax, so that a machine with a type error in it is still there. A new machine is empty. */
export function machineDiagram(analysis: Analysis, machine: number): Diagram {
  const item = machinesOf(analysis)[machine];
  if (!item) return { nodes: [], edges: [], direction: 'LR' };
  const { syntax, path } = item;
  const file = analysis.files.find(({ path }) => path === syntax.span.file)!;
  const nodes = new Map<string, DiagramNode>();
  const states = syntax.states.flatMap(({ names, initial }) =>
    names.map(({ text }) => ({ id: text, path: [...path, text], isInitial: initial })),
  );
  states.forEach((state, index) => {
    const selection = { kind: 'state', machine, index } as const;
    if (!nodes.has(state.id)) {
      nodes.set(state.id, { ...state, ...nodeLabelled(state.id), shape: 'state', selection });
    }
  });

  const edges = new Map<string, DiagramEdge>();
  syntax.transitions.forEach((transition, index) => {
    const label = edgeLabelled(linesOf(file, transition));
    const target = transition.target.text;
    transition.sources.forEach(({ text: source }, position) => {
      const id = arrowId(index, source);
      const selection = { kind: 'transition', machine, index, source: position } as const;
      if (nodes.has(source) && nodes.has(target)) edges.set(id, { id, source, target, ...label, selection });
    });
  });
  return { nodes: [...nodes.values()], edges: [...edges.values()], direction: 'TB' };
}

function linesOf(file: ParsedFile, { label, event, guard, assignments, ensures }: Transition): string[] {
  function clause(nodes: readonly Node[], first: string, later: string): string[] {
    const lines = nodes.map(
      (node, i) => `${i === 0 ? first : later}${sourceOf(file, node).replaceAll('`', '')}`,
    );
    return lines.length > MOST_LINES_PER_CLAUSE ? [...lines.slice(0, MOST_LINES_PER_CLAUSE - 1), '…'] : lines;
  }
  const trigger = event ? joinPath(event).text : 'tick';
  return [
    label ? `${joinPath(label).text}: ${trigger}` : trigger,
    ...clause(guard ? conjunctsOf(guard) : [], 'when ', 'and '),
    ...clause([...assignments, ...ensures], '', ''),
  ];
}
