import { useMemo, useState } from 'react';
import type { Point } from '../../language/edits/positions.ts';
import { drawFolded, type Sheet } from '../diagram/folding.ts';
import { isInside } from '../diagram/geometry.ts';
import { withRoomFor } from '../diagram/make-room.ts';
import { Nesting, type Positions } from '../diagram/nesting.ts';
import { RouteMemory } from '../diagram/route-memory.ts';
import type { Drawing } from '../diagram/routing.ts';
import type { FlowProps } from './flow.tsx';
import { useFolds } from './folds.ts';
import { rehouseStates } from './node-commands.ts';
import { selectedNodes } from './open-canvas.ts';

interface Drag {
  /** The node under the pointer. */
  id: string;
  /** Of its centre. */
  point: Point;
  /** The selected nodes that are in no selected group. */
  carried: string[];
}

export interface Dragging {
  drawing: Drawing;
  /** The group that the dragged node would be in if it were dropped now. */
  receiver?: string;
  follow: (id: string, point: Point) => void;
  drop: () => void;
}

/** The drawing as it follows a drag. The borders of other groups keep still meanwhile, so that the nodes can cross them. */
export function useDragging({ tab, diagram, positions, move }: FlowProps): Dragging {
  const folds = useFolds(tab, diagram);
  const [drag, setDrag] = useState<Drag>();
  const [memory] = useState(() => new RouteMemory());
  const sheet = useMemo((): Sheet => ({ diagram, positions }), [diagram, positions]);
  const nesting = useMemo(() => new Nesting(diagram), [diagram]);
  const atRest = useMemo(() => drawFolded(sheet, folds, { memory }), [sheet, folds, memory]);
  const drawing = useMemo(() => {
    if (!drag) return atRest;
    const still = atRest.nodes.filter(({ id, group }) => group && !isCarried(id, drag, nesting));
    const moved = { diagram, positions: positionsAfter(drag, positions, nesting, atRest) };
    return drawFolded(moved, folds, { held: new Map(still.map((node) => [node.id, node])), memory });
  }, [drag, atRest, nesting, diagram, positions, folds, memory]);

  /** States change their group only if all that are dragged are in the same. */
  function receiverOf(current: Drag): string | undefined {
    const { parent } = nesting.node(current.carried[0]);
    if (current.carried.some((id) => nesting.node(id).parent !== parent)) return parent;
    return atRest.nodes.findLast(
      (node) => node.group && !isCarried(node.id, current, nesting) && isInside(current.point, node),
    )?.id;
  }

  function follow(id: string, point: Point): void {
    const carried =
      drag?.carried ?? nesting.outermostOf([id, ...selectedNodes(atRest).map((node) => node.id)]);
    setDrag({ id, point, carried });
  }

  function drop(): void {
    if (!drag) return;
    setDrag(undefined);
    const moved = positionsAfter(drag, positions, nesting, atRest);
    const receiver = receiverOf(drag);
    if (typeof tab === 'number' && receiver !== nesting.node(drag.carried[0]).parent) {
      rehouseStates(tab, drag.carried, receiver, sheet, moved);
    } else {
      move(withRoomFor(drag.carried, { diagram, positions: moved }, folds));
    }
  }

  return { drawing, receiver: drag && receiverOf(drag), follow, drop };
}

function isCarried(id: string, { carried }: Drag, nesting: Nesting): boolean {
  return nesting.lineOf(id).some((each) => carried.includes(each));
}

function positionsAfter(
  { id, point, carried }: Drag,
  positions: Positions,
  nesting: Nesting,
  atRest: Drawing,
): Positions {
  return nesting.shifted(
    positions,
    carried,
    atRest.nodes.find((node) => node.id === id)!,
    point,
  );
}
