import type { Point } from '../../language/edits/positions.ts';
import { layoutWorker } from '../workers/workers.ts';
import type { Diagram, DiagramEdge, DiagramNode } from './diagram.ts';
import { extentOf } from './geometry.ts';
import { gridLayout } from './grid-layout.ts';
import { INITIAL_MARK_LENGTH, Nesting, type Positions } from './nesting.ts';
import { draw } from './routing.ts';

type Direction = NonNullable<Diagram['direction']>;

/** The layout of a machine this large would take minutes, so it is put on a grid. */
const MOST_EDGES_TO_LAY_OUT = 400;

/** The direction at each depth of nesting, over and over. */
const SCHEMES: Direction[][] = [['TB', 'LR'], ['LR', 'TB'], ['TB'], ['LR']];
const MOST_EDGES_TO_COMPARE_SCHEMES = 60;

/** So much clutter is as bad as a drawing that is one pixel taller. */
const CLUTTER_PER_PIXEL = 6;

export async function automaticLayout(diagram: Diagram): Promise<Positions> {
  const nesting = new Nesting(diagram);
  if (!nesting.hasGroups) return flatLayout(diagram);
  const schemes = diagram.edges.length > MOST_EDGES_TO_COMPARE_SCHEMES ? SCHEMES.slice(0, 1) : SCHEMES;
  const chart = { nesting, edges: nesting.byHolder(diagram.edges), edgesInAll: diagram.edges.length };
  const layouts = await Promise.all(schemes.map((scheme) => layOutInside(undefined, chart, scheme)));
  if (layouts.length === 1) return layouts[0];
  const costs = layouts.map((positions) => {
    const { bounds, clutter } = draw(diagram, positions);
    return extentOf(bounds) + clutter / CLUTTER_PER_PIXEL;
  });
  return layouts[costs.indexOf(Math.min(...costs))];
}

async function flatLayout(diagram: Diagram): Promise<Positions> {
  const onGrid = (): Positions => gridLayout(diagram);
  if (diagram.edges.length > MOST_EDGES_TO_LAY_OUT) return onGrid();
  return layoutWorker.run((api) => api.layOut(diagram)).catch(onGrid);
}

interface Chart {
  nesting: Nesting;
  /** By the innermost group that is around both ends. */
  edges: Map<string | undefined, DiagramEdge[]>;
  edgesInAll: number;
}

/** A node or a whole group, laid out by itself, with the place and size that it then has. */
interface Block {
  node: DiagramNode & Point;
  positions: Positions;
}

/** Each group is laid out first, and then counts as one large node among its siblings. */
async function layOutInside(
  group: string | undefined,
  chart: Chart,
  scheme: readonly Direction[],
): Promise<Positions> {
  const { nesting } = chart;
  const depth = group === undefined ? 0 : nesting.lineOf(group).length;
  const blocks = await Promise.all(nesting.childrenOf(group).map((node) => blockOf(node, chart, scheme)));
  const edges = (chart.edges.get(group) ?? []).map((edge) => ({
    ...edge,
    source: nesting.lineOf(edge.source)[depth],
    target: nesting.lineOf(edge.target)[depth],
  }));
  const nodes = blocks.map(({ node }) => ({
    ...node,
    parent: undefined,
    width: node.width + (node.isInitial ? INITIAL_MARK_LENGTH : 0),
  }));
  const centres = await flatLayout({ nodes, edges, direction: scheme[depth % scheme.length], isDense: true });
  return new Map(
    blocks.flatMap(({ node, positions }) => [
      ...nesting.shifted(positions, [node.id], node, centres.get(node.id)!),
    ]),
  );
}

async function blockOf(node: DiagramNode, chart: Chart, scheme: readonly Direction[]): Promise<Block> {
  const { nesting, edges, edgesInAll } = chart;
  const origin = { x: 0, y: 0 };
  if (!nesting.isGroup(node.id)) {
    return { node: { ...node, ...origin }, positions: new Map([[node.id, origin]]) };
  }
  const positions = await layOutInside(node.id, chart, scheme);
  const nodes = [{ ...node, parent: undefined }, ...nesting.inside(node.id)];
  const alone = { nodes, edges: nodes.flatMap(({ id }) => edges.get(id) ?? []) };
  return { node: draw(alone, positions, { edgesInAll }).nodes[0], positions };
}
