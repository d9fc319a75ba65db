import { HIGH, LOW, nodeOf, type Wire } from '../../circuit/circuit.ts';
import { enlarged, IntList } from '../../sat/arrays.ts';
import type { Structure } from '../structure.ts';

const UNKNOWN = -1;

/** The latest move in each block, and the value of each wire until a block that it reads changes. */
export class Play {
  /** The gates evaluated so far. */
  work = 0;
  private readonly structure: Structure;
  /** By node. */
  private values: Uint8Array;
  private evaluatedAt: Int32Array;
  /** By depth: when it or an outer block last changed. */
  private readonly changedAt: Int32Array;
  private time = 1;
  private readonly pending = new IntList();

  constructor(structure: Structure, blocks: number) {
    this.structure = structure;
    this.values = new Uint8Array(structure.circuit.size);
    this.evaluatedAt = new Int32Array(structure.circuit.size);
    this.changedAt = new Int32Array(blocks).fill(this.time);
  }

  readonly wireFor = (input: number): Wire => this.values[input + 1];

  move(depth: number, inputs: readonly number[], isHigh: (input: number) => boolean): void {
    for (const input of inputs) this.values[input + 1] = isHigh(input) ? HIGH : LOW;
    this.changedAt.fill(++this.time, depth);
  }

  isHigh(wire: Wire): boolean {
    const { pending } = this;
    const { circuit } = this.structure;
    if (this.values.length < circuit.size) {
      this.values = enlarged(this.values, 2 * circuit.size);
      this.evaluatedAt = enlarged(this.evaluatedAt, 2 * circuit.size);
    }
    this.valueOrRequest(wire);
    while (pending.size > 0) {
      const gate = pending.items[pending.size - 1];
      let value = this.valueOrRequest(circuit.leftOf(gate));
      if (value === HIGH) value = this.valueOrRequest(circuit.rightOf(gate));
      if (value === UNKNOWN) continue;
      this.values[gate] = value;
      this.evaluatedAt[gate] = this.time;
      pending.size--;
      this.work++;
    }
    return (this.values[nodeOf(wire)] ^ (wire & 1)) === HIGH;
  }

  private valueOrRequest(wire: Wire): Wire {
    const { structure } = this;
    const node = nodeOf(wire);
    const isKnown =
      !structure.isGate(node) || this.evaluatedAt[node] >= this.changedAt[structure.depthOf(node)];
    if (isKnown) return this.values[node] ^ (wire & 1);
    this.pending.push(node);
    return UNKNOWN;
  }
}
