import { LIMITS } from '../../language/limits.ts';
import { problem } from '../../language/problem.ts';
import { type Diagnostic, type Span, warning } from '../../model/diagnostic.ts';
import { quoted } from '../../model/wording.ts';
import { excerpt } from '../excerpt.ts';
import type { Edge, Graph, Node } from './graph.ts';
import { type Exchange, exchangesIn, separatorOf } from './labels.ts';
import { checkEdgeCount } from './limit.ts';

export interface Transition extends Exchange {
  source: Node;
  target: Node;
  span: Span;
}

export interface MealyMachine {
  states: Node[];
  initial: Node[];
  transitions: Transition[];
  diagnostics: Diagnostic[];
}

const UNSEEN_SHAPES = ['none', 'point', 'plain', 'plaintext'];

export function machineOf(graph: Graph): MealyMachine {
  const markers = startMarkers(graph);
  const states = graph.nodes.filter((node) => !markers.has(node));
  const edges = graph.edges.filter(({ source }) => !markers.has(source));
  if (edges.length === 0) throw problem('dot', graph.span, 'There is no transition to import.');

  const diagnostics: Diagnostic[] = [];
  const transitions = transitionsOf(edges, diagnostics);
  const pointedAt = new Set(graph.edges.flatMap(({ source, target }) => (markers.has(source) ? target : [])));
  const initial = pointedAt.size > 0 ? [...pointedAt] : [unmarkedStart(states, diagnostics)];
  return { states, initial, transitions, diagnostics };
}

function valueOf({ attributes }: Node | Edge, name: string): string {
  return attributes.get(name)?.text.trim().toLowerCase() ?? '';
}

/** The nodes that are only there to hold the arrow to the first state. */
function startMarkers({ nodes, edges }: Graph): Set<Node> {
  const entered = new Set(edges.map(({ target }) => target));
  const labelled = new Set(edges.flatMap((edge) => (valueOf(edge, 'label') === '' ? [] : edge.source)));
  const isUnseen = (node: Node): boolean =>
    UNSEEN_SHAPES.includes(valueOf(node, 'shape')) || valueOf(node, 'style').startsWith('invis');
  const isMarker = (node: Node): boolean =>
    /^__start/i.test(node.name) || (isUnseen(node) && !labelled.has(node));
  return new Set(nodes.filter((node) => !entered.has(node) && isMarker(node)));
}

/** Some learners paint the first state red instead. */
function unmarkedStart(states: readonly Node[], diagnostics: Diagnostic[]): Node {
  const red = states.filter((state) => valueOf(state, 'color') === 'red');
  if (red.length === 1) return red[0];
  const [first] = states;
  const name = excerpt(first.name);
  const message = `No state is marked as the first, so ${quoted(name)} is taken. Mark one with ‘__start0 -> ${name}’.`;
  diagnostics.push(warning('dot', first.span, message));
  return first;
}

function transitionsOf(edges: readonly Edge[], diagnostics: Diagnostic[]): Transition[] {
  const separator = separatorOf(edges.flatMap(({ attributes }) => attributes.get('label') ?? []));
  const transitions: Transition[] = [];
  for (const { source, target, attributes, span } of edges) {
    const label = attributes.get('label');
    const exchanges = label && exchangesIn(label, separator);
    if (exchanges) {
      checkEdgeCount(transitions.length + exchanges.length, span);
      for (const exchange of exchanges) transitions.push({ ...exchange, source, target, span });
    } else if (diagnostics.length < LIMITS.diagnostics) {
      const found = label ? `the label ${quoted(excerpt(label.text))}` : 'no label';
      const message = `This edge has ${found}. An edge of a Mealy machine is labelled ‘input / output’.`;
      diagnostics.push(problem('dot', label?.span ?? span, message).diagnostic!);
    }
  }
  return transitions;
}
