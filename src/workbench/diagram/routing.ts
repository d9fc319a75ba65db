import type { Point } from '../../language/edits/positions.ts';
import { arcs, type Candidate, loops, returns, type Route } from './curves.ts';
import type { Diagram, DiagramEdge, DiagramNode, Size } from './diagram.ts';
import {
  boundsOf,
  type Box,
  boxAround,
  type Curve,
  grown,
  hullOf,
  Occupancy,
  overlapOf,
  pointOn,
  sidesOf,
} from './geometry.ts';
import { footprintOf, frameAround, Nesting, type Positions } from './nesting.ts';
import type { Recollection, Routed, RouteMemory } from './route-memory.ts';

export type DrawnNode = DiagramNode & Point;

/** A diagram with a place for everything. */
export interface Drawing {
  /** A group comes before what it holds. */
  nodes: DrawnNode[];
  edges: (DiagramEdge & Route)[];
  bounds: Point & Size;
  /** How much its edges had to bend, cross and cover. */
  clutter: number;
}

const ROUGH = { passes: 1, samples: 16, bends: 7, labelPlaces: [0.5, 0.35, 0.65] };
const COARSE = { ...ROUGH, bends: Infinity, labelPlaces: [0.5, 0.38, 0.62, 0.27, 0.73] };
const FINE = {
  ...COARSE,
  passes: 2,
  samples: 32,
  labelPlaces: [...COARSE.labelPlaces, 0.44, 0.56, 0.19, 0.81],
};
/** Up to here, all edges are drawn again at each change. */
const MOST_EDGES_DRAWN_FINELY = 30;
const MOST_EDGES_DRAWN_COARSELY = 400;

const GROUP_CLEARANCE = 10;
const FURTHEST_DETOUR = 600;
const DOT = 8;

export interface DrawingOptions {
  /** Groups that stay where they are during a drag. Such a drawing is not remembered. */
  held?: ReadonlyMap<string, Box>;
  memory?: RouteMemory;
  /** For a part of a diagram: how many edges all of it has. */
  edgesInAll?: number;
}

/**
 * Gives each edge in turn the plainest curve and label place that keeps clear of what is there already.
 * A group is drawn around its nodes and their edges.
 */
export function draw(diagram: Diagram, positions: Positions, options: DrawingOptions = {}): Drawing {
  const router = new Router(diagram, positions, options);
  const bounds = boundsOf(router.drawInside(undefined));
  if (!options.held) router.remember();
  return {
    nodes: diagram.nodes.map(({ id }) => router.nodes.get(id)!),
    edges: diagram.edges.map((edge) => {
      const { curve, label } = router.routes.get(edge)!;
      return { ...edge, curve, label };
    }),
    bounds,
    clutter: [...router.routes.values()].reduce((sum, { cost }) => sum + cost, 0),
  };
}

function finenessFor(edges: number): typeof COARSE {
  if (edges <= MOST_EDGES_DRAWN_FINELY) return FINE;
  return edges <= MOST_EDGES_DRAWN_COARSELY ? COARSE : ROUGH;
}

/** Those that an edge between some ends could come to. */
function near(frames: readonly DrawnNode[], ends: readonly Box[]): DrawnNode[] {
  if (frames.length === 0) return [];
  const reach = grown(boxAround(ends), FURTHEST_DETOUR);
  return frames.filter((frame) => overlapOf(frame, reach) > 0);
}

class Router {
  readonly nodes = new Map<string, DrawnNode>();
  readonly routes = new Map<DiagramEdge, Routed>();
  private readonly nesting: Nesting;
  private readonly edges: Map<string | undefined, DiagramEdge[]>;
  private readonly recollection?: Recollection;
  private readonly keys = new Map<DiagramEdge, string>();
  /** Remembered routes take up their room only once another must keep clear of them. */
  private readonly unmarked: Routed[] = [];
  private readonly pairs: Set<string>;
  private readonly held?: ReadonlyMap<string, Box>;
  private readonly fineness: typeof COARSE;
  private readonly frames: DrawnNode[] = [];
  private readonly solid = new Occupancy();
  private readonly lines = new Occupancy();
  private readonly borders = new Occupancy();

