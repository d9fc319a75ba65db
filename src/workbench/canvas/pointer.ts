import type { MouseEvent } from 'react';
import type { Point } from '../../language/edits/positions.ts';
import { type DiagramEdge, TITLE_HEIGHT } from '../diagram/diagram.ts';
import { grown, isInside } from '../diagram/geometry.ts';
import type { DrawnNode } from '../diagram/routing.ts';
import { isSelectedBy, select, selectedNow, type Selection, toggleSelected } from '../store/selection.ts';
import { startRenaming } from './naming.ts';
import { drawState, toggleFold } from './node-commands.ts';
import { type OpenCanvas, selectionOf } from './open-canvas.ts';

// What clicks on a canvas do. Each `point` is in the drawing. From afar, the nodes are only sketched on the pane.

type Modifiers = Pick<MouseEvent, 'shiftKey' | 'ctrlKey' | 'metaKey'>;

const SKETCHED_REACH = 30;

function adds({ shiftKey, ctrlKey, metaKey }: Modifiers): boolean {
  return shiftKey || ctrlKey || metaKey;
}

function choose(event: Modifiers, selection?: Selection): void {
  if (!adds(event)) select(selection);
  else if (selection) toggleSelected(selection);
}

export function grabNode(event: Modifiers, node: DrawnNode): void {
  if (!isSelectedBy(selectedNow())(selectionOf(node))) choose(event, selectionOf(node));
}

export function clickNode(canvas: OpenCanvas, event: MouseEvent, node: DrawnNode): void {
  const target = event.target as Element;
  if (target.closest('input')) return;
  choose(event, selectionOf(node));
  if (target.closest('.fold')) toggleFold(canvas.tab, node.id, canvas.sheet);
  else if (!adds(event)) canvas.activate(node);
}

export function clickEdge(event: MouseEvent, { selection }: DiagramEdge): void {
  choose(event, selection);
}

export function clickPane({ drawing }: OpenCanvas, event: MouseEvent, point: Point, isAfar: boolean): void {
  const node = isAfar
    ? drawing.nodes.findLast((each) => isInside(point, grown(each, SKETCHED_REACH)))
    : undefined;
  choose(event, node && selectionOf(node));
}

export function doubleClickPane(
  canvas: OpenCanvas,
  { target }: MouseEvent,
  point: Point,
  isAfar: boolean,
): void {
  if (!(target as Element).classList.contains('react-flow__pane')) return;
  if (isAfar) canvas.view.closeIn(point);
  else if (canvas.tab !== undefined) canvas.add(point);
}

/** The inside of an open group is a canvas of its own. Anywhere else on a node, it is renamed. */
export function doubleClickNode(
  { tab, sheet, view }: OpenCanvas,
  event: MouseEvent,
  node: DrawnNode,
  point: Point,
): void {
  if (adds(event) || (event.target as Element).closest('input, .fold')) return;
  const isBelowTitle = node.group === 'open' && point.y > node.y - node.height / 2 + TITLE_HEIGHT;
  if (!isBelowTitle || typeof tab !== 'number') return startRenaming(selectionOf(node));
  view.release();
  drawState(tab, point, sheet, node.id);
}
