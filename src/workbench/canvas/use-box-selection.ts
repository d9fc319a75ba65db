import { useReactFlow } from '@xyflow/react';
import { type PointerEvent, useState } from 'react';
import type { Point } from '../../language/edits/positions.ts';
import { type Box, boxAround, isInside, overlapOf } from '../diagram/geometry.ts';
import type { Drawing, DrawnNode } from '../diagram/routing.ts';
import { selectSeveral } from '../store/selection.ts';
import { selectionOf } from './open-canvas.ts';

/** Up to so many pixels, it is a click. */
const CLICK_SLACK = 4;

type Handler = (event: PointerEvent<HTMLElement>) => void;

interface BoxSelection {
  /** In the drawing. */
  box?: Box;
  start: Handler;
  follow: Handler;
  end: () => void;
}

/** A box that is drawn inside an open group is about its states, so a group must be in it whole. */
function isCaught(node: DrawnNode, box: Box): boolean {
  if (node.group !== 'open') return overlapOf(node, box) > 0;
  return isInside(node, { ...box, width: box.width - node.width, height: box.height - node.height });
}

/** Shift and a drag. React Flow's own box misses the nodes that are only sketched. */
export function useBoxSelection({ nodes }: Drawing): BoxSelection {
  const flow = useReactFlow();
  const [origin, setOrigin] = useState<Point>();
  const [box, setBox] = useState<Box>();
  return {
    box,
    start: (event) => {
      const isOnControl = (event.target as Element).closest('input, button, [role="menu"]');
      if (!event.shiftKey || event.button !== 0 || isOnControl) return;
      // No mouse events follow, so nothing is panned or dragged. A click still does.
      event.preventDefault();
      setOrigin({ x: event.clientX, y: event.clientY });
    },
    follow: ({ clientX: x, clientY: y, currentTarget, pointerId }) => {
      if (!origin || (!box && Math.hypot(x - origin.x, y - origin.y) <= CLICK_SLACK)) return;
      currentTarget.setPointerCapture(pointerId);
      const corners = [origin, { x, y }].map((corner) =>
        flow.screenToFlowPosition(corner, { snapToGrid: false }),
      );
      const now = boxAround(corners.map((corner) => ({ ...corner, width: 0, height: 0 })));
      setBox(now);
      selectSeveral(nodes.filter((node) => isCaught(node, now)).map(selectionOf));
    },
    end: () => {
      setOrigin(undefined);
      setBox(undefined);
    },
  };
}
