import { AND, type Circuit } from './circuit.ts';
import { NodeQueue } from './node-queue.ts';

export const OPEN = -1;

/** A pattern for a combinational circuit with some inputs still open, and what follows from the others. */
export class Cube {
  /** By node: 0, 1 or `OPEN`. */
  readonly values: Int8Array;
  openInputs: number;
  private readonly circuit: Circuit;
  private readonly queue: NodeQueue;

  constructor(circuit: Circuit) {
    this.circuit = circuit;
    this.values = new Int8Array(circuit.size).fill(OPEN);
    this.openInputs = circuit.inputs.length;
    this.queue = new NodeQueue(circuit);
  }

  /** The input must be open. */
  fix(input: number, value: number): void {
    const { values, queue } = this;
    this.openInputs--;
    values[input] = value;
    queue.addReadersOf(input);
    while (queue.size > 0) {
      const node = queue.take();
      if (values[node] !== OPEN) continue;
      values[node] = this.implied(node);
      if (values[node] !== OPEN) queue.addReadersOf(node);
    }
  }

  /** A word for each input, from `fill` where it is open. */
  words(fill: () => number): Int32Array {
    const { inputs } = this.circuit;
    const words = new Int32Array(inputs.length);
    inputs.forEach((node, i) => (words[i] = this.values[node] === OPEN ? fill() : -this.values[node]));
    return words;
  }

  private implied(gate: number): number {
    const { kinds, operands, firstOperand, inversions } = this.circuit;
    const isAnd = kinds[gate] === AND;
    const inversion = inversions[gate] & 1;
    let isOpen = false;
    let parity = 0;
    for (let i = firstOperand[gate]; i < firstOperand[gate + 1]; i++) {
      const wire = operands[i];
      const value = this.values[wire >> 1];
      if (value === OPEN) isOpen = true;
      else if (isAnd && value === (wire & 1)) return inversion;
      else parity ^= value ^ (wire & 1);
    }
    return isOpen ? OPEN : (isAnd ? 1 : parity) ^ inversion;
  }
}
