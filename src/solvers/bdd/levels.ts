import { type Bdd, FALSE, hashTriple, regular, sign } from './edge.ts';
import type { Kernel } from './kernel.ts';
import { HIGH, LEVEL, LINK, LOW, type NodeTable } from './node-table.ts';
import type { VariableOrder } from './order.ts';

// While levels are being swapped, two words of each node mean something else.
const VARIABLE = LEVEL;
const REFERENCES = LINK;

/** The cost of a swap and of rewriting a node, in visits of a node. */
const SWAP_VISITS = 4;
const REWRITE_VISITS = 6;

/**
 * The node table taken apart by variable, so that adjacent levels can be swapped in place (Rudell, 1993):
 * every live edge keeps its meaning. No other operation may run until `close`.
 */
export class Levels {
  /** Live nodes. */
  size = 0;
  /** Effort so far. */
  visits = 0;
  private readonly table: NodeTable;
  private readonly order: VariableOrder;
  private readonly roots: readonly Bdd[];
  /** By variable. An array may be longer than its count, since shrinking it would reallocate. */
  private readonly nodesOf: Bdd[][];
  private readonly counts: Int32Array;
  private readonly freed: Bdd[] = [];
  private readonly entangled: Bdd[] = [];
  /** Open addressing. A swap looks up nodes of the sinking variable only, so it hashes just those. */
  private slots = new Int32Array(0);
  private slotMask = 0;

  /** The table must hold no garbage. */
  constructor({ table, order }: Kernel, roots: readonly Bdd[]) {
    this.table = table;
    this.order = order;
    this.roots = roots;
    this.size = table.count;
    this.nodesOf = order.levelOf.map(() => []);
    this.counts = new Int32Array(order.size);

    const { words } = table;
    table.forEachNode((node) => {
      const variable = order.variableAt[words[node + LEVEL]];
      words[node + VARIABLE] = variable;
      words[node + REFERENCES] = 0;
      this.enlist(variable, node);
    });
    table.forEachNode((node) => {
      this.reference(words[node + LOW], 1);
      this.reference(words[node + HIGH], 1);
    });
    for (const root of roots) this.reference(root, 1);
  }

  countOf(variable: number): number {
    return this.counts[variable];
  }

  swapWithNext(level: number): void {
    const sinking = this.order.variableAt[level];
    const rising = this.order.variableAt[level + 1];
    this.order.swapWithNext(level);
    this.visits += SWAP_VISITS + this.counts[sinking];
    const entangledCount = this.takeEntangled(sinking, rising);
    if (entangledCount === 0) return;

    this.visits += this.counts[sinking] + this.counts[rising] + REWRITE_VISITS * entangledCount;
    this.index(sinking, this.counts[sinking] + 2 * entangledCount);
    for (let i = 0; i < entangledCount; i++) this.rewrite(this.entangled[i], sinking, rising);
    this.freeUnreferenced(rising);
    for (let i = 0; i < entangledCount; i++) this.enlist(rising, this.entangled[i]);
  }

  /** Puts the table together again, in the new order. */
  close(): void {
    const { table, order } = this;
    const { words } = table;
    table.retain(this.roots);
    table.forEachNode((node) => {
      words[node + LEVEL] = order.levelOf[words[node + VARIABLE]];
    });
    table.rehash(2 * table.count);
  }

  /** Moves the nodes of `sinking` that have a child of `rising` to `entangled`, and counts them. */
  private takeEntangled(sinking: number, rising: number): number {
    const { words } = this.table;
    const nodes = this.nodesOf[sinking];
    let kept = 0;
    let taken = 0;
    for (let i = 0, count = this.counts[sinking]; i < count; i++) {
      const node = nodes[i];
      const isEntangled =
        words[words[node + LOW] + VARIABLE] === rising ||
        words[regular(words[node + HIGH]) + VARIABLE] === rising;
      if (isEntangled) this.entangled[taken++] = node;
      else nodes[kept++] = node;
    }
    this.counts[sinking] = kept;
    return taken;
  }

  /** Makes `node` test `rising` first, without changing its function. */
  private rewrite(node: Bdd, sinking: number, rising: number): void {
    const { table } = this;
    const low = table.low(node);
    const high = table.high(node);
    const lowSplits = table.words[low + VARIABLE] === rising;
    const highSplits = table.words[regular(high) + VARIABLE] === rising;
    const newLow = this.acquire(
      sinking,
      lowSplits ? table.low(low) : low,
      highSplits ? table.low(high) : high,
    );
    const newHigh = this.acquire(
      sinking,
      lowSplits ? table.high(low) : low,
      highSplits ? table.high(high) : high,
    );
    this.reference(low, -1);
    this.reference(high, -1);
    const { words } = table;
    words[node + VARIABLE] = rising;
    words[node + LOW] = newLow;
    words[node + HIGH] = newHigh;
  }

  /** Finds or makes a node of the indexed variable, and takes a reference to it. */
  private acquire(variable: number, low: Bdd, high: Bdd): Bdd {
    let edge = low;
    if (low !== high) {
      const complement = sign(low);
      const slot = this.slotFor(low ^ complement, high ^ complement);
      if (this.slots[slot] === FALSE) {
        this.slots[slot] = this.create(variable, low ^ complement, high ^ complement);
      }
      edge = this.slots[slot] | complement;
    }
    this.reference(edge, 1);
    return edge;
  }

  private create(variable: number, low: Bdd, high: Bdd): Bdd {
    const node = this.freed.pop() ?? this.table.allocate();
    this.table.write(node, variable, low, high, 0);
    this.reference(low, 1);
    this.reference(high, 1);
    this.enlist(variable, node);
    this.size++;
    return node;
  }

  /** Freeing goes no deeper: the children of these nodes have just found new parents. */
  private freeUnreferenced(variable: number): void {
    const { words } = this.table;
    const nodes = this.nodesOf[variable];
    let kept = 0;
    for (let i = 0, count = this.counts[variable]; i < count; i++) {
      const node = nodes[i];
      if (words[node + REFERENCES] > 0) {
        nodes[kept++] = node;
        continue;
      }
      this.reference(words[node + LOW], -1);
      this.reference(words[node + HIGH], -1);
      this.freed.push(node);
      this.size--;
    }
    this.counts[variable] = kept;
  }

  private index(variable: number, room: number): void {
    let slotCount = 4;
    while (slotCount < 2 * room) slotCount *= 2;
    if (this.slots.length < slotCount) this.slots = new Int32Array(slotCount);
    else this.slots.fill(FALSE, 0, slotCount);
    this.slotMask = slotCount - 1;

    const { words } = this.table;
    const nodes = this.nodesOf[variable];
    for (let i = 0; i < this.counts[variable]; i++) {
      const node = nodes[i];
      this.slots[this.slotFor(words[node + LOW], words[node + HIGH])] = node;
    }
  }

  /** The slot that holds the node with these children, or the empty one where it belongs. */
  private slotFor(low: Bdd, high: Bdd): number {
    const { slots, slotMask } = this;
    const { words } = this.table;
    for (let slot = hashTriple(0, low, high) & slotMask; ; slot = (slot + 1) & slotMask) {
      const node = slots[slot];
      if (node === FALSE || (words[node + LOW] === low && words[node + HIGH] === high)) return slot;
    }
  }

  private enlist(variable: number, node: Bdd): void {
    this.nodesOf[variable][this.counts[variable]++] = node;
  }

  private reference(f: Bdd, change: number): void {
    this.table.words[regular(f) + REFERENCES] += change;
  }
}
