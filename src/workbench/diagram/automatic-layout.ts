import type { Point } from '../../language/edits/positions.ts';
import { layoutWorker } from '../workers/workers.ts';
import type { Diagram, DiagramNode } from './diagram.ts';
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
  const layouts = await Promise.all(
    schemes.map((scheme) => layOutInside(undefined, diagram, nesting, scheme)),
  );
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

/** A node or a whole group, laid out by itself, with the place and size that it then has. */
interface Block {
  node: DiagramNode & Point;
  positions: Positions;
}

/** Each group is laid out first, and then counts as one large node among its siblings. */
async function layOutInside(
  group: string | undefined,
  diagram: Diagram,
  nesting: Nesting,
  scheme: readonly Direction[],
): Promise<Positions> {
  const depth = group === undefined ? 0 : nesting.lineOf(group).length;
  const blocks = await Promise.all(
    nesting.childrenOf(group).map((node) => blockOf(node, diagram, nesting, scheme)),
  );
  const edges = diagram.edges
    .filter((edge) => nesting.holderOf(edge) === group)
    .map((edge) => ({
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

async function blockOf(
  node: DiagramNode,
  diagram: Diagram,
  nesting: Nesting,
  scheme: readonly Direction[],
): Promise<Block> {
  const origin = { x: 0, y: 0 };
  if (!nesting.isGroup(node.id)) {
    return { node: { ...node, ...origin }, positions: new Map([[node.id, origin]]) };
  }
  const positions = await layOutInside(node.id, diagram, nesting, scheme);
  const isInside = (id: string): boolean => nesting.around(id).includes(node.id);
  const alone = {
    nodes: [{ ...node, parent: undefined }, ...diagram.nodes.filter(({ id }) => isInside(id))],
    edges: diagram.edges.filter(({ source, target }) => isInside(source) && isInside(target)),
  };
  return { node: draw(alone, positions).nodes[0], positions };
}
