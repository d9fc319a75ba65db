import type { Curve } from './curves.ts';
import { type Quantity, when } from './quantity.ts';
import { rootOf, rounded, type Stretch, type Table, valueAt } from './table.ts';

type Pair = [cause: number, effect: number];

function monotonic(cause: Quantity, effect: Quantity, slope: number, pairs: Pair[]): string {
  const through = pairs
    .filter(([x, y]) => cause.canBe(x) && effect.canBe(y))
    .map(([x, y]) => `(${cause.landmark(x)}, ${effect.landmark(y)})`);
  const relation = `M${slope > 0 ? '+' : '-'}(${cause.name}, ${effect.name})`;
  return through.length > 0 ? `${relation} through ${through.join(', ')}` : relation;
}

export function constraintOfCurve(cause: Quantity, effect: Quantity, { at, slope, marks }: Curve): string {
  const pairs = marks.map((x): Pair => [x, at(x)]);
  return when([], monotonic(cause, effect, slope, pairs));
}

/** `M+` and `M-` are strict, so each level stretch of a table, and what is beyond its ends, stands apart. */
export function constraintsOfTable(
  cause: Quantity,
  effect: Quantity,
  table: Table,
  stretches: readonly Stretch[],
): string[] {
  return stretches.map((stretch, i) => {
    const { from, to, slope } = stretch;
    const orEqual = slope === 0 ? '=' : '';
    const conditions = [
      ...(i > 0 ? [`${cause.name} >${orEqual} ${cause.landmark(from)}`] : []),
      ...(i < stretches.length - 1 ? [`${cause.name} <${orEqual} ${cause.landmark(to)}`] : []),
    ];
    const heightAt = (x: number): number => rounded(valueAt(table, x));
    if (slope === 0) return when(conditions, `${effect.name} == ${effect.landmark(heightAt(from))}`);

    const pairs = new Map([from, ...(from < 0 && 0 < to ? [0] : []), to].map((x) => [x, heightAt(x)]));
    const root = rootOf(table, stretch);
    if (root !== undefined && ![...pairs.values()].includes(0)) pairs.set(root, 0);
    const ascending = [...pairs].sort(([a], [b]) => a - b);
    return when(conditions, monotonic(cause, effect, slope, ascending));
  });
}
