import {
  Background,
  type Connection,
  type EdgeChangeset,
  type NodeChangeset,
  ReactFlow,
  useReactFlow,
} from '@xyflow/react';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useMemo, useRef, useState } from 'react';
import type { Point } from '../../language/edits/positions.ts';
import { type Diagram, TITLE_HEIGHT } from '../diagram/diagram.ts';
import type { Drawing } from '../diagram/routing.ts';
import type { Positions } from '../diagram/nesting.ts';
import { type Trace, usePlayback, useTrace } from '../store/playback.ts';
import { select, type Tab, useSelection } from '../store/selection.ts';
import { deleteSelection, drawTransition } from './commands.ts';
import { DraftEdge, FlowEdge, type FlowEdgeType } from './flow-edge.tsx';
import { flowEdges, flowNodes } from './flow-elements.ts';
import { FlowNode, type FlowNodeType } from './flow-node.tsx';
import { drawNode, drawState, toggleFold } from './node-commands.ts';
import type { Paint } from './paint.ts';
import { type MenuItem, PointMenu, type Question } from './point-menu.tsx';
import { type DraftRelation, RelationMenu } from './relation-menu.tsx';
import { RoleMenu } from './role-menu.tsx';
import { Tools } from './tools.tsx';
import { useDragging } from './use-dragging.ts';
import { useViewFitting } from './use-view-fitting.ts';

const NODE_TYPES = { shape: FlowNode };
const EDGE_TYPES = { route: FlowEdge };
const CENTRE: [number, number] = [0.5, 0.5];
const GRID: [number, number] = [10, 10];
const MOST_NODES_DRAWN_UNSEEN = 150;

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
  const { tab, diagram, positions, painter, editor } = props;
  const flow = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const selection = useSelection((state) => state.selection);
  const trace = useTrace();
  const { drawing, receiver, follow } = useDragging(props);
  const paint = useMemo(() => painter(trace), [painter, trace]);
  const nodes = useMemo(
    () => flowNodes(drawing, paint, selection, receiver),
    [drawing, paint, selection, receiver],
  );
  const edges = useMemo(() => flowEdges(drawing, paint, selection), [drawing, paint, selection]);
  const fitting = useViewFitting(frame, drawing);
  const [asked, setAsked] = useState<{ index: number; at: Point }>();
  const [draft, setDraft] = useState<DraftRelation>();
  const [question, setQuestion] = useState<Question>();

  function followSelection(
    changes: NodeChangeset<FlowNodeType> | EdgeChangeset<FlowEdgeType>,
    items: Drawing['nodes'] | Drawing['edges'],
  ): void {
    const chosen = changes.toArray().find((change) => change.type === 'select' && change.selected);
    if (chosen && 'id' in chosen) select(items.find(({ id }) => id === chosen.id)?.selection);
  }

  function onNodesChange(changes: NodeChangeset<FlowNodeType>): void {
    followSelection(changes, drawing.nodes);
    for (const { id, position, dragging } of changes.getByType('position')) {
      if (position) follow({ id, point: position }, !dragging);
    }
  }

  function onDoubleClick({ target, clientX, clientY }: MouseEvent): void {
    if (tab === undefined || !(target as Element).classList.contains('react-flow__pane')) return;
    fitting.release();
    const at = { x: clientX, y: clientY };
    const point = flow.screenToFlowPosition(at);
    if (editor) setQuestion({ label: 'Add what?', items: editor.additions(point), at });
    else drawNode(tab, point, { diagram, positions });
  }

  /** The inside of an open group is a canvas of its own. Anywhere else on a node, it is renamed. */
  function onNodeDoubleClick(
    { target, clientX, clientY }: MouseEvent,
    { data: { node } }: FlowNodeType,
  ): void {
    if ((target as Element).closest('input, .fold')) return;
    const point = flow.screenToFlowPosition({ x: clientX, y: clientY });
    const isBelowTitle = node.group === 'open' && point.y > node.y - node.height / 2 + TITLE_HEIGHT;
    if (!isBelowTitle || typeof tab !== 'number') return select(node.selection, true);
    fitting.release();
    drawState(tab, point, { diagram, positions }, node.id);
  }

  function onConnect({ source, target }: Connection): void {
    if (typeof tab === 'number') return drawTransition(tab, source, target);
    const at = flow.flowToScreenPosition(positions.get(target)!);
    if (editor) {
      const items = editor.connections(source, target);
      if (items.length === 1) items[0].run();
      if (items.length > 1) setTimeout(() => setQuestion({ label: 'Which connection?', items, at }));
      return;
    }
    const [cause, effect] = [source, target].map((id) =>
      diagram.nodes.find((node) => node.id === id)!.path.join('.'),
    );
    // The menu would take the click that ends the drag for one outside it.
    setTimeout(() => setDraft({ cause, effect, at }));
  }

  function onNodeClick({ target, clientX, clientY }: MouseEvent, { data }: FlowNodeType): void {
    const chosen = data.node.selection;
    if ((target as Element).closest('.fold')) return toggleFold(tab, data.node.id, { diagram, positions });
    // While faults are in view, what matters of a variable is whether a test can set it or see it.
    if (usePlayback.getState().tab !== 'faults' || chosen?.kind !== 'variable') {
      return editor?.click(data.node.id);
    }
    setAsked({ index: chosen.index, at: { x: clientX, y: clientY } });
  }

  function onKeyDown({ key, target }: KeyboardEvent): void {
    if ((target as Element).closest('input, [role="menu"]')) return;
    if (key === 'Delete' || key === 'Backspace') deleteSelection();
    if (key === 'Escape') select(undefined);
    if (key === 'F2' && selection) select(selection, true);
  }

  /** React Flow keeps a click from moving the focus, which a field that is being typed in waits for. */
  function takeFocus({ target }: MouseEvent): void {
    if (!(target as Element).closest('input, button, [role="menu"]')) frame.current!.focus();
  }

  return (
    <div
      className={tab === 'gates' ? 'flow gates' : 'flow'}
      ref={frame}
      tabIndex={-1}
      onDoubleClick={onDoubleClick}
      onKeyDown={onKeyDown}
      onPointerDownCapture={takeFocus}
    >
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        nodeOrigin={CENTRE}
        onNodesChange={onNodesChange}
        onEdgesChange={(changes) => followSelection(changes, drawing.edges)}
        onConnect={onConnect}
        onNodeClick={onNodeClick}
        onNodeDoubleClick={onNodeDoubleClick}
        onPaneClick={() => select(undefined)}
        onInit={fitting.refit}
        onMoveStart={(event) => event && fitting.release()}
        connectionLineComponent={DraftEdge}
        connectionDragThreshold={6}
        connectionRadius={0}
        nodesConnectable={tab !== undefined}
        connectOnClick={false}
        deleteKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        zoomOnDoubleClick={false}
        elevateEdgesOnSelect={false}
        elevateNodesOnSelect={false}
        snapToGrid
        snapGrid={GRID}
        minZoom={0.05}
        onlyRenderVisibleElements={nodes.length > MOST_NODES_DRAWN_UNSEEN}
      >
        <Background gap={20} />
        <Tools {...props} drawing={drawing} fitting={fitting} />
        {props.children}
      </ReactFlow>
      {asked && <RoleMenu {...asked} close={() => setAsked(undefined)} />}
      {question && <PointMenu {...question} close={() => setQuestion(undefined)} />}
      {draft && <RelationMenu draft={draft} close={() => setDraft(undefined)} />}
    </div>
  );
}
