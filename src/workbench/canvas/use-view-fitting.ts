import { getViewportForBounds, useReactFlow, type Viewport } from '@xyflow/react';
import { type RefObject, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Point } from '../../language/edits/positions.ts';
import type { Size } from '../diagram/diagram.ts';
import { boundsOf, type Box } from '../diagram/geometry.ts';
import type { Drawing } from '../diagram/routing.ts';
import { selectedEdges, selectedNodes } from './open-canvas.ts';

export interface ViewFitting {
  /** Shows the whole drawing, now and whenever the frame changes size. */
  refit: () => void;
  /** Leaves the view to the user. */
  release: () => void;
  /** Moves the view no more than it takes to show this. */
  reveal: (box: Box) => void;
  /** Once the change that is under way has been drawn. */
  revealSelection: () => void;
  /** As `revealSelection`, but only if the frame cuts a selected node off. */
  keepSelectionInView: () => void;
  /** To a size that can be read. */
  closeIn: (centre: Point) => void;
  zoomBy: (factor: number) => void;
  /** In pixels of the screen. */
  panBy: (offset: Point) => void;
}

export const ZOOM = { least: 0.01, most: 2 };
const MOST_FITTING_ZOOM = 1.1;
/** A drawing that would have to shrink more than this opens at its start, at a size that can be read. */
const FIRST_VIEW = { leastZoom: 0.3, closeZoom: 0.7 };

/** The tools and the hints are above and below it. */
const MARGIN = { x: 16, top: 48, bottom: 32 };
const PADDING = { x: `${MARGIN.x}px`, top: `${MARGIN.top}px`, bottom: `${MARGIN.bottom}px` } as const;

function fitting(bounds: Drawing['bounds'], { width, height }: Size, most = MOST_FITTING_ZOOM): Viewport {
  return getViewportForBounds(bounds, width, height, ZOOM.least, most, PADDING);
}

function firstView({ bounds, nodes }: Drawing, size: Size): Viewport {
  const whole = fitting(bounds, size);
  if (whole.zoom >= FIRST_VIEW.leastZoom) return whole;
  const start = nodes.find(({ isInitial, group }) => isInitial && group !== 'open') ?? nodes[0];
  const zoom = FIRST_VIEW.closeZoom;
  // Where the start is at the rim of the drawing, it is at the rim of the view.
  const along = (centre: number, from: number, extent: number, room: number): number =>
    extent * zoom < room
      ? room / 2 - (from + extent / 2) * zoom
      : Math.min(
          MARGIN.top - from * zoom,
          Math.max(room / 2 - centre * zoom, room - MARGIN.top - (from + extent) * zoom),
        );
  return {
    x: along(start.x, bounds.x, bounds.width, size.width),
    y: along(start.y, bounds.y, bounds.height, size.height),
    zoom,
  };
}

function showing(bounds: Drawing['bounds'], { x, y, zoom }: Viewport, size: Size): Viewport {
  const fitted = fitting(bounds, size, zoom);
  if (fitted.zoom < zoom) return fitted;
  const clamp = (value: number, least: number, most: number): number =>
    Math.min(Math.max(value, least), most);
  return {
    x: clamp(x, MARGIN.x - bounds.x * zoom, size.width - MARGIN.x - (bounds.x + bounds.width) * zoom),
    y: clamp(
      y,
      MARGIN.top - bounds.y * zoom,
      size.height - MARGIN.bottom - (bounds.y + bounds.height) * zoom,
    ),
    zoom,
  };
}

function isWithinFrame(box: Box, { x, y, zoom }: Viewport, frame: Size): boolean {
  const fits = (centre: number, extent: number, room: number): boolean =>
    centre - extent / 2 >= 0 && centre + extent / 2 <= room;
  return (
    fits(x + box.x * zoom, box.width * zoom, frame.width) &&
    fits(y + box.y * zoom, box.height * zoom, frame.height)
  );
}

/** React Flow's own fitting knows nothing of labels and loops. */
export function useViewFitting(
  frame: RefObject<HTMLElement | null>,
  drawing: Drawing,
): ViewFitting & { start: () => void; hasStarted: boolean } {
  const flow = useReactFlow();
  const mode = useRef<'first' | 'whole' | 'free'>('first');
  const [fits, setFits] = useState(0);
  const [hasStarted, setStarted] = useState(false);
  const [request, setRequest] = useState<{ isIfCutOff: boolean }>();
  const sizeOfFrame = (): Size => ({
    width: frame.current!.clientWidth,
    height: frame.current!.clientHeight,
  });

  function fit(): void {
    if (mode.current === 'free' || drawing.nodes.length === 0 || !frame.current) return;
    const size = sizeOfFrame();
    void flow.setViewport(
      mode.current === 'first' ? firstView(drawing, size) : fitting(drawing.bounds, size),
    );
  }
  const onResize = useEffectEvent(fit);
  // An observer also reports once as it starts.
  useEffect(() => {
    const observer = new ResizeObserver(() => onResize());
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, [frame, fits]);

  function change(viewport: Viewport): void {
    const { x, y, zoom } = flow.getViewport();
    if (Math.hypot(viewport.x - x, viewport.y - y) < 1 && viewport.zoom === zoom) return;
    mode.current = 'free';
    void flow.setViewport(viewport);
  }

  function reveal(...boxes: Box[]): void {
    if (boxes.length > 0) change(showing(boundsOf(boxes), flow.getViewport(), sizeOfFrame()));
  }

  const showSelection = useEffectEvent((isIfCutOff: boolean) => {
    const nodes = selectedNodes(drawing);
    if (isIfCutOff && nodes.every((node) => isWithinFrame(node, flow.getViewport(), sizeOfFrame()))) return;
    reveal(...nodes, ...selectedEdges(drawing).map(({ label }) => label));
  });
  useEffect(() => {
    if (request) showSelection(request.isIfCutOff);
  }, [request]);

  return {
    hasStarted,
    start: () => {
      fit();
      setStarted(true);
    },
    refit: () => {
      mode.current = 'whole';
      setFits((count) => count + 1);
    },
    release: () => (mode.current = 'free'),
    reveal,
    revealSelection: () => setRequest({ isIfCutOff: false }),
    keepSelectionInView: () => setRequest({ isIfCutOff: true }),
    closeIn: ({ x, y }) => {
      mode.current = 'free';
      void flow.setCenter(x, y, { zoom: FIRST_VIEW.closeZoom });
    },
    zoomBy: (factor) => {
      mode.current = 'free';
      void flow.zoomTo(flow.getZoom() * factor);
    },
    panBy: (offset) => {
      const { x, y, zoom } = flow.getViewport();
      change({ x: x + offset.x, y: y + offset.y, zoom });
    },
  };
}
