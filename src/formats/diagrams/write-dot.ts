import type { Box, DrawnMachine, Link } from './drawing.ts';
import { indented } from './indented.ts';

/** Graphviz reads backslash escapes and HTML entities in a label. */
function escape(text: string): string {
  return text.replace(/["\\]/g, '\\$&').replace(/&(?=#?\w+;)/g, '&amp;');
}

export function writeDot(machines: readonly DrawnMachine[]): string {
  const states = machines.length > 1 ? machines.flatMap(stateLines) : linesInside(machines[0]);
  const edges = machines.flatMap(({ links }) => links.map(edgeLine));
  const settings = ['compound=true', 'node [shape=box, style=rounded]'];
  return ['digraph {', ...indented([...settings, ...states, ...edges]), '}', ''].join('\n');
}

function linesInside({ id, children }: Box): string[] {
  const start = `__start_${id}`;
  const arrows = children
    .filter(({ isInitial }) => isInitial)
    .map((child) => `${start} -> ${nodeFor(child).id}${listed(clipping('lhead', child))}`);
  return [
    ...(arrows.length > 0 ? [`${start} [shape=point]`] : []),
    ...children.flatMap(stateLines),
    ...arrows,
  ];
}

function stateLines(box: Box): string[] {
  const label = `label="${[box.name, ...box.details].map(escape).join('\\n')}"`;
  if (box.children.length === 0) return [`${box.id} [${label}]`];
  return [`subgraph cluster_${box.id} {`, ...indented([label, 'style=rounded', ...linesInside(box)]), '}'];
}

function edgeLine({ source, target, label }: Link): string {
  const attributes = [
    `label="${label(escape)}"`,
    ...(holds(source, nodeFor(target)) ? [] : clipping('ltail', source)),
    ...(holds(target, nodeFor(source)) ? [] : clipping('lhead', target)),
  ];
  return `${nodeFor(source).id} -> ${nodeFor(target).id}${listed(attributes)}`;
}

/** An edge cannot end at a cluster. It ends at a node inside, and is cut off at the border. */
function nodeFor(box: Box): Box {
  const { children } = box;
  return children.length === 0 ? box : nodeFor(children.find(({ isInitial }) => isInitial) ?? children[0]);
}

function clipping(end: 'lhead' | 'ltail', { id, children }: Box): string[] {
  return children.length > 0 ? [`${end}=cluster_${id}`] : [];
}

function holds(outer: Box, inner: Box): boolean {
  return outer.children.some((child) => child === inner || holds(child, inner));
}

function listed(attributes: readonly string[]): string {
  return attributes.length > 0 ? ` [${attributes.join(', ')}]` : '';
}
