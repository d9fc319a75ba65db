import { BddManager } from '../bdd/index.ts';
import type { Circuit } from '../circuit/circuit.ts';
import { effortLimit, type Poll } from '../limit.ts';

/** Work is counted in the SAT solver's ticks. A step of the BDD package takes as long as this many. */
export const WORK_PER_BDD_STEP = 12;

const MAX_BDD_NODES = 1 << 22;

/** A manager with a variable for each input, which it may reorder freely. */
export function bddsFor(circuit: Circuit): BddManager {
  const bdd = new BddManager({ maxNodes: MAX_BDD_NODES });
  for (let input = 0; input < circuit.inputCount; input++) bdd.addVariables(1);
  return bdd;
}

export function pollWithin(poll: Poll, work: () => number, limit: number): Poll {
  return () => {
    poll();
    if (work() > limit) throw effortLimit();
  };
}