  constructor(diagram: Diagram, positions: Positions, { held, memory, edgesInAll }: DrawingOptions) {
    this.nesting = new Nesting(diagram);
    this.held = held;
    this.fineness = finenessFor(edgesInAll ?? diagram.edges.length);
    this.pairs = new Set(diagram.edges.map(({ source, target }) => `${source}\n${target}`));
    // Loops can go anywhere around their node, so they choose last.
    const loopEdges = new Set(diagram.edges.filter((edge) => this.isLoop(edge)));
    this.edges = this.nesting.byHolder([
      ...diagram.edges.filter((edge) => !loopEdges.has(edge)),
      ...loopEdges,
    ]);
    for (const node of diagram.nodes.filter(({ id }) => !this.nesting.isGroup(id))) {
      const placed = { ...node, ...positions.get(node.id)! };
      this.nodes.set(node.id, placed);
      for (const box of footprintOf(placed)) this.solid.add(box);
    }
    if (this.fineness !== FINE) this.recollection = memory?.recall([...this.nodes.values()]);
  }

  remember(): void {
    this.recollection?.keep(new Map([...this.keys].map(([edge, key]) => [key, this.routes.get(edge)!])));
  }

  /** Works from the inside out, because a border is known only once all that it holds is. Returns what is covered. */
  drawInside(group: string | undefined): Box[] {
    const children = this.nesting.childrenOf(group);
    for (const child of children) if (this.nesting.isGroup(child.id)) this.drawGroup(child);
    const edges = this.edges.get(group) ?? [];
    const fresh = edges.filter((edge) => !this.recalls(edge));
    const frames =
      fresh.length > 0
        ? near(
            this.frames,
            children.map(({ id }) => this.nodes.get(id)!),
          )
        : [];
    // In a later pass, the first edges can give way to those that came after them.
    for (let pass = 0; pass < this.fineness.passes; pass++) {
      for (const edge of fresh) this.route(edge, frames);
    }
    const routes = edges.map((edge) => this.routes.get(edge)!);
    return [
      ...children.flatMap(({ id }) => footprintOf(this.nodes.get(id)!)),
      ...routes.map(({ extent }) => extent),
    ];
  }

  private recalls(edge: DiagramEdge): boolean {
    if (!this.recollection) return false;
    const key = this.recollection.keyFor(this.nodes.get(edge.source)!, this.nodes.get(edge.target)!, edge);
    const route = this.recollection.routeFor(key);
    this.keys.set(edge, key);
    if (!route) return false;
    this.routes.set(edge, route);
    this.unmarked.push(route);
    return true;
  }

  private drawGroup(node: DiagramNode): void {
    const contents = this.drawInside(node.id);
    const { x, y, width, height } = this.held?.get(node.id) ?? frameAround(node, contents);
    const frame = { ...node, x, y, width, height };
    const heading = { ...node, x: x - (width - node.width) / 2, y: y - (height - node.height) / 2 };
    this.nodes.set(node.id, frame);
    this.frames.push(frame);
    for (const box of [heading, ...footprintOf(frame).slice(1)]) this.solid.add(box);
    for (const side of sidesOf(frame)) this.borders.add(side);
  }

  private isLoop({ source, target }: DiagramEdge): boolean {
    return (
      source === target ||
      this.nesting.around(source).includes(target) ||
      this.nesting.around(target).includes(source)
    );
  }

