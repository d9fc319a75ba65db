import { modelOf } from '../../../language/testing/models.ts';
import { convertGraphWalker } from '../convert.ts';

export function edge(sourceVertexId, targetVertexId, name, rest = {}) {
  return { sourceVertexId, targetVertexId, name, ...rest };
}

/** A vertex may be given by its name alone. Edges get the ids e0, e1 and so on. */
export function model(listed, edges, rest = {}) {
  const vertices = listed.map((vertex) =>
    typeof vertex === 'string' ? { id: vertex, name: vertex } : vertex,
  );
  const numbered = edges.map((each, i) => ({ id: `e${i}`, ...each }));
  return { name: 'M', startElementId: vertices[0]?.id, vertices, edges: numbered, ...rest };
}

/** One vertex, with a loop for each name, guard and action. */
export function loops(actions, ...edges) {
  const loop = ([name, guard, action]) => edge('v', 'v', name, { guard, actions: [action] });
  return model(['v'], edges.map(loop), { actions });
}

export function convertJson(...models) {
  return convertGraphWalker([{ path: 'm.json', text: JSON.stringify({ models }) }]);
}

/** Throws unless the text passes the checker. */
export function textOf(...models) {
  const { text, diagnostics } = convertJson(...models);
  if (!text) throw new Error(diagnostics[0].message);
  modelOf(text);
  return text;
}

/** A yEd file. An edge is the positions of its ends among the nodes, and its label. */
export function drawing(nodes, edges) {
  const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const node = (label, i) => `<node id="n${i}"><data key="d0"><y:ShapeNode>
    <y:Geometry x="${200 * i}" y="0" width="80" height="30"/>
    <y:NodeLabel>${escaped(label)}<y:LabelModel/></y:NodeLabel></y:ShapeNode></data></node>`;
  const arrow = ([from, to, label], i) => `<edge id="e${i}" source="n${from}" target="n${to}"><data key="d1">
    <y:PolyLineEdge><y:EdgeLabel>${escaped(label)}</y:EdgeLabel></y:PolyLineEdge></data></edge>`;
  return `<graphml xmlns:y="http://www.yworks.com/xml/graphml"><graph edgedefault="directed">
  ${[...nodes.map(node), ...edges.map(arrow)].join('\n')}
</graph></graphml>`;
}
