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

/** Where a ray from a point in a box, towards another point, leaves the box. */
export function exitFrom(box: Box, from: Point, towards: Point, margin = 0): Point {
  const direction = directionOf(from, towards);
  const ahead = {
    width: box.width + 2 * Math.sign(direction.x) * (box.x - from.x),
    height: box.height + 2 * Math.sign(direction.y) * (box.y - from.y),
  };
  return moved(from, direction, reachOf(ahead, direction) + margin);
}

/** The point of a box that is nearest to another, and at least `inset` from its border. */
export function nearestIn(box: Box, { x, y }: Point, inset: number): Point {
  const within = (value: number, centre: number, extent: number): number => {
    const reach = Math.max(0, extent / 2 - inset);
    return Math.min(Math.max(value, centre - reach), centre + reach);
  };
  return { x: within(x, box.x, box.width), y: within(y, box.y, box.height) };
}

export function isInside({ x, y }: Point, box: Box): boolean {
  return Math.abs(x - box.x) <= box.width / 2 && Math.abs(y - box.y) <= box.height / 2;
}

/** Its border, as four thin boxes. */
export function sidesOf({ x, y, width, height }: Box): Box[] {
  return [-0.5, 0.5].flatMap((side) => [
    { x, y: y + side * height, width, height: 4 },
    { x: x + side * width, y, width: 4, height },
  ]);
}

export function pointOn([a, b, c, d]: Curve, t: number): Point {
  const s = 1 - t;
  const [wa, wb, wc, wd] = [s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t];
  return { x: wa * a.x + wb * b.x + wc * c.x + wd * d.x, y: wa * a.y + wb * b.y + wc * c.y + wd * d.y };
}

/** Around its control points, and so around all of it. */
export function hullOf(curve: Curve): Box {
  return boxAround(curve.map(({ x, y }) => ({ x, y, width: 2, height: 2 })));
}

export function overlapOf(a: Box, b: Box): number {
  const across = Math.min((a.width + b.width) / 2 - Math.abs(a.x - b.x), a.width, b.width);
  const down = Math.min((a.height + b.height) / 2 - Math.abs(a.y - b.y), a.height, b.height);
  return across > 0 && down > 0 ? across * down : 0;
}

export function grown(box: Box, margin: number): Box {
  return { x: box.x, y: box.y, width: box.width + 2 * margin, height: box.height + 2 * margin };
}

/** By its top left corner. */
export function boundsOf(boxes: readonly Box[]): Point & Size {
  if (boxes.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x - width / 2);
    top = Math.min(top, y - height / 2);
    right = Math.max(right, x + width / 2);
    bottom = Math.max(bottom, y + height / 2);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function boxAround(boxes: readonly Box[]): Box {
  const { x, y, width, height } = boundsOf(boxes);
  return { x: x + width / 2, y: y + height / 2, width, height };
}

const USUAL_ASPECT = 1.3;

/** The height of a canvas that shows all of a drawing. */
export function extentOf({ width, height }: Size): number {
  return Math.max(height, width / USUAL_ASPECT);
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

  remove(box: Box): void {
    for (const key of cellsUnder(box)) {
      this.cells.set(
        key,
        this.cells.get(key)!.filter((other) => other !== box),
      );
    }
  }

  /** A rough measure: an overlap across cells counts in each. */
  overlap(box: Box): number {
    const { x, y, width, height } = box;
    let total = 0;
    // Routing spends most of its time here, so this makes no list of the cells.
    for (let column = firstCell(x, width); column * CELL <= x + width / 2; column++) {
      for (let row = firstCell(y, height); row * CELL <= y + height / 2; row++) {
        const others = this.cells.get(cellAt(column, row));
        if (others) for (const other of others) total += overlapOf(box, other);
      }
    }
    return total;
  }
}

function firstCell(centre: number, extent: number): number {
  return Math.floor((centre - extent / 2) / CELL);
}

function cellAt(column: number, row: number): number {
  return column * 16_384 + row;
}

function cellsUnder({ x, y, width, height }: Box): number[] {
  const keys: number[] = [];
  for (let column = firstCell(x, width); column * CELL <= x + width / 2; column++) {
    for (let row = firstCell(y, height); row * CELL <= y + height / 2; row++) {
      keys.push(cellAt(column, row));
    }
  }
  return keys;
}
