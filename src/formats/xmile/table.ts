import { type Range, spanning } from './range.ts';
import { lastAtMost } from '../sorted.ts';
import { childOf, type Element, numberIn } from './xml.ts';

/** A graphical function. Its `xs` ascend strictly. */
export interface Table {
  xs: number[];
  ys: number[];
  type: 'continuous' | 'extrapolate' | 'discrete';
}

/** A longest stretch over which a table rises, falls or is level. */
export interface Stretch {
  from: number;
  to: number;
  slope: number;
}

const TYPES = ['continuous', 'extrapolate', 'discrete'] as const;

/** Undefined unless the points make a function. */
export function readTable(gf: Element): Table | undefined {
  const ys = pointsIn(childOf(gf, 'ypts'));
  const scale = childOf(gf, 'xscale')?.attributes;
  const [first, last] = [numberIn(scale?.min), numberIn(scale?.max)];
  const listed = childOf(gf, 'xpts');
  const xs = listed
    ? pointsIn(listed)
    : ys.map((_, i) => rounded(first + ((last - first) * i) / Math.max(1, ys.length - 1)));
  // Files from before XMILE 1.0 have `discrete` in place of `type`.
  const written = gf.attributes.type ?? (gf.attributes.discrete === 'true' ? 'discrete' : 'continuous');
  const type = TYPES.find((each) => each === written.trim().toLowerCase());
  const isFunction =
    xs.length === ys.length &&
    [...xs, ...ys].every(Number.isFinite) &&
    xs.every((x, i) => i === 0 || x > xs[i - 1]);
  return type && isFunction ? { xs, ys, type } : undefined;
}

function pointsIn(list: Element | undefined): number[] {
  return (list?.text ?? '').split(list?.attributes.sep || ',').map((point) => numberIn(point));
}

/** Without the stray last digits of binary arithmetic. */
export function rounded(value: number): number {
  return Number(value.toPrecision(12));
}

export function valueAt({ xs, ys, type }: Table, x: number): number {
  const below = lastAtMost(xs, x);
  const isOutside = below < 0 || below === xs.length - 1;
  const isLevel = type === 'discrete' || xs.length === 1 || (isOutside && type === 'continuous');
  if (isLevel || xs[below] === x) return ys[Math.max(0, below)];
  const i = Math.min(Math.max(0, below), xs.length - 2);
  if (ys[i] === ys[i + 1]) return ys[i];
  return ys[i] + ((ys[i + 1] - ys[i]) * (x - xs[i])) / (xs[i + 1] - xs[i]);
}

export function rangeOfTable(table: Table, { min, max }: Range): Range {
  return table.ys
    .filter((_, i) => min < table.xs[i] && table.xs[i] < max)
    .reduce(
      (range, y) => spanning(range.min, range.max, y),
      spanning(valueAt(table, min), valueAt(table, max)),
    );
}

/** Those within a range of arguments, from left to right. */
export function stretchesOf({ xs, ys, type }: Table, { min, max }: Range): Stretch[] {
  const inner = xs.slice(1).map((to, i) => ({ from: xs[i], to, slope: Math.sign(ys[i + 1] - ys[i]) }));
  const beyond = (nearest?: Stretch): number => (type === 'extrapolate' && nearest ? nearest.slope : 0);
  const segments = [
    { from: -Infinity, to: xs[0], slope: beyond(inner.at(0)) },
    ...inner,
    { from: xs.at(-1)!, to: Infinity, slope: beyond(inner.at(-1)) },
  ];
  const stretches: Stretch[] = [];
  for (const { from, to, slope } of segments.filter((segment) => segment.to > min && segment.from < max)) {
    const start = stretches.at(-1)?.slope === slope ? stretches.pop()!.from : Math.max(from, min);
    stretches.push({ from: start, to: Math.min(to, max), slope });
  }
  return stretches;
}

/** Where a stretch that rises or falls passes through 0, if it does between its ends. */
export function rootOf(table: Table, { from, to }: Stretch): number | undefined {
  if (valueAt(table, from) * valueAt(table, to) >= 0) return undefined;
  const xs = [from, ...table.xs.filter((x) => from < x && x < to), to];
  const after = xs.findIndex((x) => Math.sign(valueAt(table, x)) !== Math.sign(valueAt(table, from)));
  // Any two points of a straight piece give its root, also where it has no end.
  const left = Number.isFinite(xs[after - 1]) ? xs[after - 1] : xs[after] - 1;
  const right = Number.isFinite(xs[after]) ? xs[after] : left + 1;
  const [atLeft, atRight] = [valueAt(table, left), valueAt(table, right)];
  return rounded(left + ((right - left) * atLeft) / (atLeft - atRight));
}
