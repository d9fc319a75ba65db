import type { Branch, Telling, TestVerdict } from './telling.ts';

/** Stands for the model itself among the positions of its rivals. */
export const CORRECT = -1;

/** A test. */
export interface Probe {
  branches: Branch[];
  /** The rival whose behaviour it expects, or `CORRECT`. */
  expects: number;
}

export interface Finding extends Omit<Telling, 'branches'> {
  /** The position of the test that is as good as `discrimination` says. */
  probe?: number;
}

/** Finds and runs tests on a model and its rivals, which are known by their positions. */
export interface Laboratory {
  /** After `classify`, a small set that expects the model. `separate` adds others. */
  readonly probes: Probe[];
  /** For each rival. They can be read at any time. */
  readonly findings: Finding[];
  /** It may run out of time, and what it has found then stands. */
  classify(): void;
  verdicts(probe: number, rivals: readonly number[]): TestVerdict[];
  /** A new test that one of them always passes and the other never does. `unsure` is for those that only may differ, or are undecided. */
  separate(first: number, second: number): number | 'alike' | 'unsure';
}
