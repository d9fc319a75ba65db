import { parseXml } from '@rgrove/parse-xml';
import { problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { childOf, childrenOf, type Element as Xml, numberIn, readXml } from '../xmile/xml.ts';
import { type Label, readLabel } from './label.ts';
import { cited, type Element, type Model, oneLine, type Point, stemOf, type Warn } from './models.ts';

/** A yEd file holds one model. */
export function readGraphml(source: SourceFile, warn: Warn): Model[] {
  const root = readXml(source);
  if (root.tag !== 'graphml') {
    throw problem('graphwalker', root.span, `This is not GraphML: it begins with ${cited(root.tag)}.`);
  }
  const descriptionKeys = childrenOf(root, 'key')
    .filter(({ attributes }) => attributes['attr.name']?.toLowerCase() === 'description')
    .map(({ attributes }) => attributes.id);

  function elementOf(xml: Xml, kind: 'node' | 'edge'): Element & Label {
    const labels = childrenOf(drawingOf(xml), kind === 'node' ? 'NodeLabel' : 'EdgeLabel');
    const text = labels.map((label) => textOf(source, label)).join('\n');
    const span = (labels.at(0) ?? xml).span;
    const description = childrenOf(xml, 'data').find((data) => descriptionKeys.includes(data.attributes.key));
    return {
      ...readLabel({ text, span }, kind, warn),
      id: xml.attributes.id ?? '',
      description: oneLine(description?.text ?? ''),
      span,
    };
  }

  const graphs = graphsIn(root);
  const nodes = graphs
    .flatMap((graph) => childrenOf(graph, 'node'))
    .filter((node) => isVertex(node, warn))
    .map((node) => ({ ...elementOf(node, 'node'), position: centreOf(node) }));
  const startIds = new Set(nodes.filter(({ name }) => name.toLowerCase() === 'start').map(({ id }) => id));
  const edges = graphs
    .flatMap((graph) => childrenOf(graph, 'edge'))
    .map((edge) => {
      const { source: sourceId = '', target: targetId = '' } = edge.attributes;
      return { ...elementOf(edge, 'edge'), sourceId, targetId };
    })
    .map((edge, i) => ({ ...edge, id: edge.id || `edge ${i + 1}` }));
  for (const { span } of graphs.flatMap((graph) => childrenOf(graph, 'hyperedge'))) {
    warn(span, 'A hyperedge has no meaning in a model, and is left out.');
  }
  return [
    {
      name: stemOf(source.path),
      startId: edges.findLast(({ sourceId }) => startIds.has(sourceId))?.id ?? '',
      // The INIT of a vertex belongs to its model, and so runs once.
      actions: nodes.flatMap(({ actions }) => actions),
      requirements: [],
      vertices: nodes.filter(({ id }) => !startIds.has(id)).map((node) => ({ ...node, actions: [] })),
      edges: edges.map((edge) => (startIds.has(edge.sourceId) ? { ...edge, sourceId: '' } : edge)),
      span: root.span,
    },
  ];
}

/** With those inside groups. */
function graphsIn(parent: Xml): Xml[] {
  return childrenOf(parent, 'graph').flatMap((graph) => [
    graph,
    ...childrenOf(graph, 'node').flatMap(graphsIn),
  ]);
}

/** The element in which yEd keeps the shape and the labels, such as `ShapeNode` or `PolyLineEdge`. */
function drawingOf(xml: Xml): Xml | undefined {
  return childrenOf(xml, 'data')
    .flatMap(({ children }) => children)
    .find(({ tag }) => /(Node|Edge)$/.test(tag));
}

function isVertex(node: Xml, warn: Warn): boolean {
  if (childOf(node, 'graph')) return false;
  const drawing = drawingOf(node);
  if (!drawing) {
    const message =
      'This node has no shape or label from yEd. Save the file with the desktop edition of yEd.';
    throw problem('graphwalker', node.span, message);
  }
  if (drawing.tag !== 'UMLNoteNode') return true;
  warn(node.span, 'A note is no vertex, and is left out.');
  return false;
}

/** A label has its settings inside it, beside its text, and `readXml` keeps no text there. */
function textOf(source: SourceFile, { text, children, span }: Xml): string {
  return children.length === 0 ? text : parseXml(source.text.slice(span.start, span.end)).root!.text;
}

function centreOf(node: Xml): Point | undefined {
  const { x, y, width = '0', height = '0' } = childOf(drawingOf(node), 'Geometry')?.attributes ?? {};
  const centre = { x: numberIn(x) + numberIn(width) / 2, y: numberIn(y) + numberIn(height) / 2 };
  return Number.isNaN(centre.x + centre.y) ? undefined : centre;
}
