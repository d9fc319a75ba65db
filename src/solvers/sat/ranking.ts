import type { IntList } from './arrays.ts';

/** An order of the variables in which those of recent conflicts come first. */
export interface Ranking {
  reserve(variables: number): void;
  /** Variables arrive in the order of their numbers. */
  add(variable: number): void;
  /** Promotes variables that are all assigned. */
  bump(variables: IntList): void;
  /** Says that the variables of `lits[from]` up to `lits[to - 1]` are about to be unassigned. */
  requeue(lits: Int32Array, from: number, to: number): void;
  /** Forgets which variables it has seen assigned. */
  requeueAll(): void;
  /** The first unassigned variable, or NO_VARIABLE. `values` is by literal. */
  best(values: Int8Array): number;
  /** Higher for a variable that comes earlier. */
  score(variable: number): number;
}
