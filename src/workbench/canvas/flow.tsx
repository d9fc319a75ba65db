import { Background, ReactFlow, useReactFlow, ViewportPortal } from '@xyflow/react';
import {
  type FocusEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
  useDeferredValue,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
} from 'react';
import type { Point } from '../../language/edits/positions.ts';
import type { Diagram } from '../diagram/diagram.ts';
import { freePlace } from '../diagram/free-places.ts';
import { boundsOf } from '../diagram/geometry.ts';
import type { Positions } from '../diagram/nesting.ts';
import { type Trace, useTrace } from '../store/playback.ts';
import { isSelectedBy, type Tab, useSelected } from '../store/selection.ts';
import { onClipboardEvent } from './clipboard.ts';
import { DraftEdge, FlowEdge } from './flow-edge.tsx';
import { flowEdges, flowNodes } from './flow-elements.ts';
import { FlowNode } from './flow-node.tsx';
import { drawnAt, GRID_STEP, onCanvasKey } from './keys.ts';
import { lastInput, returnAfterNaming } from './naming.ts';
import { drawNode } from './node-commands.ts';
import { type OpenCanvas, openCanvas } from './open-canvas.ts';
import type { Paint } from './paint.ts';
import type { MenuItem } from './point-menu.tsx';
import { clickEdge, clickNode, clickPane, doubleClickNode, doubleClickPane, grabNode } from './pointer.ts';
import { SelectionBar } from './selection-bar.tsx';
import { Sketch } from './sketch.tsx';
import { Tools } from './tools.tsx';
import { useAsking } from './use-asking.tsx';
import { useBoxSelection } from './use-box-selection.ts';
import { useCloseUp } from './use-close-up.ts';
import { useDragging } from './use-dragging.ts';
import { useViewFitting, ZOOM } from './use-view-fitting.ts';
import './selection.css';

const KEY_HELP = 'Enter selects it. Arrow keys then move it, and with Control select a neighbour.';

/** The selection and the keys are ours, because they also reach what is only sketched. */
const SETTINGS = {
  nodeTypes: { shape: FlowNode },
  edgeTypes: { route: FlowEdge },
  nodeOrigin: [0.5, 0.5] as [number, number],
  connectionLineComponent: DraftEdge,
  connectionDragThreshold: 6,
  connectionRadius: 0,
  connectOnClick: false,
  disableKeyboardA11y: true,
  ariaLabelConfig: { 'edge.a11yDescription.default': KEY_HELP },
  deleteKeyCode: null,
  selectionKeyCode: null,
  multiSelectionKeyCode: null,
  panActivationKeyCode: null,
  zoomOnDoubleClick: false,
  elevateEdgesOnSelect: false,
  elevateNodesOnSelect: false,
  snapToGrid: true,
  snapGrid: [GRID_STEP, GRID_STEP] as [number, number],
  minZoom: ZOOM.least,
  maxZoom: ZOOM.most,
};

/** Says what drawing means on a diagram that has several kinds of node and edge. */
export interface FlowEditor {
  additions: (at?: Point) => MenuItem[];
  connections: (source: string, target: string) => MenuItem[];
  click: (id: string) => void;
}

export interface FlowProps {
  /** The diagram of the document that drawing adds to. Without one, nothing can be drawn. */
  tab?: Tab;
  /** For a picture that is saved. */
  name: string;
  diagram: Diagram;
  positions: Positions;
  move: (positions: Positions) => void;
  painter: (trace?: Trace) => Paint;
  note?: string;
  editor?: FlowEditor;
  children?: ReactNode;
}

