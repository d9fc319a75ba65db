import type { Netlist, Wire } from '../../solvers/circuit/circuit.ts';

/** A bit of the state, as two inputs of the circuit. Every other input belongs to a step. */
export interface Latch {
  current: number;
  next: number;
  /** Its next value. It may read the next values of others, but not in a circle. Without one, it is free. */
  definition?: Wire;
}

/** What narrows the runs of a system. Each list is a conjunction. */
export interface Restrictions {
  initial: Wire[];
  steps: Wire[];
  /** Each must hold of infinitely many steps of a fair path. */
  justice: Wire[];
}

/** A model as bits, in plain data that a worker can be sent. Its definitions alone never block a step. */
export interface System extends Restrictions {
  netlist: Netlist;
  latches: Latch[];
  /** Keep one free variable within its type in a step. They cannot block one either. */
  domains: Wire[];
  /** Hold in every state of a run anyway, which a search that goes backwards does well to know. */
  facts: Wire[];
  /** Inputs that belong together, in their order: a variable, or several wide ones that are interleaved. */
  groups: number[][];
  /** The step inputs that say which call is made or which process runs, highest bit first. */
  selector: number[];
}

export const UNRESTRICTED: Restrictions = { initial: [], steps: [], justice: [] };
