import type { Point } from '../../language/edits/positions.ts';
import type { Size } from './diagram.ts';

/** A rectangle by its centre. */
export type Box = Point & Size;

/** A cubic Bézier curve. */
export type Curve = [Point, Point, Point, Point];

export function moved({ x, y }: Point, direction: Point, distance: number): Point {
  return { x: x + direction.x * distance, y: y + direction.y * distance };
}

export function between(from: Point, to: Point, fraction: number): Point {
  return { x: from.x + (to.x - from.x) * fraction, y: from.y + (to.y - from.y) * fraction };
}

export function directionOf(from: Point, to: Point): Point {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  return length === 0 ? { x: 1, y: 0 } : { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

export function atAngle(radians: number): Point {
  return { x: Math.cos(radians), y: Math.sin(radians) };
}

/** The distance from the centre of a rectangle to its border. */
export function reachOf({ width, height }: Size, direction: Point): number {
  return Math.min(width / 2 / Math.abs(direction.x), height / 2 / Math.abs(direction.y)) || 0;
}

export function borderTowards(box: Box, direction: Point, margin = 0): Point {
  return moved(box, direction, reachOf(box, direction) + margin);
}

export function pointOn([a, b, c, d]: Curve, t: number): Point {
  const middle = between(b, c, t);
  return between(between(between(a, b, t), middle, t), between(middle, between(c, d, t), t), t);
}

function overlapOf(a: Box, b: Box): number {
  const across = Math.min((a.width + b.width) / 2 - Math.abs(a.x - b.x), a.width, b.width);
  const down = Math.min((a.height + b.height) / 2 - Math.abs(a.y - b.y), a.height, b.height);
  return across > 0 && down > 0 ? across * down : 0;
}

export function grown(box: Box, margin: number): Box {
  return { x: box.x, y: box.y, width: box.width + 2 * margin, height: box.height + 2 * margin };
}

/** By its top left corner. */
export function boundsOf(boxes: readonly Box[]): Point & Size {
  const edge = (pick: (a: number, b: number) => number, of: (box: Box) => number): number =>
    boxes.length === 0 ? 0 : boxes.map(of).reduce((a, b) => pick(a, b));
  const x = edge(Math.min, (box) => box.x - box.width / 2);
  const y = edge(Math.min, (box) => box.y - box.height / 2);
  return {
    x,
    y,
    width: edge(Math.max, (box) => box.x + box.width / 2) - x,
    height: edge(Math.max, (box) => box.y + box.height / 2) - y,
  };
}

const CELL = 128;

/** Boxes by where they are, so that asking what one overlaps does not take a look at all. */
export class Occupancy {
  private readonly cells = new Map<number, Box[]>();

  add(box: Box): void {
    for (const key of cellsUnder(box)) {
      if (!this.cells.has(key)) this.cells.set(key, []);
      this.cells.get(key)!.push(box);
    }
  }

  /** A rough measure: an overlap across cells counts in each. */
  overlap(box: Box): number {
    let total = 0;
    for (const key of cellsUnder(box)) {
      for (const other of this.cells.get(key) ?? []) total += overlapOf(box, other);
    }
    return total;
  }
}

function cellsUnder({ x, y, width, height }: Box): number[] {
  const keys: number[] = [];
  for (let column = Math.floor((x - width / 2) / CELL); column * CELL <= x + width / 2; column++) {
    for (let row = Math.floor((y - height / 2) / CELL); row * CELL <= y + height / 2; row++) {
      keys.push(column * 65_536 + row);
    }
  }
  return keys;
}
