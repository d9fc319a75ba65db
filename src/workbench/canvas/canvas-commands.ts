import { automaticLayout } from '../diagram/automatic-layout.ts';
import type { DrawnNode } from '../diagram/routing.ts';
import { savePicture } from '../diagram/save-picture.tsx';
import type { Command } from '../shell/command.ts';
import { isSelectedBy, select, selectedNow, selectSeveral } from '../store/selection.ts';
import { copyByButton, duplicate, pasteByButton } from './clipboard.ts';
import { deleteSelection } from './commands.ts';
import { startRenaming } from './naming.ts';
import { drawStateInside, toggleFold } from './node-commands.ts';
import {
  canConnect,
  type OpenCanvas,
  openCanvas,
  selectedEdges,
  selectedNodes,
  selectionOf,
} from './open-canvas.ts';

type Condition = (canvas: OpenCanvas) => boolean;

/** It takes the focus first, because whatever has it may be about to go. */
export function onCanvas(
  label: string,
  keys: string | undefined,
  applies: Condition,
  act: (canvas: OpenCanvas) => unknown,
): Command & Required<Pick<Command, 'isAvailable'>> {
  return {
    label,
    keys,
    isAvailable: () => openCanvas.current !== undefined && applies(openCanvas.current),
    run: () => {
      openCanvas.current?.focus();
      if (openCanvas.current) act(openCanvas.current);
    },
  };
}

function onlyNode({ drawing }: OpenCanvas): DrawnNode | undefined {
  return selectedNow().length === 1 ? selectedNodes(drawing).at(0) : undefined;
}

export const always: Condition = () => true;
const isEditable: Condition = ({ tab }) => tab !== undefined;
const hasNodes: Condition = ({ drawing }) => drawing.nodes.length > 0;
const hasSelection: Condition = (canvas) => isEditable(canvas) && selectedNow().length > 0;

function askForTarget(canvas: OpenCanvas): void {
  const source = onlyNode(canvas)!;
  const others = canvas.drawing.nodes.filter((node) => canConnect(node) && node !== source);
  const targets = source.shape === 'state' ? [...others, source] : others;
  const items = targets.map(({ id, label }) => ({ label, run: () => canvas.connect(source.id, id) }));
  // A menu knows its items by their labels, which unnamed gates share.
  const labels = items.map(({ label }) => label);
  const distinct = items.map((item, i) =>
    labels.indexOf(item.label) === i ? item : { ...item, label: `${item.label} (${i + 1})` },
  );
  canvas.ask(`Connect ${source.label} to`, distinct, source);
}

/** The node whose arrows are being gone through. */
let hub: string | undefined;

/** Those that leave the node come first. After the last, the node is selected again. */
function selectNextArrow(canvas: OpenCanvas): void {
  const { drawing, view } = canvas;
  const [current] = selectedEdges(drawing);
  const isAtHub = current && (current.source === hub || current.target === hub);
  hub = onlyNode(canvas)?.id ?? (isAtHub ? hub : current?.source);
  const node = drawing.nodes.find(({ id }) => id === hub);
  const edges = node
    ? [
        ...drawing.edges.filter(({ source }) => source === hub),
        ...drawing.edges.filter(({ target }) => target === hub),
      ]
    : drawing.edges;
  // Several arrows may stand for one relation.
  const round = edges
    .flatMap(({ selection }) => selection ?? [])
    .filter((each, i, all) => all.findIndex(isSelectedBy([each])) === i);
  select(round[round.findIndex(isSelectedBy(selectedNow())) + 1] ?? (node && selectionOf(node)));
  view.revealSelection();
}

async function layOut({ sheet, move, view }: OpenCanvas): Promise<void> {
  const positions = await automaticLayout(sheet.diagram);
  if (openCanvas.current?.sheet.diagram !== sheet.diagram) return;
  move(positions);
  view.refit();
}

function savingAs(format: 'svg' | 'png'): Command {
  return onCanvas(`Save the diagram as ${format.toUpperCase()}`, undefined, hasNodes, ({ drawing, name }) =>
    savePicture(drawing, name, format),
  );
}

/** The browser acts on their keys, with its clipboard events. */
export const CLIPBOARD = {
  copy: onCanvas('Copy', 'Ctrl+C', hasSelection, (canvas) => copyByButton(canvas, false)),
  cut: onCanvas('Cut', 'Ctrl+X', hasSelection, (canvas) => copyByButton(canvas, true)),
  paste: onCanvas('Paste', 'Ctrl+V', isEditable, pasteByButton),
};

export const COMMANDS = {
  enter: onCanvas('Go to the canvas', undefined, always, () => undefined),
  add: onCanvas('Add a node', 'N', isEditable, ({ add }) => add()),
  addInside: onCanvas(
    'Add a state inside',
    'Shift+N',
    (canvas) => typeof canvas.tab === 'number' && onlyNode(canvas) !== undefined,
    (canvas) => drawStateInside(canvas.tab as number, onlyNode(canvas)!.id, canvas.sheet),
  ),
  connect: onCanvas(
    'Connect to…',
    'C',
    (canvas) => isEditable(canvas) && [onlyNode(canvas) ?? []].flat().some(canConnect),
    askForTarget,
  ),
  nextArrow: onCanvas(
    'Select the next arrow of a node',
    'A',
    ({ drawing }) => drawing.edges.length > 0,
    selectNextArrow,
  ),
  rename: onCanvas(
    'Rename',
    'F2',
    (canvas) => isEditable(canvas) && selectedNow().length === 1,
    () => startRenaming(selectedNow()[0]),
  ),
  fold: onCanvas(
    'Fold or unfold a group',
    'F',
    (canvas) => onlyNode(canvas)?.group !== undefined,
    (canvas) => toggleFold(canvas.tab, onlyNode(canvas)!.id, canvas.sheet),
  ),
  selectAll: onCanvas('Select all', 'Ctrl+A', hasNodes, ({ drawing }) =>
    selectSeveral(drawing.nodes.map(selectionOf)),
  ),
  deselect: onCanvas(
    'Select nothing',
    'Escape',
    () => selectedNow().length > 0,
    () => select(undefined),
  ),
  duplicate: onCanvas('Duplicate', 'Ctrl+D', hasSelection, duplicate),
  remove: onCanvas('Delete the selection', 'Delete', hasSelection, deleteSelection),
  zoomIn: onCanvas('Zoom in', '+', always, ({ view }) => view.zoomBy(1.25)),
  zoomOut: onCanvas('Zoom out', '-', always, ({ view }) => view.zoomBy(0.8)),
  fit: onCanvas('Show everything', '0', always, ({ view }) => view.refit()),
  layOut: onCanvas('Lay out automatically', 'L', hasNodes, layOut),
  saveSvg: savingAs('svg'),
  savePng: savingAs('png'),
};

export const CANVAS_COMMANDS: Command[] = [...Object.values(COMMANDS), ...Object.values(CLIPBOARD)];

/** What is done on a canvas without a command. */
export const CANVAS_GESTURES = [
  { label: 'Select the next node in a direction; with Shift, as well', keys: 'Ctrl+Arrows' },
  { label: 'Move the selection, or else the view; with Shift, further', keys: 'Arrows' },
  { label: 'Go to the next arrow or node', keys: 'Tab' },
  { label: 'Click what has the focus; with Shift, select it as well', keys: 'Enter' },
  { label: 'Select as well, or no longer', keys: 'Shift+Click' },
  { label: 'Select all in a box', keys: 'Shift+Drag' },
];
