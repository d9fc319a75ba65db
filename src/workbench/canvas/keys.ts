import type { KeyboardEvent } from 'react';
import type { Point } from '../../language/edits/positions.ts';
import { moved } from '../diagram/geometry.ts';
import { withRoomFor } from '../diagram/make-room.ts';
import { Nesting } from '../diagram/nesting.ts';
import type { DrawnNode } from '../diagram/routing.ts';
import { type Command, runShortcut } from '../shell/command.ts';
import { isSameSelection, select, selectedNow, selectSeveral, toggleSelected } from '../store/selection.ts';
import { always, COMMANDS, onCanvas } from './canvas-commands.ts';
import { foldsOn } from './folds.ts';
import { lastInput } from './naming.ts';
import { type OpenCanvas, selectedEdges, selectedNodes, selectionOf } from './open-canvas.ts';

export const GRID_STEP = 10;
const LONG_STEP = 40;
const VIEW_PIXELS_PER_STEP = 5;
/** A node that lies this much further straight ahead is taken before one that lies to the side. */
const SIDEWAYS_WEIGHT = 2;

const DIRECTIONS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** It never changes which group a state is in. */
function nudge({ drawing, sheet, tab, move, view }: OpenCanvas, direction: Point, step: number): void {
  const nesting = new Nesting(sheet.diagram);
  const ids = nesting.outermostOf(selectedNodes(drawing).map(({ id }) => id));
  const origin = { x: 0, y: 0 };
  if (ids.length === 0) return view.panBy(moved(origin, direction, -step * VIEW_PIXELS_PER_STEP));
  const positions = nesting.shifted(sheet.positions, ids, origin, moved(origin, direction, step));
  move(withRoomFor(ids, { ...sheet, positions }, foldsOn(tab)));
  view.revealSelection();
}

/** An open group is where its name is, because its centre may be that of a state in it. */
function placeOf({ x, y, width, height, group }: DrawnNode): Point {
  return group === 'open' ? { x: x - width / 2, y: y - height / 2 } : { x, y };
}

/** From the node that was selected last, or from an arrow. With no selection, it is the first node. */
function nodeTowards({ drawing }: OpenCanvas, direction: Point): DrawnNode | undefined {
  const last = selectedNow().at(-1);
  const current = drawing.nodes.find((node) => isSameSelection(selectionOf(node), last));
  const from = current ? placeOf(current) : selectedEdges(drawing).at(0)?.label;
  if (!from) return drawing.nodes.at(0);
  const costs = drawing.nodes.map(placeOf).map(({ x, y }) => {
    const ahead = (x - from.x) * direction.x + (y - from.y) * direction.y;
    const sideways = Math.abs((x - from.x) * direction.y - (y - from.y) * direction.x);
    return ahead > 0 ? ahead + SIDEWAYS_WEIGHT * sideways : Infinity;
  });
  const least = costs.reduce((a, b) => Math.min(a, b));
  return least < Infinity ? drawing.nodes[costs.indexOf(least)] : undefined;
}

function go(canvas: OpenCanvas, direction: Point, adds: boolean): void {
  const node = nodeTowards(canvas, direction);
  if (!node) return;
  const others = adds ? selectedNow().filter((each) => !isSameSelection(each, selectionOf(node))) : [];
  selectSeveral([...others, selectionOf(node)]);
  canvas.view.revealSelection();
}

const SHORTCUTS: Command[] = [
  ...Object.values(COMMANDS),
  { ...COMMANDS.remove, keys: 'Backspace' },
  { ...COMMANDS.zoomIn, keys: '=' },
  ...Object.entries(DIRECTIONS).flatMap(([key, direction]) => [
    onCanvas('Move', key, always, (canvas) => nudge(canvas, direction, GRID_STEP)),
    onCanvas('Move further', `Shift+${key}`, always, (canvas) => nudge(canvas, direction, LONG_STEP)),
    onCanvas('Select', `Ctrl+${key}`, always, (canvas) => go(canvas, direction, false)),
    onCanvas('Select as well', `Ctrl+Shift+${key}`, always, (canvas) => go(canvas, direction, true)),
  ]),
];

/** The node or the arrow that an element of the page stands for. */
export function drawnAt(
  { drawing }: OpenCanvas,
  element: Element,
): { node?: DrawnNode; edge?: OpenCanvas['drawing']['edges'][number] } {
  const isIt = ({ id }: { id: string }): boolean => id === element.getAttribute('data-id');
  if (element.matches('.react-flow__node')) return { node: drawing.nodes.find(isIt) };
  return element.matches('.react-flow__edge') ? { edge: drawing.edges.find(isIt) } : {};
}

function click(canvas: OpenCanvas, { target, shiftKey }: KeyboardEvent): void {
  const { node, edge } = drawnAt(canvas, target as Element);
  const selection = node ? selectionOf(node) : edge?.selection;
  if (selection && shiftKey) return toggleSelected(selection);
  if (selection) select(selection);
  const nodes = selectedNodes(canvas.drawing);
  if (nodes.length === 1) canvas.activate(nodes[0]);
}

export function onCanvasKey(canvas: OpenCanvas, event: KeyboardEvent): void {
  const target = event.target as Element;
  lastInput.isKey = true;
  // Menus and the choice of a gate have keys of their own.
  if (event.defaultPrevented || target.closest('input, [role="menu"]')) return;
  const isClick = (event.key === 'Enter' || event.key === ' ') && !event.ctrlKey && !event.metaKey;
  if (!isClick) return void runShortcut(SHORTCUTS, event);
  if (target.closest('button, a')) return;
  event.preventDefault();
  click(canvas, event);
}
