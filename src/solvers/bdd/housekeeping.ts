import { type Bdd, isConstant, regular } from './edge.ts';
import type { Kernel } from './kernel.ts';
import type { Block } from './order.ts';
import { siftBlocks } from './sift.ts';

const FIRST_COLLECTION_NODES = 1 << 15;
const FIRST_SIFT_NODES = 1 << 12;

/** The work that sifting may spend in vain, per unit of other work. It rises and falls with success. */
const MAX_SIFT_SHARE = 8;
const FIRST_SIFT_SHARE = 2;
const MIN_SIFT_SHARE = 1 / 8;
/** Placing a single block costs about this much work per live node. With less, sifting does not start. */
const BLOCK_WORK_PER_NODE = 2;
/** A sift that leaves at most this fraction of the nodes is a success. */
const SUCCESSFUL_SHRINK = 0.8;
/** Bounds a sift that was asked for, which would take quadratic time on thousands of variables. */
const REQUESTED_SIFT_WORK = 1 << 24;

/** Knows the roots, and decides from counts alone when to collect and when to sift. */
export class Housekeeping {
  private readonly kernel: Kernel;
  private readonly autoReorder: boolean;
  private readonly keepCounts = new Map<Bdd, number>();
  private readonly permanent: Bdd[] = [];
  private liveNodes = 0;
  private nextSiftNodes = FIRST_SIFT_NODES;
  private siftShare = FIRST_SIFT_SHARE;
  private workAfterSift = 0;
  /** The blocks that the current pass has placed. A pass that runs out of allowance is resumed later. */
  private readonly placed = new Set<Block>();
  private resumeAtWork = Infinity;

  constructor(kernel: Kernel, autoReorder: boolean) {
    this.kernel = kernel;
    this.autoReorder = autoReorder;
  }

  keepForever(f: Bdd): void {
    this.permanent.push(f);
  }

  keep(f: Bdd): void {
    if (isConstant(f)) return;
    const node = regular(f);
    this.keepCounts.set(node, (this.keepCounts.get(node) ?? 0) + 1);
  }

  release(f: Bdd): void {
    if (isConstant(f)) return;
    const node = regular(f);
    const count = this.keepCounts.get(node);
    if (count === undefined) throw new RangeError('A BDD was released more often than it was kept.');
    if (count === 1) this.keepCounts.delete(node);
    else this.keepCounts.set(node, count - 1);
  }

  tidy(live: readonly Bdd[] | (() => readonly Bdd[])): void {
    if (!this.isCollectionDue()) return;
    const alsoLive = typeof live === 'function' ? live() : live;
    this.collect(alsoLive);
    if (!this.autoReorder) return;
    const { work } = this.kernel;
    const hasGrown = this.liveNodes >= this.nextSiftNodes;
    const allowance = this.siftShare * (work - this.workAfterSift);
    if (!hasGrown && work < this.resumeAtWork) return;
    if (allowance < BLOCK_WORK_PER_NODE * this.liveNodes) return;
    if (hasGrown) this.placed.clear();
    this.reorder(alsoLive, allowance);
  }

  collect(alsoLive: readonly Bdd[]): void {
    const { table, cache } = this.kernel;
    table.retain(this.roots(alsoLive));
    table.rehash(table.bucketCount);
    cache.dropFreed(table);
    this.liveNodes = table.count;
  }

  sift(alsoLive: readonly Bdd[]): void {
    this.collect(alsoLive);
    this.placed.clear();
    this.reorder(alsoLive, REQUESTED_SIFT_WORK);
  }

  private isCollectionDue(): boolean {
    const { count, bucketCount, maxNodes } = this.kernel.table;
    const { liveNodes } = this;
    if (count >= Math.max(FIRST_COLLECTION_NODES, 2 * liveNodes, bucketCount / 2)) return true;
    // Operations cannot collect, so near the limit half of the remaining room is kept free for them.
    return count - liveNodes > Math.max((maxNodes - liveNodes) / 2, 0);
  }

  private reorder(alsoLive: readonly Bdd[], allowance: number): void {
    const { kernel } = this;
    const before = this.liveNodes;
    try {
      siftBlocks(kernel, this.roots(alsoLive), allowance, this.placed);
    } finally {
      this.liveNodes = kernel.table.count;
      this.nextSiftNodes = Math.max(FIRST_SIFT_NODES, 2 * this.liveNodes);
      this.workAfterSift = kernel.work;
    }
    const succeeded = this.liveNodes <= SUCCESSFUL_SHRINK * before;
    this.siftShare = succeeded ? MAX_SIFT_SHARE : Math.max(MIN_SIFT_SHARE, this.siftShare / 4);
    const isPassOver = this.placed.size === kernel.order.blocks.length;
    this.resumeAtWork = isPassOver ? Infinity : 2 * kernel.work;
  }

  private roots(alsoLive: readonly Bdd[]): Bdd[] {
    return [...this.permanent, ...this.keepCounts.keys(), ...alsoLive];
  }
}
