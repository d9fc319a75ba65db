import { LimitReached } from '../limit.ts';
import { type Bdd, FALSE, hashTriple, nodeNumber, regular, sign } from './edge.ts';

// A node is four words. Its low edge is never complemented, which makes edges canonical.
export const LEVEL = 0;
export const LOW = 1;
export const HIGH = 2;
/** The next node of the same bucket. */
export const LINK = 3;
const NODE_WORDS = 4;

/** Below every variable. */
export const CONSTANT_LEVEL = 0x3fffffff;

const INITIAL_CAPACITY = 1 << 10;
/** One gibibyte of nodes; a browser tab cannot count on more. */
const MAX_CAPACITY = 1 << 26;
/** Leaves room for the nodes that sifting needs for a moment, since it cannot stop inside a swap. */
const MAX_NODES = MAX_CAPACITY / 2;

/** Holds every node once. Nodes never move, so edges stay valid while the table grows or is collected. */
export class NodeTable {
  words = new Int32Array(INITIAL_CAPACITY * NODE_WORDS);
  /** Nodes in use, garbage included, the constant not. */
  count = 0;
  private limit = MAX_NODES;
  private buckets = new Int32Array(INITIAL_CAPACITY);
  /** Doubles as the mark of a collection, so there is no sweep: allocation steps over what is in use. */
  private inUse = new Uint8Array(INITIAL_CAPACITY);
  /** No node before this one is free. */
  private cursor = 1;

  constructor() {
    this.words[LEVEL] = CONSTANT_LEVEL;
    this.inUse[0] = 1;
  }

  get capacity(): number {
    return this.inUse.length;
  }

  get bucketCount(): number {
    return this.buckets.length;
  }

  get maxNodes(): number {
    return this.limit;
  }

  set maxNodes(limit: number) {
    this.limit = Math.min(limit, MAX_NODES) | 0;
  }

  level(f: Bdd): number {
    return this.words[regular(f) + LEVEL];
  }

  low(f: Bdd): Bdd {
    return this.words[regular(f) + LOW] ^ sign(f);
  }

  high(f: Bdd): Bdd {
    return this.words[regular(f) + HIGH] ^ sign(f);
  }

  isInUse(f: Bdd): boolean {
    return this.inUse[nodeNumber(f)] === 1;
  }

  /** The function "if the variable at `level` then `high` else `low`". Both lie below that level. */
  make(level: number, low: Bdd, high: Bdd): Bdd {
    if (low === high) return low;
    const complement = sign(low);
    low ^= complement;
    high ^= complement;

    const { words, buckets } = this;
    const bucket = hashTriple(level, low, high) & (buckets.length - 1);
    for (let node = buckets[bucket]; node !== FALSE; node = words[node + LINK]) {
      if (words[node + LOW] === low && words[node + HIGH] === high && words[node + LEVEL] === level) {
        return node | complement;
      }
    }

    if (this.count >= this.limit) this.refuse();
    const node = this.allocate();
    this.write(node, level, low, high, buckets[bucket]);
    buckets[bucket] = node;
    if (this.count > buckets.length) this.rehash(buckets.length * 4);
    return node | complement;
  }

  /** Takes a free node without entering it in a bucket. It may replace `words`. */
  allocate(): Bdd {
    let free = this.cursor;
    while (free < this.inUse.length && this.inUse[free] === 1) free++;
    if (free === this.inUse.length) this.grow();
    this.inUse[free] = 1;
    this.cursor = free + 1;
    this.count++;
    return free * NODE_WORDS;
  }

  write(node: Bdd, level: number, low: Bdd, high: Bdd, link: number): void {
    const { words } = this;
    words[node + LEVEL] = level;
    words[node + LOW] = low;
    words[node + HIGH] = high;
    words[node + LINK] = link;
  }

  /** Frees every node that no root reaches. The buckets are stale until the next `rehash`. */
  retain(roots: readonly Bdd[]): void {
    const { words, inUse } = this;
    inUse.fill(0, 1);
    this.cursor = 1;
    this.count = 0;
    const pending = [...roots];
    while (pending.length > 0) {
      let node = regular(pending.pop()!);
      while (inUse[nodeNumber(node)] === 0) {
        inUse[nodeNumber(node)] = 1;
        this.count++;
        pending.push(words[node + HIGH]);
        node = words[node + LOW];
      }
    }
  }

  /** Visits the nodes in use, the constant not, in the order of their addresses. */
  forEachNode(visit: (node: Bdd) => void): void {
    const { inUse } = this;
    for (let number = 1, left = this.count; left > 0; number++) {
      if (inUse[number] === 0) continue;
      visit(number * NODE_WORDS);
      left--;
    }
  }

  /** Enters the nodes in use in at least `wanted` fresh buckets. */
  rehash(wanted: number): void {
    let size = INITIAL_CAPACITY;
    while (size < wanted && size < this.limit) size *= 2;
    const buckets = size === this.buckets.length ? this.buckets.fill(FALSE) : new Int32Array(size);
    const { words } = this;
    this.forEachNode((node) => {
      const bucket = hashTriple(words[node + LEVEL], words[node + LOW], words[node + HIGH]) & (size - 1);
      words[node + LINK] = buckets[bucket];
      buckets[bucket] = node;
    });
    this.buckets = buckets;
  }

  private grow(): void {
    // Pages that are never touched cost nothing, so growing fourfold only saves copying.
    const capacity = this.capacity * 4;
    if (capacity > MAX_CAPACITY) this.refuse();
    const words = new Int32Array(capacity * NODE_WORDS);
    const inUse = new Uint8Array(capacity);
    words.set(this.words);
    inUse.set(this.inUse);
    this.words = words;
    this.inUse = inUse;
  }

  private refuse(): never {
    throw new LimitReached('memory', 'The search reached its limit of memory.');
  }
}
