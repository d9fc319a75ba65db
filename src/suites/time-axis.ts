import type { TraceStep } from '../engines/replay.ts';

const MINUTE = 60_000;
const LARGE_UNITS = Object.entries({ d: 1440 * MINUTE, h: 60 * MINUTE, min: MINUTE });

/** With durations: the milliseconds since the start, for each step. */
export function timesOf(steps: readonly TraceStep[]): number[] {
  let time = 0;
  return steps.map(({ moment }) => (time += moment?.milliseconds ?? 0));
}

/** Exact however far apart its parts are, as in `1 h 2.05 s`. */
export function describeTime(milliseconds: number): string {
  const parts: string[] = [];
  let rest = milliseconds;
  for (const [unit, size] of LARGE_UNITS) {
    if (rest >= size) parts.push(`${Math.floor(rest / size)} ${unit}`);
    rest %= size;
  }
  if (rest > 0) parts.push(rest < 1000 ? `${rest} ms` : `${rest / 1000} s`);
  return parts.join(' ') || '0';
}
