import type { Point } from '../../language/edits/positions.ts';
import { drawFolded, type Sheet } from './folding.ts';
import { type Box, boxAround, grown, moved, overlapOf } from './geometry.ts';
import { footprintOf, Nesting, type Positions } from './nesting.ts';

const LEAST_GAP = 8;
/** Enough for an arrow with a short label. */
const NEW_GAP = 60;

const DIRECTIONS = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

/** Pushes aside what a node has come to cover, and then what each group around it has, so that none seems to be in another. */
export function withRoomFor(
  id: string,
  { diagram, positions }: Sheet,
  folds: ReadonlySet<string>,
): Positions {
  const nesting = new Nesting(diagram);
  if (!nesting.hasGroups) return positions;
  const stillFolded = new Set([...folds].filter((group) => !nesting.around(id).includes(group)));
  let result = positions;
  for (const kept of nesting.lineOf(id).toReversed()) {
    const { parent } = nesting.node(kept);
    const level = drawFolded({ diagram, positions: result }, stillFolded).nodes.filter(
      (node) => node.parent === parent,
    );
    const boxes = new Map(level.map((node) => [node.id, boxAround(footprintOf(node))]));
    const fixed = boxes.get(kept)!;
    boxes.delete(kept);
    for (const covered of boxes.values()) {
      if (overlapOf(grown(fixed, LEAST_GAP), covered) === 0) continue;
      const { direction, distance } = wayOut(covered, fixed);
      // All that lies beyond it goes along, so it is pushed onto nothing else.
      for (const [other, box] of boxes) {
        if (along(direction, box) < along(direction, covered)) continue;
        const place = moved(box, direction, distance);
        result = nesting.shifted(result, other, box, place);
        boxes.set(other, { ...box, ...place });
      }
    }
  }
  return result;
}

function along(direction: Point, { x, y }: Point): number {
  return direction.x * x + direction.y * y;
}

function wayOut(box: Box, obstacle: Box): { direction: Point; distance: number } {
  const ways = DIRECTIONS.map((direction) => {
    const clear = direction.x === 0 ? (box.height + obstacle.height) / 2 : (box.width + obstacle.width) / 2;
    return { direction, distance: clear + NEW_GAP - along(direction, box) + along(direction, obstacle) };
  });
  return ways.toSorted((a, b) => a.distance - b.distance)[0];
}
