import type { Span } from '../../model/diagnostic.ts';
import { quoted } from '../../model/wording.ts';
import { excerpt } from '../excerpt.ts';

// GraphWalker's models as its files give them, whether in JSON or in GraphML.

export interface Script {
  text: string;
  span: Span;
}

export interface Point {
  x: number;
  y: number;
}

export interface Element {
  id: string;
  /** Empty if it has none. */
  name: string;
  description: string;
  actions: Script[];
  requirements: string[];
  isBlocked: boolean;
  span: Span;
}

export interface Vertex extends Element {
  sharedState: string;
  position?: Point;
}

export interface Edge extends Element {
  sourceId: string;
  targetId: string;
  guard?: Script;
}

export interface Model {
  name: string;
  startId: string;
  actions: Script[];
  requirements: string[];
  vertices: Vertex[];
  edges: Edge[];
  span: Span;
}

export type Warn = (span: Span, message: string) => void;

export function cited(text: string): string {
  return quoted(excerpt(text));
}

export function describeElement({ name, id }: Element): string {
  return cited(name || id);
}

/** A name or a tag must fit on one line of the model. */
export function oneLine(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .normalize();
}

/** What to call a model that has no name of its own. */
export function stemOf(path: string): string {
  return oneLine(path.replace(/^.*[\\/]|\.[^./\\]*$/g, ''));
}
