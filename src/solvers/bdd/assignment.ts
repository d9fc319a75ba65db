import { type Bdd, FALSE, isConstant } from './edge.ts';
import type { Kernel } from './kernel.ts';

/** The value of a level that has none. The others are 0 and 1. */
export const FREE = -1;

/** Values for some levels. It is reused from call to call, and clearing costs only what was set. */
export class Assignment {
  /** The first `size` of these have a value. */
  readonly levels: number[] = [];
  size = 0;
  private readonly values: number[] = [];
  private readonly kernel: Kernel;

  constructor(kernel: Kernel) {
    this.kernel = kernel;
  }

  at(level: number): number {
    return this.values[level];
  }

  set(level: number, value: number): void {
    this.values[level] = value;
    this.levels[this.size++] = level;
  }

  /**
   * Starts afresh with the values on the stem of `f`: the top nodes that each have one way to go on.
   * Returns the function below the stem, which is TRUE for a cube.
   */
  resetToStem(f: Bdd): Bdd {
    const { table, order } = this.kernel;
    while (this.size > 0) this.values[this.levels[--this.size]] = FREE;
    while (this.values.length < order.size) this.values.push(FREE);
    while (!isConstant(f)) {
      const low = table.low(f);
      const high = table.high(f);
      if (low !== FALSE && high !== FALSE) break;
      this.set(table.level(f), low === FALSE ? 1 : 0);
      f = low === FALSE ? high : low;
    }
    this.kernel.spend(this.size);
    return f;
  }
}