export function Flow(props: FlowProps): ReactNode {
  const { tab, name, diagram, positions, painter, move, editor } = props;
  const flow = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const selected = useSelected();
  // A new result is painted after the other panes have it, in tasks of its own.
  const trace = useDeferredValue(useTrace());
  const { drawing, receiver, follow, drop } = useDragging(props);
  const paint = useMemo(() => painter(trace), [painter, trace]);
  const isSelected = useMemo(() => isSelectedBy(selected), [selected]);
  const nodes = useMemo(
    () => flowNodes(drawing, paint, isSelected, receiver),
    [drawing, paint, isSelected, receiver],
  );
  const edges = useMemo(() => flowEdges(drawing, paint, isSelected), [drawing, paint, isSelected]);
  const view = useViewFitting(frame, drawing);
  const { close, sketched } = useCloseUp(nodes, edges, view.hasStarted);
  const boxing = useBoxSelection(drawing);
  const focus = (): void => frame.current?.focus();
  const { menu, ...asking } = useAsking(props, focus);
  const sheet = { diagram, positions };

  function add(point?: Point): void {
    const andShow = (act: () => void) => (): void => {
      act();
      if (point) view.release();
      else view.revealSelection();
    };
    if (!editor) return andShow(() => drawNode(tab!, point ?? freePlace(diagram, positions), sheet))();
    const items = editor.additions(point).map((item) => ({ ...item, run: andShow(item.run) }));
    const { x, y, width, height } = frame.current!.getBoundingClientRect();
    asking.ask(
      'Add what?',
      items,
      point ?? flow.screenToFlowPosition({ x: x + width / 2, y: y + height / 3 }),
    );
  }

  const canvas: OpenCanvas = { tab, name, sheet, drawing, view, focus, move, add, ...asking };
  useOpenCanvas(canvas);
  const pointOf = ({ clientX: x, clientY: y }: MouseEvent): Point => flow.screenToFlowPosition({ x, y });

  /** React Flow keeps a click from moving the focus, which a field that is being typed in waits for. */
  function onPointerDown(event: PointerEvent<HTMLElement>): void {
    if (!(event.target as Element).closest('input, button, [role="menu"]')) focus();
    lastInput.isKey = false;
    boxing.start(event);
  }

  function onFocus({ target }: FocusEvent): void {
    const { node, edge } = target.matches(':focus-visible') ? drawnAt(canvas, target) : {};
    if (node ?? edge) view.reveal(node ?? edge!.label);
  }

  const chosen = [...nodes, ...edges].filter((each) => each.selected);
  const outline = boxing.box && boundsOf([boxing.box]);
  return (
    <div
      className={tab === 'gates' ? 'flow gates' : 'flow'}
      ref={frame}
      role="group"
      aria-label="Canvas"
      tabIndex={0}
      onDoubleClick={(event) => doubleClickPane(canvas, event, pointOf(event), sketched.nodes.length > 0)}
      onKeyDown={(event) => onCanvasKey(canvas, event)}
      onFocus={onFocus}
      onPointerDownCapture={onPointerDown}
      onPointerMove={boxing.follow}
      onPointerUp={boxing.end}
      onPointerCancel={boxing.end}
    >
      <ReactFlow
        {...SETTINGS}
        {...close}
        nodesConnectable={tab !== undefined}
        onConnect={({ source, target }) => asking.connect(source, target)}
        onNodeDragStart={(event, { data }) => grabNode(event, data.node)}
        onNodeDrag={(_, { id, position }) => follow(id, position)}
        onNodeDragStop={drop}
        onNodeClick={(event, { data }) => clickNode(canvas, event, data.node)}
        onNodeDoubleClick={(event, { data }) => doubleClickNode(canvas, event, data.node, pointOf(event))}
        onEdgeClick={(event, { data }) => clickEdge(event, data!.edge)}
        onPaneClick={(event) => clickPane(canvas, event, pointOf(event), sketched.nodes.length > 0)}
        onInit={view.start}
        onMoveStart={(event) => event && view.release()}
      >
        {sketched.nodes.length === 0 && <Background gap={20} />}
        <ViewportPortal>
          <Sketch elements={sketched} />
          {outline && (
            <div
              className="selection-box"
              style={{ left: outline.x, top: outline.y, width: outline.width, height: outline.height }}
            />
          )}
        </ViewportPortal>
        {selected.length > 1 && chosen.length > 0 && (
          <SelectionBar count={selected.length} isEditable={tab !== undefined} />
        )}
        {props.children}
        <Tools {...props} isEmpty={drawing.nodes.length === 0} />
      </ReactFlow>
      <span className="announcement" aria-live="polite">
        {selected.length > 1
          ? `${selected.length} selected`
          : chosen.length > 0 && `Selected: ${chosen[0].ariaLabel}`}
      </span>
      {menu}
    </div>
  );
}

/** Offers it to the commands and the clipboard for as long as it is in view. */
function useOpenCanvas(canvas: OpenCanvas): void {
  useLayoutEffect(() => {
    openCanvas.current = canvas;
    return () => void (openCanvas.current = undefined);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['copy', 'cut', 'paste'] as const) addEventListener(type, onClipboardEvent, listening);
    addEventListener('keydown', returnAfterNaming, listening);
    return () => listening.abort();
  }, []);
}
