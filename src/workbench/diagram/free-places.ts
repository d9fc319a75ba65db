import type { Place, Point } from '../../language/edits/positions.ts';
import { type Diagram, type DiagramNode, nodeLabelled } from './diagram.ts';
import type { Sheet } from './folding.ts';
import { type Box, boxAround, grown, moved, Occupancy, overlapOf } from './geometry.ts';
import { footprintOf, frameAround, Nesting, type Positions } from './nesting.ts';

// Places for new nodes, found without moving any other.

const GRID = { columns: 3, width: 260, height: 170 };
const STEP_IN_GROUP = { x: 90, y: 60 };
const STEPS_AWAY = [0, 1, -1, 2, -2, 3, -3, 4, -4, 6, -6];
const CLEARANCE = 50;
const PASTED_CLEARANCE = 40;

/** For one more node. */
export function freePlace(diagram: Diagram, positions: Positions, parent?: string): Point {
  const extra = { id: '', path: [], shape: 'state', parent, ...nodeLabelled('') } as const;
  return filledIn({ ...diagram, nodes: [...diagram.nodes, extra] }, positions).get(extra.id)!;
}

/**
 * Moves pasted nodes as one to where they cover nothing but the group that they go in. They stay if that is so
 * already, as after a cut, and otherwise go to the right or down from where they were, or from the drawing.
 */
export function setAside(places: readonly Place[], { diagram, positions }: Sheet, group?: string): Place[] {
  const nesting = new Nesting(diagram);
  const others = nesting.childrenOf(group).flatMap(({ id }) => boxesOf(nesting, positions, id));
  if (others.length === 0 || places.length === 0) return [...places];
  const taken = new Occupancy();
  for (const box of others) taken.add(box);
  const boxes = places.map(([path, { x, y }]) =>
    grown({ ...nodeLabelled(path.at(-1)!), x, y }, PASTED_CLEARANCE),
  );
  const [block, drawn] = [boxAround(boxes), boxAround(others)];
  const isNear = overlapOf(block, grown(drawn, GRID.width)) > 0;
  const start = isNear ? { x: 0, y: 0 } : { x: drawn.x - block.x, y: drawn.y - block.y };
  const isFree = ({ x, y }: Point): boolean =>
    boxes.every(
      (box) => taken.overlap(grown({ ...box, x: box.x + x, y: box.y + y }, -PASTED_CLEARANCE)) === 0,
    );
  // Among the nodes that are there, the arrows of the two would be tangled.
  const isApart = ({ x, y }: Point): boolean =>
    taken.overlap({ ...block, x: block.x + x, y: block.y + y }) === 0;
  let offset = isFree(start) && isNear ? start : undefined;
  for (let distance = 0; !offset; distance += Math.max(20, 10 * Math.round(distance / 200))) {
    offset = [moved(start, { x: 1, y: 0 }, distance), moved(start, { x: 0, y: 1 }, distance)].find(isApart);
  }
  return places.map(([path, { x, y }]) => [path, { x: x + offset.x, y: y + offset.y }]);
}

export function filledIn(diagram: Diagram, known: Positions): Positions {
  const nesting = new Nesting(diagram);
  const leaves = diagram.nodes.filter(({ id }) => !nesting.isGroup(id));
  const all = new Map(known);
  const taken = new Occupancy();
  const take = (id: string): void =>
    boxesOf(nesting, all, id).forEach((box) => taken.add(grown(box, CLEARANCE)));
  for (const { id } of nesting.childrenOf(undefined)) take(id);
  const origin = [...known.values()][0] ?? { x: 200, y: 120 };
  const columns = Math.max(GRID.columns, Math.ceil(Math.sqrt(leaves.length)));
  let cell = 0;
  for (const node of leaves.filter(({ id }) => !known.has(id))) {
    const [home] = nesting
      .around(node.id)
      .flatMap((group) => boxesOf(nesting, all, group))
      .slice(-1);
    if (home) all.set(node.id, placeNear(home, node, nesting, all));
    for (; !all.has(node.id); cell++) {
      const point = {
        x: origin.x + (cell % columns) * GRID.width,
        y: origin.y + Math.floor(cell / columns) * GRID.height,
      };
      if (taken.overlap({ ...node, ...point }) === 0) all.set(node.id, point);
    }
    if (node.parent !== undefined) take(nesting.around(node.id)[0]);
  }
  return all;
}

/** The box of a node or, roughly, of a group; none while nothing in it has a position. */
function boxesOf(nesting: Nesting, positions: Positions, id: string): (DiagramNode & Point)[] {
  const node = nesting.node(id);
  if (!nesting.isGroup(id)) return positions.has(id) ? [{ ...node, ...positions.get(id)! }] : [];
  const contents = nesting.childrenOf(id).flatMap((child) => boxesOf(nesting, positions, child.id));
  return contents.length > 0 ? [{ ...node, ...frameAround(node, contents.flatMap(footprintOf)) }] : [];
}

/** Where it covers nothing, and the groups around it grow over nothing and as little as they can. */
function placeNear(home: Box, node: DiagramNode, nesting: Nesting, positions: Positions): Point {
  const line = nesting.lineOf(node.id);
  const neighbours = line.map((id) =>
    nesting
      .childrenOf(nesting.node(id).parent)
      .flatMap((other) => (other.id === id ? [] : boxesOf(nesting, positions, other.id))),
  );
  const trial = new Map(positions);
  function costOf(point: Point): number {
    trial.set(node.id, point);
    const covered = line.flatMap((id, depth) => {
      const box = grown(boxesOf(nesting, trial, id)[0], id === node.id ? CLEARANCE : 10);
      return neighbours[depth].map((other) => overlapOf(box, other));
    });
    const { width, height } = boxAround([home, { ...node, ...point }]);
    return covered.reduce((sum, area) => sum + area, width + height);
  }
  const points = STEPS_AWAY.flatMap((down) =>
    STEPS_AWAY.map((across) => ({
      x: Math.round(home.x + across * Math.max(STEP_IN_GROUP.x, home.width / 8)),
      y: Math.round(home.y + down * Math.max(STEP_IN_GROUP.y, home.height / 8)),
    })),
  );
  const costs = points.map(costOf);
  return points[costs.indexOf(Math.min(...costs))];
}
