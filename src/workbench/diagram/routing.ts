import type { Point } from '../../language/edits/positions.ts';
import type { Diagram, DiagramEdge, DiagramNode, Size } from './diagram.ts';
import {
  atAngle,
  between,
  borderTowards,
  boundsOf,
  type Box,
  type Curve,
  directionOf,
  grown,
  moved,
  Occupancy,
  pointOn,
  reachOf,
} from './geometry.ts';

export interface Route {
  curve: Curve;
  label: Box;
}

/** A diagram with a place for everything. */
export interface Drawing {
  nodes: (DiagramNode & Point)[];
  edges: (DiagramEdge & Route)[];
  bounds: Point & Size;
}

interface Candidate extends Route {
  /** What it costs even where nothing is in the way. */
  awkwardness: number;
}

export const INITIAL_MARK_LENGTH = 30;

const BENDS = [0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20].flatMap((step) =>
  step === 0 ? [0] : [18 * step, -18 * step],
);
const LABEL_PLACES = [0.5, 0.38, 0.62, 0.27, 0.73];
/** In eighths of a turn from the right, with up first. */
const LOOP_DIRECTIONS = [6, 0, 2, 4, 7, 5, 1, 3];
const LOOP_LENGTHS = [46, 90, 140, 200, 270, 350];
const SAMPLES = 16;

/** Gives each edge in turn the plainest curve and label place that keeps clear of what is there already. */
export function draw(diagram: Diagram, positions: ReadonlyMap<string, Point>): Drawing {
  const nodes = new Map(diagram.nodes.map((node) => [node.id, { ...node, ...positions.get(node.id)! }]));
  const solid = new Occupancy();
  const lines = new Occupancy();
  const marks = [...nodes.values()].filter((node) => node.isInitial).map(initialMarkOf);
  for (const box of [...nodes.values(), ...marks]) solid.add(box);

  function costOf({ curve, label, awkwardness }: Candidate, edge: DiagramEdge): number {
    const isLabelled = edge.lines.length > 0;
    const shunsLines = isLabelled || edge.source === edge.target;
    const crossings = samplesOf(curve).reduce(
      (sum, dot) => sum + 4 * solid.overlap(dot) + (shunsLines ? lines.overlap(dot) : 0),
      0,
    );
    return (
      awkwardness +
      crossings +
      (isLabelled ? 20 * solid.overlap(grown(label, 5)) + 2 * lines.overlap(label) : 0)
    );
  }

  const pairs = new Set(diagram.edges.map(({ source, target }) => JSON.stringify([source, target])));
  const routes = new Map<DiagramEdge, Route>();
  // Loops can go anywhere around their node, so they choose last.
  for (const edge of diagram.edges.toSorted(
    (a, b) => Number(a.source === a.target) - Number(b.source === b.target),
  )) {
    const [from, to] = [nodes.get(edge.source)!, nodes.get(edge.target)!];
    const candidates =
      from === to
        ? loops(from, edge)
        : arcs(from, to, edge, pairs.has(JSON.stringify([edge.target, edge.source])));
    let best = { cost: Infinity, route: undefined as Route | undefined };
    for (const candidate of candidates) {
      const cost = candidate.awkwardness < best.cost ? costOf(candidate, edge) : Infinity;
      if (cost < best.cost) best = { cost, route: { curve: candidate.curve, label: candidate.label } };
      if (best.cost === 0) break;
    }
    routes.set(edge, best.route!);
    solid.add(best.route!.label);
    samplesOf(best.route!.curve).forEach((dot) => lines.add(dot));
  }

  const edges = diagram.edges.map((edge) => ({ ...edge, ...routes.get(edge)! }));
  const bounds = boundsOf([
    ...nodes.values(),
    ...marks,
    ...edges.flatMap(({ label, curve }) => [label, ...samplesOf(curve)]),
  ]);
  return { nodes: [...nodes.values()], edges, bounds };
}

function initialMarkOf({ x, y, width }: Box): Box {
  return { x: x - (width + INITIAL_MARK_LENGTH) / 2, y, width: INITIAL_MARK_LENGTH, height: 14 };
}

/** Small squares along a curve, without its ends. */
function samplesOf(curve: Curve): Box[] {
  return Array.from({ length: SAMPLES - 3 }, (_, i) => ({
    ...pointOn(curve, (i + 2) / SAMPLES),
    width: 8,
    height: 8,
  }));
}

function* arcs(from: Box, to: Box, { width, height }: Size, hasOpposite: boolean): Generator<Candidate> {
  const along = directionOf(from, to);
  const sideways = { x: along.y, y: -along.x };
  // Edges in opposite directions each keep to their own side.
  const usual = hasOpposite ? (Math.abs(sideways.x) * width + Math.abs(sideways.y) * height) / 2 + 8 : 0;
  for (const bend of BENDS) {
    const control = moved(between(from, to, 0.5), sideways, 1.8 * (usual + bend));
    const start = borderTowards(from, directionOf(from, control));
    const end = borderTowards(to, directionOf(to, control), 1);
    const curve: Curve = [start, between(start, control, 2 / 3), between(end, control, 2 / 3), end];
    for (const place of LABEL_PLACES) {
      yield {
        curve,
        label: { ...pointOn(curve, place), width, height },
        awkwardness: 2 * Math.abs(bend) + 300 * Math.abs(place - 0.5),
      };
    }
  }
}

function* loops(node: Box, size: Size): Generator<Candidate> {
  for (const length of LOOP_LENGTHS) {
    for (const [rank, eighths] of LOOP_DIRECTIONS.entries()) {
      const outward = atAngle((eighths * Math.PI) / 4);
      const sideways = { x: -outward.y, y: outward.x };
      const foot = moved(
        node,
        { x: Math.round(outward.x) * (node.width / 2 - 8), y: Math.round(outward.y) * (node.height / 2 - 8) },
        1,
      );
      const [start, end] = [-11, 11].map((offset) =>
        moved(moved(foot, sideways, offset), outward, eighths % 2 === 0 ? 8 : 0),
      );
      const curve: Curve = [
        start,
        moved(moved(start, outward, length), sideways, -18),
        moved(moved(end, outward, length), sideways, 18),
        end,
      ];
      const label = {
        ...moved(pointOn(curve, 0.5), outward, reachOf(size, outward) - 1),
        width: size.width,
        height: size.height,
      };
      yield { curve, label, awkwardness: 6 * rank + 2 * (length - LOOP_LENGTHS[0]) };
    }
  }
}
