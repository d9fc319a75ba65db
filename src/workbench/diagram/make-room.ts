import type { Point } from '../../language/edits/positions.ts';
import { drawFolded, type Sheet } from './folding.ts';
import { type Box, boxAround, grown, moved, overlapOf } from './geometry.ts';
import { footprintOf, Nesting, type Positions } from './nesting.ts';
import type { DrawnNode } from './routing.ts';

const LEAST_GAP = 8;
/** Enough for an arrow with a short label. */
const NEW_GAP = 60;

const DIRECTIONS = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

/** Pushes aside what some nodes have come to cover, and then what each group around them has, so that none seems to be in another. */
export function withRoomFor(
  ids: readonly string[],
  { diagram, positions }: Sheet,
  folds: ReadonlySet<string>,
): Positions {
  const nesting = new Nesting(diagram);
  if (!nesting.hasGroups) return positions;
  const kept = new Set(ids.flatMap((id) => nesting.lineOf(id)));
  const around = new Set(ids.flatMap((id) => nesting.around(id)));
  const stillFolded = new Set([...folds].filter((group) => !around.has(group)));
  const levels = [...around].sort((a, b) => nesting.around(b).length - nesting.around(a).length);
  let result = positions;
  for (const parent of [...levels, undefined]) {
    const { nodes } = drawFolded({ diagram, positions: result }, stillFolded);
    const level = nodes.filter((node) => node.parent === parent);
    const boxOf = (node: DrawnNode): Box => boxAround(footprintOf(node));
    const boxes = new Map(level.filter(({ id }) => !kept.has(id)).map((node) => [node.id, boxOf(node)]));
    for (const fixed of level.filter(({ id }) => kept.has(id)).map(boxOf)) {
      for (const covered of boxes.values()) {
        if (overlapOf(grown(fixed, LEAST_GAP), covered) === 0) continue;
        const { direction, distance } = wayOut(covered, fixed);
        // All that lies beyond it goes along, so it is pushed onto nothing else.
        const beyond = [...boxes].filter(([, box]) => along(direction, box) >= along(direction, covered));
        const pushed = beyond.map(([id]) => id);
        result = nesting.shifted(result, pushed, covered, moved(covered, direction, distance));
        for (const [id, box] of beyond) boxes.set(id, { ...box, ...moved(box, direction, distance) });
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
