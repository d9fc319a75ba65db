import type { Poll } from '../limit.ts';
import { Cache } from './cache.ts';
import { NodeTable } from './node-table.ts';
import { VariableOrder } from './order.ts';

/** The most that is on the stack for one level: a frame of `rename` and one of the `ite` that it calls. */
const STACK_WORDS_PER_LEVEL = 11;

const WORK_PER_POLL = 1 << 13;
const BUCKETS_PER_CACHE_ENTRY = 8;
const EAGER_CACHE_ENTRIES = 1 << 17;
const AFFORDABLE_CACHE_ENTRIES = 1 << 21;

/** The state that all operations share. */
export class Kernel {
  readonly table = new NodeTable();
  readonly cache = new Cache();
  readonly order = new VariableOrder();
  /** Replaces recursion. Each frame of an operation is at a deeper level than the one before. */
  stack = new Int32Array(16 * STACK_WORDS_PER_LEVEL);
  poll: Poll = () => {};
  private workAtLastPoll = 0;
  private workSincePoll = 0;
  private pollsInOperation = 0;

  get work(): number {
    return this.workAtLastPoll + this.workSincePoll;
  }

  addVariables(count: number): number {
    const first = this.order.append(count);
    const needed = (this.order.size + 1) * STACK_WORDS_PER_LEVEL;
    if (needed > this.stack.length) this.stack = new Int32Array(2 * needed);
    return first;
  }

  startOperation(): void {
    this.pollsInOperation = 0;
  }

  /** Counts effort. It may throw from `poll`, so the tables must be consistent. */
  spend(work: number): void {
    this.workSincePoll += work;
    if (this.workSincePoll >= WORK_PER_POLL) this.pause();
  }

  /** Counts an expansion that the cache could not spare, and enlarges the cache when that looks useful. */
  countMiss(): void {
    if (++this.workSincePoll < WORK_PER_POLL) return;
    this.pollsInOperation++;
    const { size } = this.cache;
    // An operation that outgrows the cache repeats its own work, without bound, even if it builds no node.
    const thrashes = this.pollsInOperation * WORK_PER_POLL > 4 * size;
    const lagsBehind = size < EAGER_CACHE_ENTRIES || size * BUCKETS_PER_CACHE_ENTRY < this.table.bucketCount;
    const hasRoom = size < Math.max(AFFORDABLE_CACHE_ENTRIES, this.table.maxNodes / 4);
    if (hasRoom && (thrashes || lagsBehind)) this.cache.grow();
    this.pause();
  }

  private pause(): void {
    this.workAtLastPoll += this.workSincePoll;
    this.workSincePoll = 0;
    this.poll();
  }
}
