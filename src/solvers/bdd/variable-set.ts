import type { VariableOrder } from './order.ts';

/** Variables to quantify or to count over. */
export interface VariableSet {
  /** Negative, and different for each set: it tells the set's results apart in the cache. */
  readonly tag: number;
  readonly indices: readonly number[];
}

/** The tag of plain conjunction, which quantifies nothing. */
export const AND_TAG = -1;

/** Makes sets, and lays one of them out so that membership is a single look-up. */
export class VariableSets {
  /** A variable is in the selected set when its entry is that set's tag. */
  private readonly tagOfVariable: number[] = [];
  private readonly order: VariableOrder;
  private lastTag = AND_TAG;

  constructor(order: VariableOrder) {
    this.order = order;
  }

  create(indices: readonly number[]): VariableSet {
    for (const index of indices) this.order.checkedLevel(index);
    return { tag: --this.lastTag, indices: [...new Set(indices)] };
  }

  /** Returns the deepest level in the set, or -1 when it is empty. */
  select({ tag, indices }: VariableSet): number {
    const { tagOfVariable, order } = this;
    while (tagOfVariable.length < order.size) tagOfVariable.push(AND_TAG);
    let deepest = -1;
    for (let i = 0; i < indices.length; i++) {
      tagOfVariable[indices[i]] = tag;
      deepest = Math.max(deepest, order.levelOf[indices[i]]);
    }
    return deepest;
  }

  isSelected(tag: number, level: number): boolean {
    return this.tagOfVariable[this.order.variableAt[level]] === tag;
  }
}
