import type { Point } from '../../language/edits/positions.ts';
import type { Diagram, Size } from './diagram.ts';
import { grown, Occupancy } from './geometry.ts';
import type { Positions } from './nesting.ts';

const GAP = { width: 150, height: 110 };
/** A cell is made for this share of the nodes. The others take several. */
const SHARE_THAT_FITS = 0.9;

/** Each node takes the free cell that is nearest to those of its neighbours, so that most arrows are short. */
export function gridLayout({ nodes, edges }: Diagram): Positions {
  const neighbours = new Map(nodes.map(({ id }): [string, string[]] => [id, []]));
  for (const { source, target } of edges) {
    neighbours.get(source)!.push(target);
    neighbours.get(target)!.push(source);
  }
  const usual = (side: keyof Size): number =>
    nodes.map((node) => node[side]).sort((a, b) => a - b)[Math.floor(SHARE_THAT_FITS * nodes.length)] +
    GAP[side];
  const grid = new Grid({ width: usual('width'), height: usual('height') });
  const sizes = new Map(nodes.map((node) => [node.id, node]));
  const positions = new Map<string, Point>();
  for (const id of breadthFirst(neighbours)) {
    const placed = neighbours.get(id)!.flatMap((other) => positions.get(other) ?? []);
    const mean = (axis: keyof Point): number =>
      placed.reduce((sum, point) => sum + point[axis] / placed.length, 0);
    positions.set(id, grid.take({ x: mean('x'), y: mean('y') }, sizes.get(id)!));
  }
  return positions;
}

function breadthFirst(neighbours: ReadonlyMap<string, readonly string[]>): Set<string> {
  const order = new Set<string>();
  for (const root of neighbours.keys()) {
    if (order.has(root)) continue;
    const reached = new Set([root]);
    for (const id of reached) for (const other of neighbours.get(id)!) reached.add(other);
    for (const id of reached) order.add(id);
  }
  return order;
}

class Grid {
  private readonly cell: Size;
  private readonly taken = new Set<number>();
  private readonly boxes = new Occupancy();
  /** For a cell, the ring around it in which the last search from it ended. */
  private readonly rings = new Map<number, number>();

  constructor(cell: Size) {
    this.cell = cell;
  }

  take(wanted: Point, { width, height }: Size): Point {
    const { cell, taken, boxes, rings } = this;
    const [column, row] = [Math.round(wanted.x / cell.width), Math.round(wanted.y / cell.height)];
    for (let ring = rings.get(keyOf(column, row)) ?? 0; ; ring++) {
      const free = ringOf(ring)
        .filter(({ x, y }) => !taken.has(keyOf(column + x, row + y)))
        .map(({ x, y }) => ({ x: (column + x) * cell.width, y: (row + y) * cell.height, width, height }))
        .sort((a, b) => distanceTo(wanted, a) - distanceTo(wanted, b))
        .find((box) => boxes.overlap(box) === 0);
      if (!free) continue;
      rings.set(keyOf(column, row), ring);
      taken.add(keyOf(free.x / cell.width, free.y / cell.height));
      boxes.add(grown(free, GAP.height / 2));
      return { x: Math.round(free.x), y: Math.round(free.y) };
    }
  }
}

function keyOf(column: number, row: number): number {
  return Math.round(column) * 65_536 + Math.round(row);
}

function distanceTo(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The cells that are so many steps from the origin, if a step may be diagonal. */
function ringOf(radius: number): Point[] {
  const cells = radius === 0 ? [{ x: 0, y: 0 }] : [];
  for (let i = -radius; i < radius; i++) {
    cells.push({ x: radius, y: i }, { x: -i, y: radius }, { x: -radius, y: -i }, { x: i, y: -radius });
  }
  return cells;
}
