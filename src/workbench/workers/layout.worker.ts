import { Graph, layout } from '@dagrejs/dagre';
import { expose } from 'comlink';
import type { Point } from '../../language/edits/positions.ts';
import type { Diagram } from '../diagram/diagram.ts';
import { extentOf } from '../diagram/geometry.ts';

const LOOP_ROOM = 44;

const DENSE_GAPS = { nodesep: 26, ranksep: 56, edgesep: 14 };

interface Layout {
  centres: Map<string, Point>;
  extent: number;
}

/** The centre of each node. */
function layOut(diagram: Diagram): Map<string, Point> {
  const directions = diagram.direction ? [diagram.direction] : (['LR', 'TB'] as const);
  return directions.map((direction) => layOutAlong(direction, diagram)).sort((a, b) => a.extent - b.extent)[0]
    .centres;
}

function layOutAlong(direction: 'LR' | 'TB', { nodes, edges, isDense }: Diagram): Layout {
  const graph = new Graph({ multigraph: true });
  const gaps = { nodesep: 36, ranksep: direction === 'LR' ? 90 : 70, edgesep: 30 };
  graph.setGraph({ rankdir: direction, ...(isDense ? DENSE_GAPS : gaps) });
  // Positions in the list stand for the names, which may be any text.
  const keys = new Map(nodes.map(({ id }, i) => [id, `n${i}`]));
  for (const { id, width, height } of nodes) {
    const loops = edges.filter(({ source, target }) => source === id && target === id).slice(0, 2);
    const room = loops.reduce((sum, loop) => sum + loop.height + LOOP_ROOM, 0);
    graph.setNode(keys.get(id)!, {
      width: Math.max(width, ...loops.map((loop) => loop.width)),
      height: height + room,
    });
  }
  const ranks = new Map(nodes.map(({ id, rank = 0 }) => [id, rank]));
  edges.forEach(({ source, target, width, height, stroke }, i) => {
    if (source !== target && stroke !== 'dashed') {
      const minlen = Math.max(1, ranks.get(target)! - ranks.get(source)!);
      graph.setEdge(keys.get(source)!, keys.get(target)!, { width, height, minlen, labelpos: 'c' }, `e${i}`);
    }
  });
  layout(graph);
  const centres = new Map(
    [...keys].map(([id, key]) => [
      id,
      { x: Math.round(graph.node(key).x), y: Math.round(graph.node(key).y) },
    ]),
  );
  const { width = 0, height = 0 } = graph.graph();
  return { centres, extent: extentOf({ width, height }) };
}

const api = { layOut };

export type LayoutApi = typeof api;

expose(api);
