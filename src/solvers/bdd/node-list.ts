import { type Assignment, FREE } from './assignment.ts';
import { type Bdd, FALSE, nodeNumber, regular } from './edge.ts';
import type { Kernel } from './kernel.ts';

/**
 * The nodes of one function, children first, with the constant at position 0.
 * It turns a walk over a diagram into a plain loop, and is valid until the next `load`.
 */
export class NodeList {
  nodes = new Int32Array(64);
  length = 0;
  /** By node number. Never cleared: an entry counts only if `nodes` agrees with it. */
  private positions = new Int32Array(0);
  private readonly kernel: Kernel;

  constructor(kernel: Kernel) {
    this.kernel = kernel;
  }

  /** Lists the nodes of `f`, leaving out the branches that contradict `within`. */
  load(f: Bdd, within?: Assignment): void {
    const { kernel } = this;
    const { table, stack } = kernel;
    if (this.positions.length < table.capacity) this.positions = new Int32Array(table.capacity);
    this.length = 0;
    this.append(FALSE);

    let depth = 0;
    if (!this.has(f)) stack[depth++] = regular(f);
    while (depth > 0) {
      const node = stack[depth - 1];
      const value = within === undefined ? FREE : within.at(table.level(node));
      if (value !== 1 && !this.has(table.low(node))) {
        stack[depth++] = table.low(node);
      } else if (value !== 0 && !this.has(table.high(node))) {
        stack[depth++] = regular(table.high(node));
      } else {
        depth--;
        this.append(node);
        kernel.spend(1);
      }
    }
  }

  positionOf(f: Bdd): number {
    return this.positions[nodeNumber(f)];
  }

  private has(f: Bdd): boolean {
    const position = this.positionOf(f);
    return position < this.length && this.nodes[position] === regular(f);
  }

  private append(node: Bdd): void {
    if (this.length === this.nodes.length) {
      const nodes = new Int32Array(2 * this.length);
      nodes.set(this.nodes);
      this.nodes = nodes;
    }
    this.positions[nodeNumber(node)] = this.length;
    this.nodes[this.length++] = node;
  }
}
