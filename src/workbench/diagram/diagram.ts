import type { NodePath } from '../../language/edits/positions.ts';
import type { Selection } from '../store/selection.ts';

export interface Size {
  width: number;
  height: number;
}

export type Shape =
  'state' | 'machine' | 'call' | 'input' | 'uncontrolled' | 'output' | 'hidden' | 'gate' | 'constraint';

export interface DiagramNode extends Size {
  id: string;
  label: string;
  /** In small letters, above the label. */
  note?: string;
  /** In small letters, below the label. */
  details?: string[];
  shape: Shape;
  /** The id of the group that it is directly in. */
  parent?: string;
  /** For a state that holds others. Until an open one is drawn, its size is that of its heading. */
  group?: 'open' | 'folded';
  hasHistory?: boolean;
  /** Under which the text keeps its position. */
  path: NodePath;
  /** For one that relations can be drawn to and from. */
  variable?: number;
  /** For one of a Boolean graph that edges can be drawn to and from. */
  isWired?: boolean;
  /** The layer that an automatic layout puts it in, if that is not left open. */
  rank?: number;
  isInitial?: boolean;
  selection?: Selection;
}

/** Its size is that of its label, whose first line is the title. */
export interface DiagramEdge extends Size {
  id: string;
  source: string;
  target: string;
  lines: string[];
  /** Each line is a title. */
  isList?: boolean;
  /** Its turn among the arrows that it competes with, from 1. */
  priority?: number;
  /** Why it is flagged. */
  warning?: string;
  /** Both are dashed. A tie has no arrowhead, and a dashed arrow has no say in the layout. */
  stroke?: 'dashed' | 'tie';
  selection?: Selection;
}

/** What is drawn, without where. */
export interface Diagram {
  nodes: DiagramNode[];
  edges: DiagramEdge[];
  /** Without one, it takes the one that fits a canvas better. */
  direction?: 'LR' | 'TB';
  /** Its edges have hardly any labels, so its nodes are laid out closer together. */
  isDense?: boolean;
}

export const FONT_FAMILY = 'Inter, system-ui, sans-serif';
export const NODE_FONT = { fontSize: 14, fontWeight: 600 };
export const TITLE_FONT = { fontSize: 12, fontWeight: 600 };
export const DETAIL_FONT = { fontSize: 11.5, fontWeight: 400 };
export const LINE_HEIGHT = 15;
export const NODE_LINE_HEIGHT = 18;
/** Of a group. */
export const TITLE_HEIGHT = 38;

export const LONGEST_LINE = 36;

/** The widths that are kept free beside a title. */
export const ROOM_FOR = { priority: 20, foldMark: 32, historyMark: 26 };

const ruler = new OffscreenCanvas(1, 1).getContext('2d')!;

/** All labels are measured again at each keystroke. */
const widths = new Map<typeof NODE_FONT, Map<string, number>>();

function widthOf(text: string, font: typeof NODE_FONT): number {
  if (!widths.has(font)) widths.set(font, new Map());
  const known = widths.get(font)!;
  if (!known.has(text)) {
    ruler.font = `${font.fontWeight} ${font.fontSize}px ${FONT_FAMILY}`;
    known.set(text, Math.ceil(ruler.measureText(text).width));
  }
  return known.get(text)!;
}

function shortened(text: string, longest = LONGEST_LINE): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length > longest ? `${line.slice(0, longest - 1)}…` : line;
}

/** Its label has a line for each text. */
export function nodeLabelled(...texts: string[]): Size & { label: string } {
  const lines = texts.map((text) => shortened(text));
  const widest = Math.max(...lines.map((line) => widthOf(line, NODE_FONT)));
  return {
    label: lines.join('\n'),
    width: Math.max(96, widest + 44),
    height: 44 + (lines.length - 1) * NODE_LINE_HEIGHT,
  };
}

/** The title of a group, between its marks. */
export function headingLabelled(text: string, hasHistory: boolean): Size & { label: string } {
  const label = shortened(text);
  const marks = ROOM_FOR.foldMark + (hasHistory ? ROOM_FOR.historyMark : 0);
  return { label, width: Math.max(96, widthOf(label, NODE_FONT) + marks + 14), height: TITLE_HEIGHT };
}

/** Adds lines below the label, and the room for them. */
export function withDetails<Labelled extends Size & { details?: string[] }>(
  node: Labelled,
  texts: readonly string[],
): Labelled & { details: string[] } {
  const lines = texts.map((text) => shortened(text));
  return {
    ...node,
    details: [...(node.details ?? []), ...lines],
    width: Math.max(node.width, ...lines.map((line) => widthOf(line, DETAIL_FONT) + 32)),
    height: node.height + lines.length * LINE_HEIGHT,
  };
}

export function edgeLabelled(
  texts: readonly string[],
  isList = false,
  priority?: number,
): Size & Pick<DiagramEdge, 'lines' | 'isList' | 'priority'> {
  const lines = texts.map((text) => shortened(text, isList ? 2 * LONGEST_LINE : LONGEST_LINE));
  if (lines.length === 0) return { lines, width: 0, height: 0 };
  const widest = Math.max(
    ...lines.map((line, i) => widthOf(line, i === 0 || isList ? TITLE_FONT : DETAIL_FONT)),
  );
  const width = widest + 16 + (priority ? ROOM_FOR.priority : 0);
  return { lines, isList, priority, width, height: lines.length * LINE_HEIGHT + 8 };
}
