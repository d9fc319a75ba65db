/** Variables that stay adjacent and in order: `size` of them, from the index `first` on. */
export interface Block {
  readonly first: number;
  readonly size: number;
}

/** Which variable is tested at which level. Level 0 is the top. */
export class VariableOrder {
  readonly levelOf: number[] = [];
  readonly variableAt: number[] = [];
  /** From top to bottom. */
  readonly blocks: Block[] = [];
  /** Whatever was derived from the levels is stale once this has changed. */
  swaps = 0;

  get size(): number {
    return this.levelOf.length;
  }

  append(size: number): number {
    const first = this.size;
    for (let index = first; index < first + size; index++) {
      this.levelOf.push(index);
      this.variableAt.push(index);
    }
    if (size > 0) this.blocks.push({ first, size });
    return first;
  }

  /** The level of an index that comes from a caller. */
  checkedLevel(index: number): number {
    const level: number | undefined = this.levelOf[index];
    if (level === undefined) throw new RangeError(`There is no BDD variable ${index}.`);
    return level;
  }

  swapWithNext(level: number): void {
    const upper = this.variableAt[level];
    const lower = this.variableAt[level + 1];
    this.variableAt[level] = lower;
    this.variableAt[level + 1] = upper;
    this.levelOf[lower] = level;
    this.levelOf[upper] = level + 1;
    this.swaps++;
  }
}
