import { LimitReached, type Poll } from '../limit.ts';

/** Twice a node's number, plus one if it is inverted. Node 0 is false, then come the inputs, then the gates. */
export type Wire = number;

export const LOW: Wire = 0;
export const HIGH: Wire = 1;

const MAX_NODES = 1 << 24;

export function invert(wire: Wire): Wire {
  return wire ^ 1;
}

export function nodeOf(wire: Wire): number {
  return wire >> 1;
}

export function isInverted(wire: Wire): boolean {
  return (wire & 1) === 1;
}

export function inputWire(input: number): Wire {
  return 2 * (input + 1);
}

/** The gates of a circuit as plain data, by node. */
export interface Netlist {
  inputCount: number;
  left: Int32Array;
  right: Int32Array;
}

/** An and-inverter graph in which equal gates are one node. */
export class Circuit {
  readonly inputCount: number;
  private readonly poll: Poll;
  private nodeCount: number;
  private left: Int32Array;
  private right: Int32Array;
  /** Open addressing, at most half full. */
  private table: Int32Array;

  constructor(inputCount: number, poll: Poll) {
    this.inputCount = inputCount;
    this.poll = poll;
    this.nodeCount = inputCount + 1;
    const capacity = 2 ** Math.ceil(Math.log2(inputCount + 1024));
    this.left = new Int32Array(capacity);
    this.right = new Int32Array(capacity);
    this.table = new Int32Array(2 * capacity);
  }

  /** It has the gates that there are so far, and shares their memory. */
  get netlist(): Netlist {
    const { inputCount, left, right, nodeCount } = this;
    return { inputCount, left: left.subarray(0, nodeCount), right: right.subarray(0, nodeCount) };
  }

  /** The nodes so far, with the constant and the inputs. */
  get size(): number {
    return this.nodeCount;
  }

  leftOf(gate: number): Wire {
    return this.left[gate];
  }

  rightOf(gate: number): Wire {
    return this.right[gate];
  }

  and(a: Wire, b: Wire): Wire {
    if (a > b) return this.and(b, a);
    if (a === LOW || a === invert(b)) return LOW;
    if (a === HIGH || a === b) return b;
    if (this.nodeCount === this.left.length) this.grow();
    const slot = this.slotFor(a, b);
    if (this.table[slot] === 0) {
      this.left[this.nodeCount] = a;
      this.right[this.nodeCount] = b;
      this.table[slot] = this.nodeCount++;
    }
    return 2 * this.table[slot];
  }

  or(a: Wire, b: Wire): Wire {
    return invert(this.and(invert(a), invert(b)));
  }

  implies(a: Wire, b: Wire): Wire {
    return this.or(invert(a), b);
  }

  mux(condition: Wire, ifHigh: Wire, ifLow: Wire): Wire {
    if (ifHigh === ifLow) return ifHigh;
    return this.or(this.and(condition, ifHigh), this.and(invert(condition), ifLow));
  }

  xor(a: Wire, b: Wire): Wire {
    return this.mux(a, invert(b), b);
  }

  /** A balanced tree: as a BDD, a chain would be rebuilt whole at every link. */
  all(wires: readonly Wire[], from = 0, to = wires.length): Wire {
    if (to - from < 2) return from < to ? wires[from] : HIGH;
    const middle = (from + to) >> 1;
    return this.and(this.all(wires, from, middle), this.all(wires, middle, to));
  }

  any(wires: readonly Wire[]): Wire {
    return invert(this.all(wires.map(invert)));
  }

  /** Two wires for an AND. Three where AND gates form a multiplexer: the condition, then its two results. */
  operandsOf(node: number): Wire[] {
    const a = this.left[node];
    const b = this.right[node];
    if (!this.isInvertedGate(a) || !this.isInvertedGate(b)) return [a, b];
    const first = [this.left[nodeOf(a)], this.right[nodeOf(a)]];
    const second = [this.left[nodeOf(b)], this.right[nodeOf(b)]];
    for (let i = 0; i < 2; i++) {
      const j = second.indexOf(invert(first[i]));
      if (j >= 0) return [first[i], invert(first[1 - i]), invert(second[1 - j])];
    }
    return [a, b];
  }

  /** The gates that the roots need and that are not known yet, each after its operands. */
  gatesUnder(roots: readonly Wire[], isKnown: (node: number) => boolean): number[] {
    const found = new Set<number>();
    const pending = roots.map(nodeOf);
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      if (node <= this.inputCount || found.has(node) || isKnown(node)) continue;
      found.add(node);
      for (const operand of this.operandsOf(node)) pending.push(nodeOf(operand));
    }
    return [...found].sort((a, b) => a - b);
  }

  private isInvertedGate(wire: Wire): boolean {
    return isInverted(wire) && nodeOf(wire) > this.inputCount;
  }

  private slotFor(a: Wire, b: Wire): number {
    const mask = this.table.length - 1;
    const hash = Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const node = this.table[slot];
      if (node === 0 || (this.left[node] === a && this.right[node] === b)) return slot;
    }
  }

  private grow(): void {
    this.poll();
    if (this.nodeCount >= MAX_NODES) {
      throw new LimitReached('memory', 'The model needs more than 16 million gates.');
    }
    const { left, right } = this;
    // All at once, so that a failed allocation leaves the circuit whole.
    [this.left, this.right, this.table] = [2, 2, 4].map((times) => new Int32Array(times * left.length));
    this.left.set(left);
    this.right.set(right);
    for (let node = this.inputCount + 1; node < this.nodeCount; node++) {
      this.table[this.slotFor(left[node], right[node])] = node;
    }
  }
}
