import type { Point } from '../../language/edits/positions.ts';
import { arcs, type Candidate, loops, returns, type Route } from './curves.ts';
import type { Diagram, DiagramEdge, DiagramNode, Size } from './diagram.ts';
import { boundsOf, type Box, type Curve, grown, Occupancy, overlapOf, pointOn, sidesOf } from './geometry.ts';
import { footprintOf, frameAround, Nesting, type Positions } from './nesting.ts';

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

const COARSE = { passes: 1, samples: 16, labelPlaces: [0.5, 0.38, 0.62, 0.27, 0.73] };
const FINE = { passes: 2, samples: 32, labelPlaces: [...COARSE.labelPlaces, 0.44, 0.56, 0.19, 0.81] };
/** All edges are drawn again at each move of a drag. */
const MOST_EDGES_DRAWN_FINELY = 30;

const GROUP_CLEARANCE = 10;

/**
 * Gives each edge in turn the plainest curve and label place that keeps clear of what is there already.
 * A group is drawn around its nodes and their edges, unless it is `held` where it is.
 */
export function draw(diagram: Diagram, positions: Positions, held?: ReadonlyMap<string, Box>): Drawing {
  const router = new Router(diagram, positions, held);
  const bounds = boundsOf(router.drawInside(undefined));
  return {
    nodes: diagram.nodes.map(({ id }) => router.nodes.get(id)!),
    edges: diagram.edges.map((edge) => ({ ...edge, ...router.routes.get(edge)! })),
    bounds,
    clutter: [...router.routes.values()].reduce((sum, { cost }) => sum + cost, 0),
  };
}

class Router {
  readonly nodes = new Map<string, DrawnNode>();
  readonly routes = new Map<DiagramEdge, Route & { dots: Box[]; cost: number }>();
  private readonly nesting: Nesting;
  private readonly edges: DiagramEdge[];
  private readonly pairs: Set<string>;
  private readonly held?: ReadonlyMap<string, Box>;
  private readonly fineness: typeof COARSE;
  private readonly frames: DrawnNode[] = [];
  private readonly solid = new Occupancy();
  private readonly lines = new Occupancy();
  private readonly borders = new Occupancy();

  constructor(diagram: Diagram, positions: Positions, held?: ReadonlyMap<string, Box>) {
    this.nesting = new Nesting(diagram);
    this.held = held;
    this.fineness = diagram.edges.length <= MOST_EDGES_DRAWN_FINELY ? FINE : COARSE;
    this.pairs = new Set(diagram.edges.map(({ source, target }) => JSON.stringify([source, target])));
    // Loops can go anywhere around their node, so they choose last.
    this.edges = diagram.edges.toSorted((a, b) => Number(this.isLoop(a)) - Number(this.isLoop(b)));
    for (const node of diagram.nodes.filter(({ id }) => !this.nesting.isGroup(id))) {
      const placed = { ...node, ...positions.get(node.id)! };
      this.nodes.set(node.id, placed);
      for (const box of footprintOf(placed)) this.solid.add(box);
    }
  }

  /** Works from the inside out, because a border is known only once all that it holds is. Returns what is covered. */
  drawInside(group: string | undefined): Box[] {
    const children = this.nesting.childrenOf(group);
    for (const child of children) if (this.nesting.isGroup(child.id)) this.drawGroup(child);
    const edges = this.edges.filter((edge) => this.nesting.holderOf(edge) === group);
    // In a later pass, the first edges can give way to those that came after them.
    for (let pass = 0; pass < this.fineness.passes; pass++) for (const edge of edges) this.route(edge);
    const routes = edges.map((edge) => this.routes.get(edge)!);
    return [
      ...children.flatMap(({ id }) => footprintOf(this.nodes.get(id)!)),
      ...routes.flatMap(({ label, dots }) => [label, ...dots]),
    ];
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
    return this.nesting.lineOf(source).includes(target) || this.nesting.lineOf(target).includes(source);
  }

  private candidatesFor(edge: DiagramEdge): Iterable<Candidate> {
    const [from, to] = [this.nodes.get(edge.source)!, this.nodes.get(edge.target)!];
    if (from === to) return loops(from, edge);
    if (this.nesting.around(to.id).includes(from.id)) return returns(from, to, edge, false);
    if (this.nesting.around(from.id).includes(to.id)) return returns(to, from, edge, true);
    const hasOpposite = this.pairs.has(JSON.stringify([edge.target, edge.source]));
    return arcs(from, to, edge, hasOpposite, this.fineness.labelPlaces);
  }

  private route(edge: DiagramEdge): void {
    this.erase(edge);
    const crossed = [edge.source, edge.target].flatMap((end) => this.nesting.around(end));
    const foreign = this.frames
      .filter(({ id }) => !crossed.includes(id))
      .map((frame) =>
        frame.id === edge.source || frame.id === edge.target ? frame : grown(frame, GROUP_CLEARANCE),
      );
    let best = { cost: Infinity, route: undefined as Route | undefined };
    for (const candidate of this.candidatesFor(edge)) {
      const cost = candidate.awkwardness < best.cost ? this.costOf(candidate, edge, foreign) : Infinity;
      if (cost < best.cost) best = { cost, route: { curve: candidate.curve, label: candidate.label } };
      if (best.cost === 0) break;
    }
    const { curve, label } = best.route!;
    const dots = this.samplesOf(curve, 1);
    this.routes.set(edge, { curve, label, dots, cost: best.cost });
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
  private costOf(
    { curve, label, awkwardness }: Candidate,
    edge: DiagramEdge,
    foreign: readonly Box[],
  ): number {
    const { solid, lines, borders } = this;
    const covered = (box: Box): number =>
      foreign.reduce((sum, frame) => sum + 4 * overlapOf(box, frame), solid.overlap(box));
    const isLabelled = edge.lines.length > 0;
    const shunsLines = isLabelled || edge.source === edge.target;
    const crossings = this.samplesOf(curve, this.fineness.samples / 8).reduce(
      (sum, dot) => sum + 4 * covered(dot) + (shunsLines ? lines.overlap(dot) : 0),
      0,
    );
    // A line must weigh the same however many samples it has.
    const weight = COARSE.samples / this.fineness.samples;
    if (!isLabelled) return awkwardness + weight * crossings;
    const room = grown(label, 5);
    const hidden = 20 * (covered(room) + borders.overlap(room));
    return awkwardness + hidden + weight * (crossings + 3 * lines.overlap(label));
  }

  /** Small squares along a curve, without so many at each end. */
  private samplesOf(curve: Curve, skipped: number): Box[] {
    const { samples } = this.fineness;
    return Array.from({ length: samples - 2 * skipped + 1 }, (_, i) => ({
      ...pointOn(curve, (i + skipped) / samples),
      width: 8,
      height: 8,
    }));
  }
}
