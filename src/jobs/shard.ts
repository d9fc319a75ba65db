/** One of several parts of a job, counting from 1. */
export interface Shard {
  index: number;
  count: number;
}

/** Items are dealt out in turn, so that hard neighbours end up apart. */
export function inShard<T>(items: readonly T[], shard?: Shard): T[] {
  return items.filter((_, i) => !shard || i % shard.count === shard.index - 1);
}
