import type { Circuit } from './circuit.ts';
import { lowestLane } from './lanes.ts';

/** A set of nodes that gives up the lowest first, so that a gate comes after its operands. */
export class NodeQueue {
  size = 0;
  private readonly circuit: Circuit;
  private readonly bits: Int32Array;
  /** No word before this one has a bit set. */
  private firstWord = 0;

  constructor(circuit: Circuit) {
    this.circuit = circuit;
    this.bits = new Int32Array((circuit.size >> 5) + 1);
  }

  add(node: number): void {
    const word = node >> 5;
    const bit = 1 << (node & 31);
    if (this.bits[word] & bit) return;
    this.bits[word] |= bit;
    if (this.size++ === 0 || word < this.firstWord) this.firstWord = word;
  }

  addReadersOf(node: number): void {
    const { readers, firstReader } = this.circuit;
    for (let i = firstReader[node]; i < firstReader[node + 1]; i++) this.add(readers[i]);
  }

  /** It must not be empty. */
  take(): number {
    const { bits } = this;
    while (bits[this.firstWord] === 0) this.firstWord++;
    const word = bits[this.firstWord];
    bits[this.firstWord] = word & (word - 1);
    this.size--;
    return (this.firstWord << 5) + lowestLane(word);
  }
}
