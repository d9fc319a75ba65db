import type { Poll } from '../solvers/limit.ts';
import { BddSets } from './bdd-sets.ts';
import { ClauseUnrolling } from './clause-unrolling.ts';
import type { Encoding } from './encoding.ts';
import { IntegerSets } from './integers/sets.ts';
import { IntegerUnrolling } from './integers/unrolling.ts';
import type { StateSets } from './state-sets.ts';
import type { Unrolling } from './unrolling.ts';

// Finite models stay on our own solvers, and only those with unbounded integers go to Z3.

export function setsOf(encoding: Encoding, poll: Poll, maxNodes: number): StateSets {
  return encoding.integers ? new IntegerSets(encoding, poll) : new BddSets(encoding, poll, maxNodes);
}

export function unroll(encoding: Encoding, poll: Poll, maxConflicts = Infinity): Unrolling {
  return encoding.integers
    ? new IntegerUnrolling(encoding, poll, maxConflicts)
    : new ClauseUnrolling(encoding, poll, maxConflicts);
}
