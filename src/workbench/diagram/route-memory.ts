import type { Route } from './curves.ts';
import type { Size } from './diagram.ts';
import { type Box, grown, Occupancy } from './geometry.ts';

export interface Routed extends Route {
  /** Small squares along its curve. */
  dots: Box[];
  /** Around those and the label. */
  extent: Box;
  cost: number;
}

/** So far around the place of a node that has gone, an arrow may have bent for its sake. */
const BERTH = 40;

function keyOf({ x, y, width, height }: Box): string {
  return `${x} ${y} ${width} ${height}`;
}

/** The routes of the last drawing, so that a change to a large one costs, and moves, only what is near it. */
export class RouteMemory {
  private obstacles = new Map<string, Box>();
  private routes = new Map<string, Routed>();

  recall(nodes: readonly Box[]): Recollection {
    const obstacles = new Map(nodes.map((box) => [keyOf(box), box]));
    const changes = [
      ...[...obstacles].flatMap(([key, box]) => (this.obstacles.has(key) ? [] : box)),
      ...[...this.obstacles].flatMap(([key, box]) => (obstacles.has(key) ? [] : grown(box, BERTH))),
    ];
    const changed = new Occupancy();
    for (const box of changes) changed.add(box);
    const isDisturbed = ({ label, dots }: Routed): boolean =>
      changes.length > 0 && [label, ...dots].some((box) => changed.overlap(box) > 0);
    const uses = new Map<string, number>();
    return {
      keyFor: (from, to, { width, height }) => {
        const key = `${keyOf(from)} ${keyOf(to)} ${width} ${height}`;
        uses.set(key, (uses.get(key) ?? 0) + 1);
        return `${key} ${uses.get(key)}`;
      },
      routeFor: (key) => {
        const route = this.routes.get(key);
        return route && !isDisturbed(route) ? route : undefined;
      },
      keep: (routes) => {
        this.obstacles = obstacles;
        this.routes = routes;
      },
    };
  }
}

export interface Recollection {
  /** An edge is known by its ends and the size of its label, which outlast a rename. Ask once for each. */
  keyFor: (from: Box, to: Box, label: Size) => string;
  routeFor: (key: string) => Routed | undefined;
  keep: (routes: Map<string, Routed>) => void;
}
