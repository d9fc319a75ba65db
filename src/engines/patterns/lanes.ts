import type { Pattern } from './circuit.ts';

/** So many patterns are simulated at once, one in each bit of a word. */
export const LANES = 32;

/** Up to 32 patterns. Each step has a word for each input. */
export interface Block {
  steps: Int32Array[];
  /** For each step, the lanes whose pattern has not ended. */
  running: number[];
}

export function lowestLane(lanes: number): number {
  return LANES - 1 - Math.clz32(lanes & -lanes);
}

/** Calls `visit` with each lane that is set. */
export function forEachLane(lanes: number, visit: (lane: number) => void): void {
  for (let left = lanes; left !== 0; left &= left - 1) visit(lowestLane(left));
}

export function countLanes(lanes: number): number {
  let count = 0;
  forEachLane(lanes, () => count++);
  return count;
}

/** The lane that is set in most of the words. */
export function commonestLane(words: readonly number[]): number {
  const counts = new Int32Array(LANES);
  for (const word of words) forEachLane(word, (lane) => counts[lane]++);
  return counts.indexOf(Math.max(...counts));
}

export function fullBlock(steps: Int32Array[]): Block {
  return { steps, running: steps.map(() => -1) };
}

export function blockOf(patterns: readonly Pattern[]): Block {
  const length = Math.max(...patterns.map((pattern) => pattern.length));
  const steps = Array.from({ length }, () => new Int32Array(patterns[0][0].length));
  const running = steps.map(() => 0);
  patterns.forEach((pattern, lane) => {
    pattern.forEach((codes, step) => {
      running[step] |= 1 << lane;
      codes.forEach((code, input) => (steps[step][input] |= code << lane));
    });
  });
  return { steps, running };
}

export function patternIn({ steps, running }: Block, lane: number): Pattern {
  return steps
    .filter((_, step) => (running[step] >>> lane) & 1)
    .map((words) => Array.from(words, (word) => (word >>> lane) & 1));
}

/** As many at a time as there are lanes. */
export function inBatches<T>(items: readonly T[]): T[][] {
  const count = Math.ceil(items.length / LANES);
  return Array.from({ length: count }, (_, i) => items.slice(i * LANES, (i + 1) * LANES));
}
