import { type Circuit, invert, isInverted, nodeOf, type Wire } from '../circuit/circuit.ts';
import { enlarged } from '../sat/arrays.ts';
import type { Block } from './game.ts';

/** Each node's depth in the prefix, and how many gates read it. It keeps up as the circuit grows. */
export class Structure {
  readonly circuit: Circuit;
  private depths: Int32Array;
  private readers: Int32Array;
  private known: number;

  constructor(circuit: Circuit, prefix: readonly Block[]) {
    this.circuit = circuit;
    this.known = circuit.inputCount + 1;
    this.depths = new Int32Array(this.known).fill(-1);
    this.readers = new Int32Array(this.known);
    prefix.forEach(({ inputs }, depth) => inputs.forEach((input) => (this.depths[input + 1] = depth)));
  }

  /** The index of the innermost block that the node reads, or -1 for the constant. */
  depthOf(node: number): number {
    if (node >= this.known) this.catchUp();
    return this.depths[node];
  }

  isGate(node: number): boolean {
    return node > this.circuit.inputCount;
  }

  isShared(node: number): boolean {
    if (node >= this.known) this.catchUp();
    return this.readers[node] > 1;
  }

  /** Wires whose conjunction is the given one. It is split at the gates that `splits` accepts. */
  conjunctsOf(wire: Wire, splits: (gate: number) => boolean): Wire[] {
    const conjuncts: Wire[] = [];
    const pending = [wire];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      const node = nodeOf(next);
      if (isInverted(next) || !this.isGate(node) || !splits(node)) conjuncts.push(next);
      else pending.push(this.circuit.rightOf(node), this.circuit.leftOf(node));
    }
    return conjuncts;
  }

  /** Splits every gate that is deep enough, and lists each conjunct once. */
  allConjunctsOf(wire: Wire, fromDepth = 0): Wire[] {
    const split = new Set<number>();
    const conjuncts = this.conjunctsOf(
      wire,
      (gate) => this.depthOf(gate) >= fromDepth && !split.has(gate) && Boolean(split.add(gate)),
    );
    return [...new Set(conjuncts)].filter((part) => isInverted(part) || !split.has(nodeOf(part)));
  }

  /** A conjunction in which the wires up to each depth form a gate, so that a solver can name that part. */
  all(wires: readonly Wire[]): Wire {
    const { circuit } = this;
    const depthOf = (wire: Wire): number => this.depthOf(nodeOf(wire));
    const sorted = wires.toSorted((a, b) => depthOf(a) - depthOf(b) || a - b);
    let outer = circuit.all([]);
    let from = 0;
    for (let to = 1; to <= sorted.length; to++) {
      if (to < sorted.length && depthOf(sorted[to]) === depthOf(sorted[from])) continue;
      outer = circuit.and(outer, circuit.all(sorted, from, to));
      from = to;
    }
    return outer;
  }

  any(wires: readonly Wire[]): Wire {
    return invert(this.all(wires.map(invert)));
  }

  private catchUp(): void {
    const { circuit } = this;
    if (this.depths.length < circuit.size) {
      this.depths = enlarged(this.depths, 2 * circuit.size);
      this.readers = enlarged(this.readers, 2 * circuit.size);
    }
    for (; this.known < circuit.size; this.known++) {
      const left = nodeOf(circuit.leftOf(this.known));
      const right = nodeOf(circuit.rightOf(this.known));
      this.depths[this.known] = Math.max(this.depths[left], this.depths[right]);
      this.readers[left]++;
      this.readers[right]++;
    }
  }
}
