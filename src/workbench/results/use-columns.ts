import { type RefObject, useEffect, useLayoutEffect, useMemo, useState } from 'react';

/** Browsers cut an element off at about 17 or 33 million pixels, and sooner when zoomed in. */
const WIDEST_ELEMENT = 4_000_000;

export interface Column {
  index: number;
  /** Within the element that scrolls. */
  left: number;
  width: number;
}

/** The last index whose edge is at most `x`. */
function indexAt(edges: Float64Array, x: number): number {
  let [low, high] = [0, edges.length - 2];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (edges[middle] <= x) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * The columns in view of a strip of any width, of which the first `inset` pixels are taken by names.
 * A strip that is too wide for an element moves several pixels for each of its scroll bar.
 */
export function useColumns(
  scroller: RefObject<HTMLElement | null>,
  widths: readonly number[],
  inset: number,
  current: number,
): { columns: Column[]; width: number; scrolled: number } {
  const edges = useMemo(() => {
    const sums = new Float64Array(widths.length + 1);
    widths.forEach((width, i) => (sums[i + 1] = sums[i] + width));
    return sums;
  }, [widths]);
  const total = edges[widths.length];
  const width = Math.min(total, WIDEST_ELEMENT);

  const [{ scrolled, room }, setView] = useState({ scrolled: 0, room: 0 });
  useLayoutEffect(() => {
    const element = scroller.current!;
    const look = (): void => setView({ scrolled: element.scrollLeft, room: element.clientWidth - inset });
    const resizes = new ResizeObserver(look);
    resizes.observe(element);
    element.addEventListener('scroll', look);
    return () => {
      resizes.disconnect();
      element.removeEventListener('scroll', look);
    };
  }, [scroller, inset]);
  const pace = total > width ? (total - room) / (width - room) : 1;

  useEffect(() => {
    const element = scroller.current!;
    const [least, most] = [Math.ceil((edges[current + 1] - room) / pace), Math.floor(edges[current] / pace)];
    if (room > 0) element.scrollTo({ left: Math.min(most, Math.max(least, element.scrollLeft)) });
  }, [scroller, edges, current, room, pace]);

  const offset = scrolled * pace;
  const [first, last] = [Math.max(0, indexAt(edges, offset) - 1), indexAt(edges, offset + room)];
  const columns = widths
    .slice(first, last + 2)
    .map((own, i) => ({ index: first + i, left: inset + scrolled + edges[first + i] - offset, width: own }));
  return { columns, width: inset + width, scrolled };
}
