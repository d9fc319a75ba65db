import type { VariableOrder } from './order.ts';

/** Variables to quantify or to count over. It stays valid when the order changes. */
export class VariableSet {
  /** Tells the results for this set apart in the cache. */
  readonly tag: number;
  readonly indices: readonly number[];
  private readonly order: VariableOrder;
  /** One bit per variable index. */
  private readonly members: Int32Array;
  private deepest = -1;
  private swapsAtDeepest = -1;

  constructor(order: VariableOrder, indices: readonly number[], tag: number) {
    this.tag = tag;
    this.indices = [...new Set(indices)];
    this.order = order;
    this.members = new Int32Array((order.size >> 5) + 1);
    for (const index of indices) {
      order.checkedLevel(index);
      this.members[index >> 5] |= 1 << index;
    }
  }

  hasLevel(level: number): boolean {
    const index = this.order.variableAt[level];
    return index >> 5 < this.members.length && (this.members[index >> 5] & (1 << index)) !== 0;
  }

  /** -1 for the empty set. */
  deepestLevel(): number {
    const { order } = this;
    if (this.swapsAtDeepest !== order.swaps) {
      this.swapsAtDeepest = order.swaps;
      this.deepest = this.indices.reduce((deepest, index) => Math.max(deepest, order.levelOf[index]), -1);
    }
    return this.deepest;
  }
}