  private candidatesFor(edge: DiagramEdge): Iterable<Candidate> {
    const [from, to] = [this.nodes.get(edge.source)!, this.nodes.get(edge.target)!];
    if (from === to) return loops(from, edge);
    if (this.nesting.around(to.id).includes(from.id)) return returns(from, to, edge, false);
    if (this.nesting.around(from.id).includes(to.id)) return returns(to, from, edge, true);
    const hasOpposite = this.pairs.has(`${edge.target}\n${edge.source}`);
    return arcs(from, to, edge, hasOpposite, this.fineness);
  }

  private route(edge: DiagramEdge, frames: readonly DrawnNode[]): void {
    for (const route of this.unmarked.splice(0)) this.mark(route);
    this.erase(edge);
    const crossed = [edge.source, edge.target].flatMap((end) => this.nesting.around(end));
    const foreign = near(frames, [this.nodes.get(edge.source)!, this.nodes.get(edge.target)!])
      .filter(({ id }) => !crossed.includes(id))
      .map((frame) =>
        frame.id === edge.source || frame.id === edge.target ? frame : grown(frame, GROUP_CLEARANCE),
      );
    const { curve, label, cost } = this.cheapestFor(edge, foreign);
    const dots = this.samplesOf(curve, 1);
    const route = { curve, label, dots, cost, extent: boxAround([label, ...dots]) };
    this.routes.set(edge, route);
    this.mark(route);
  }

  private mark({ label, dots }: Routed): void {
    this.solid.add(label);
    for (const dot of dots) this.lines.add(dot);
  }

  private erase(edge: DiagramEdge): void {
    const route = this.routes.get(edge);
    if (!route) return;
    this.solid.remove(route.label);
    for (const dot of route.dots) this.lines.remove(dot);
  }

  /** `foreign` are the groups that the edge has no business in. */
  private cheapestFor(edge: DiagramEdge, foreign: readonly Box[]): Route & { cost: number } {
    // A line must weigh the same however many samples it has.
    const weight = COARSE.samples / this.fineness.samples;
    let best = { cost: Infinity } as Route & { cost: number };
    let last: { curve: Curve; crossings: number } | undefined;
    for (const { curve, label, awkwardness, floor } of this.candidatesFor(edge)) {
      if (floor >= best.cost) break;
      if (awkwardness >= best.cost) continue;
      // One curve comes with several places for its label.
      if (last?.curve !== curve) last = { curve, crossings: weight * this.crossingsOf(curve, edge, foreign) };
      let cost = awkwardness + last.crossings;
      if (cost < best.cost && edge.lines.length > 0) {
        const room = grown(label, 5);
        cost += 20 * (this.covered(room, foreign) + this.borders.overlap(room));
        if (cost < best.cost) cost += 3 * weight * this.lines.overlap(label);
      }
      if (cost < best.cost) best = { curve, label, cost };
    }
    return best;
  }

  private crossingsOf(curve: Curve, edge: DiagramEdge, foreign: readonly Box[]): number {
    const shunsLines = edge.lines.length > 0 || edge.source === edge.target;
    const hull = foreign.length > 0 ? grown(hullOf(curve), DOT) : undefined;
    const passed = foreign.filter((frame) => overlapOf(frame, hull!) > 0);
    return this.samplesOf(curve, this.fineness.samples / 8).reduce(
      (sum, dot) => sum + 4 * this.covered(dot, passed) + (shunsLines ? this.lines.overlap(dot) : 0),
      0,
    );
  }

  private covered(box: Box, foreign: readonly Box[]): number {
    return foreign.reduce((sum, frame) => sum + 4 * overlapOf(box, frame), this.solid.overlap(box));
  }

  /** Small squares along a curve, without so many at each end. */
  private samplesOf(curve: Curve, skipped: number): Box[] {
    const { samples } = this.fineness;
    const dots: Box[] = [];
    for (let i = skipped; i <= samples - skipped; i++) {
      const { x, y } = pointOn(curve, i / samples);
      dots.push({ x, y, width: DOT, height: DOT });
    }
    return dots;
  }
}
