import { type Circuit, NO_NODE } from './circuit.ts';
import { NodeQueue } from './node-queue.ts';

/** One step of a faulty circuit, worked out from the correct one by following only what changes. */
export class Disturbance {
  /** The correct words, except at the `changed` nodes. */
  readonly words: Int32Array;
  readonly correct: Int32Array;
  readonly changed: Int32Array;
  changes = 0;
  /** The lanes in which some output differs so far. */
  revealed = 0;
  /** The gates evaluated since it was last undone. */
  work = 0;
  private readonly circuit: Circuit;
  private readonly queue: NodeQueue;
  private held = NO_NODE;

  constructor(circuit: Circuit, correct: Int32Array) {
    this.circuit = circuit;
    this.correct = correct;
    this.words = correct.slice();
    this.changed = new Int32Array(circuit.size);
    this.queue = new NodeQueue(circuit);
  }

  /** The node keeps this word, whatever its operands do. */
  hold(node: number, word: number): void {
    this.held = node;
    this.set(node, word);
  }

  set(node: number, word: number): void {
    const difference = word ^ this.correct[node];
    if (difference === 0) return;
    this.words[node] = word;
    this.changed[this.changes++] = node;
    if (this.circuit.isOutput[node]) this.revealed |= difference;
    this.queue.addReadersOf(node);
  }

  /** With `known`, it may stop early, and then only `revealed` is complete. */
  spread(known?: Observability): void {
    const { circuit, queue, words } = this;
    while (queue.size > 0) {
      const node = queue.take();
      if (node === this.held) continue;
      this.work++;
      const word = circuit.evaluate(node, words);
      // All that is left of the disturbance passes through this node.
      if (queue.size === 0 && known?.isKnown[node]) {
        this.revealed |= (word ^ this.correct[node]) & known.lanes[node];
      } else {
        this.set(node, word);
      }
    }
  }

  undo(): void {
    const { changed, words, correct } = this;
    for (let i = 0; i < this.changes; i++) words[changed[i]] = correct[changed[i]];
    this.changes = 0;
    this.revealed = 0;
    this.work = 0;
    this.held = NO_NODE;
  }
}

/** By node, the lanes in which flipping it changes some output. */
export interface Observability {
  lanes: Int32Array;
  isKnown: Uint8Array;
}
