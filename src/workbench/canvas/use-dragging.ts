import { useMemo, useState } from 'react';
import type { Point } from '../../language/edits/positions.ts';
import { drawFolded, type Sheet } from '../diagram/folding.ts';
import { isInside } from '../diagram/geometry.ts';
import { withRoomFor } from '../diagram/make-room.ts';
import { Nesting, type Positions } from '../diagram/nesting.ts';
import type { Drawing } from '../diagram/routing.ts';
import type { FlowProps } from './flow.tsx';
import { useFolds } from './folds.ts';
import { rehouseState } from './node-commands.ts';

interface Drag {
  id: string;
  /** Of its centre. */
  point: Point;
}

export interface Dragging {
  drawing: Drawing;
  /** The group that the dragged node would be in if it were dropped now. */
  receiver?: string;
  follow: (drag: Drag, isOver: boolean) => void;
}

/** The drawing as it follows a drag. The borders of other groups keep still meanwhile, so that the node can cross them. */
export function useDragging({ tab, diagram, positions, move }: FlowProps): Dragging {
  const folds = useFolds(tab, diagram);
  const [drag, setDrag] = useState<Drag>();
  const sheet = useMemo((): Sheet => ({ diagram, positions }), [diagram, positions]);
  const nesting = useMemo(() => new Nesting(diagram), [diagram]);
  const atRest = useMemo(() => drawFolded(sheet, folds), [sheet, folds]);
  const drawing = useMemo(() => {
    if (!drag) return atRest;
    const held = atRest.nodes.filter(({ id }) => !nesting.lineOf(id).includes(drag.id));
    const moved = { diagram, positions: positionsAfter(drag, positions, nesting, atRest) };
    return drawFolded(moved, folds, new Map(held.map((node) => [node.id, node])));
  }, [drag, atRest, nesting, diagram, positions, folds]);

  function receiverOf({ id, point }: Drag): string | undefined {
    return atRest.nodes.findLast(
      (node) => node.group && !nesting.lineOf(node.id).includes(id) && isInside(point, node),
    )?.id;
  }

  function follow(latest: Drag, isOver: boolean): void {
    setDrag(isOver ? undefined : latest);
    if (!isOver) return;
    const moved = positionsAfter(latest, positions, nesting, atRest);
    const receiver = receiverOf(latest);
    // The arrow keys move a node without a drag, and never change what it is in.
    if (drag && typeof tab === 'number' && receiver !== nesting.node(latest.id).parent) {
      rehouseState(tab, latest.id, receiver, sheet, moved);
    } else {
      move(withRoomFor(latest.id, { diagram, positions: moved }, folds));
    }
  }

  return { drawing, receiver: drag && receiverOf(drag), follow };
}

function positionsAfter(
  { id, point }: Drag,
  positions: Positions,
  nesting: Nesting,
  atRest: Drawing,
): Positions {
  return nesting.shifted(
    positions,
    id,
    atRest.nodes.find((node) => node.id === id)!,
    point,
  );
}
