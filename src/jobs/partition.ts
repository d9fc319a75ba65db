import { Encoding } from '../encoding/encoding.ts';
import { arenaFor } from '../engines/goals/arena.ts';
import { type AbstractMachine, abstractMachine } from '../engines/partitions/abstract-machine.ts';
import { partition, type Partitioning, TOO_MANY_CASES } from '../engines/partitions/partitions.ts';
import type { Model } from '../model/model.ts';
import { asLimit } from '../solvers/limit.ts';
import { clock } from './control.ts';
import { lackOfStart } from './flaws.ts';

export { type AbstractMachine, TOO_MANY_CASES };

export interface PartitionResult extends Partitioning {
  machine?: AbstractMachine;
  /** Why there is no machine. */
  obstacle?: string;
  hasNoStart?: boolean;
}

const BUDGET = { relationNodes: 1 << 22, nodes: 1 << 23, routeEffort: Infinity };

/** The cases and boundaries of a clocked model's operations and transitions, and the state machine that the cases make. */
export function partitionsOf(model: Model, timeoutSeconds?: number): PartitionResult {
  const poll = clock(timeoutSeconds);
  let found: Partitioning = { partitions: [], cutOff: [] };
  try {
    const encoding = new Encoding(model, poll);
    const lack = lackOfStart(encoding, poll);
    if (lack) return { ...found, obstacle: lack.text, hasNoStart: true };
    found = partition(encoding, poll);
    const arena = arenaFor(encoding, BUDGET, { poll, reachDepth: () => {} });
    return { ...found, machine: abstractMachine(arena, found.partitions) };
  } catch (error) {
    const limit = asLimit(error);
    return { ...found, obstacle: limit.message };
  }
}
