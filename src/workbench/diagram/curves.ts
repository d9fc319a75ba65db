import type { Point } from '../../language/edits/positions.ts';
import type { DiagramNode, Size } from './diagram.ts';
import {
  atAngle,
  between,
  type Box,
  type Curve,
  directionOf,
  exitFrom,
  moved,
  nearestIn,
  pointOn,
  reachOf,
} from './geometry.ts';

// The ways in which an edge could be drawn, whatever else is there.

export interface Route {
  curve: Curve;
  label: Box;
}

export interface Candidate extends Route {
  /** What it costs even where nothing is in the way. */
  awkwardness: number;
  /** No later candidate is less awkward. */
  floor: number;
}

type End = DiagramNode & Point;

const BENDS = [0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20].flatMap((step) =>
  step === 0 ? [0] : [18 * step, -18 * step],
);
/** In eighths of a turn from the right, with up first. */
const LOOP_DIRECTIONS = [6, 0, 2, 4, 7, 5, 1, 3];
const LOOP_LENGTHS = [46, 90, 140, 200, 270, 350];
const CORNER_CLEARANCE = 36;
/** How far from a state's own line an arrow between it and its group meets the border. */
const RETURN_OFFSETS = [50, -50, 90, -90];

/** An arrow aims at the centre of a node, but at the nearest part of an open group. */
function aimAt(end: End, from: Point): Point {
  return end.group === 'open' ? nearestIn(end, from, CORNER_CLEARANCE) : end;
}

export function* arcs(
  from: End,
  to: End,
  { width, height }: Size,
  hasOpposite: boolean,
  { labelPlaces, bends }: { labelPlaces: readonly number[]; bends: number },
): Generator<Candidate> {
  const middle = between(aimAt(from, to), aimAt(to, from), 0.5);
  const [tail, head] = [aimAt(from, aimAt(to, middle)), aimAt(to, aimAt(from, middle))];
  const along = directionOf(tail, head);
  const sideways = { x: along.y, y: -along.x };
  // Edges in opposite directions each keep to their own side.
  const usual = hasOpposite ? (Math.abs(sideways.x) * width + Math.abs(sideways.y) * height) / 2 + 8 : 0;
  for (const bend of BENDS.slice(0, bends)) {
    const control = moved(between(tail, head, 0.5), sideways, 1.8 * (usual + bend));
    // A group is wide, so arrows that bend apart can meet it apart too.
    const footOn = (end: End, aim: Point): Point => aimAt(end, moved(aim, sideways, usual + bend));
    const start = exitFrom(from, footOn(from, tail), control);
    const end = exitFrom(to, footOn(to, head), control, 1);
    const curve: Curve = [start, between(start, control, 2 / 3), between(end, control, 2 / 3), end];
    const floor = 2 * Math.abs(bend) + bend ** 2 / 50;
    for (const place of labelPlaces) {
      const { x, y } = pointOn(curve, place);
      yield {
        curve,
        label: { x, y, width, height },
        awkwardness: floor + 300 * Math.abs(place - 0.5),
        floor,
      };
    }
  }
}

function labelBeyond(tip: Point, outward: Point, { width, height }: Size): Box {
  return { ...moved(tip, outward, reachOf({ width, height }, outward) - 1), width, height };
}

export function* loops(node: Box, size: Size): Generator<Candidate> {
  for (const length of LOOP_LENGTHS) {
    const floor = 2 * (length - LOOP_LENGTHS[0]);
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
      const label = labelBeyond(pointOn(curve, 0.5), outward, size);
      yield { curve, label, awkwardness: 6 * rank + floor, floor };
    }
  }
}

/** An arrow between a group and a state in it leaves the group and enters it again, so it turns outside. */
export function* returns(group: Box, inner: Box, size: Size, startsInside: boolean): Generator<Candidate> {
  for (const length of LOOP_LENGTHS) {
    const floor = 2 * (length - LOOP_LENGTHS[0]);
    for (const quarters of [0, 1, 2, 3]) {
      const outward = atAngle((quarters * Math.PI) / 2);
      const sideways = { x: -outward.y, y: outward.x };
      const leaving = (box: Box, point: Point): Point => exitFrom(box, point, moved(point, outward, 1), 1);
      const onInner = leaving(inner, inner);
      const crossing = leaving(group, inner);
      const depth = Math.hypot(crossing.x - onInner.x, crossing.y - onInner.y);
      for (const offset of RETURN_OFFSETS) {
        const onGroup = leaving(group, nearestIn(group, moved(inner, sideways, offset), 12));
        const [near, far] = [onGroup, crossing].map((point) => moved(point, outward, length + depth / 6));
        const curve: Curve = startsInside ? [onInner, far, near, onGroup] : [onGroup, near, far, onInner];
        const label = labelBeyond(pointOn(curve, startsInside ? 0.58 : 0.42), outward, size);
        yield { curve, label, awkwardness: depth + Math.abs(offset) / 4 + floor, floor };
      }
    }
  }
}
