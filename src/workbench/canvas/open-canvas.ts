import type { Point } from '../../language/edits/positions.ts';
import type { Sheet } from '../diagram/folding.ts';
import type { Positions } from '../diagram/nesting.ts';
import type { Drawing, DrawnNode } from '../diagram/routing.ts';
import { isSelectedBy, type Selection, selectedNow, type Tab } from '../store/selection.ts';
import type { MenuItem } from './point-menu.tsx';
import type { ViewFitting } from './use-view-fitting.ts';

/** The canvas in view, for the commands that act on it. */
export interface OpenCanvas {
  /** Without one, its nodes can be moved and no more. */
  tab?: Tab;
  name: string;
  sheet: Sheet;
  drawing: Drawing;
  view: ViewFitting;
  focus: () => void;
  move: (positions: Positions) => void;
  /** Without a point, in a free place. */
  add: (point?: Point) => void;
  connect: (source: string, target: string) => void;
  /** As a click does. */
  activate: (node: DrawnNode) => void;
  /** Opens a menu at a point of the drawing. */
  ask: (label: string, items: MenuItem[], at: Point) => void;
}

export const openCanvas: { current?: OpenCanvas } = {};

/** A node that has no form in the inspector can be selected all the same. */
export function selectionOf({ selection, id, path }: Sheet['diagram']['nodes'][number]): Selection {
  return selection ?? { kind: 'node', id, path };
}

export function selectedNodes({ nodes }: Drawing): DrawnNode[] {
  const isSelected = isSelectedBy(selectedNow());
  return nodes.filter((node) => isSelected(selectionOf(node)));
}

export function selectedEdges({ edges }: Drawing): Drawing['edges'] {
  const isSelected = isSelectedBy(selectedNow());
  return edges.filter(({ selection }) => isSelected(selection));
}

export function canConnect({ shape, isWired, variable }: DrawnNode): boolean {
  return shape === 'state' || isWired === true || variable !== undefined;
}
