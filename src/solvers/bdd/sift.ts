import type { Bdd } from './edge.ts';
import type { Kernel } from './kernel.ts';
import { Levels } from './levels.ts';
import type { Block } from './order.ts';

/** A block stops moving in one direction once the nodes exceed the best count by this factor. */
const MAX_GROWTH = 1.1;
/** Shrinking to this fraction renews the allowance: sifting goes on for as long as it pays. */
const GOOD_PROGRESS = 0.93;
/** About this many visits of a node take as long as one cache miss. */
const VISITS_PER_WORK = 8;

type Direction = -1 | 1;

/**
 * Moves each block in turn to its best place (Rudell, 1993), until `allowance` work has
 * been spent without good progress. Skips the blocks in `done`, and adds to it. There must be no garbage.
 */
export function siftBlocks(kernel: Kernel, roots: readonly Bdd[], allowance: number, done: Set<Block>): void {
  const levels = new Levels(kernel, roots);
  try {
    new Sifter(kernel, levels, allowance).run(done);
  } finally {
    levels.close();
    kernel.cache.clear();
  }
}

class Sifter {
  private readonly kernel: Kernel;
  private readonly levels: Levels;
  private readonly blocks: Block[];
  private readonly allowance: number;
  private deadline: number;
  // Of the block that is moving.
  private position = 0;
  private bestPosition = 0;
  private bestSize = 0;

  constructor(kernel: Kernel, levels: Levels, allowance: number) {
    this.kernel = kernel;
    this.levels = levels;
    this.blocks = kernel.order.blocks;
    this.allowance = allowance;
    this.deadline = kernel.work + allowance;
  }

  run(done: Set<Block>): void {
    const { kernel, levels } = this;
    const waiting: Block[] = [];
    for (const block of this.blocks) {
      if (this.nodesIn(block) === 0) done.add(block);
      if (!done.has(block)) waiting.push(block);
    }
    waiting.sort((a, b) => this.nodesIn(a) - this.nodesIn(b));

    let milestone = levels.size;
    for (let turn = 0; waiting.length > 0 && kernel.work < this.deadline; turn++) {
      // The widest levels are often only the victims of a misplaced variable at the narrow end of a bulge.
      const block = turn % 2 === 0 ? waiting.pop()! : waiting.shift()!;
      this.place(block);
      done.add(block);
      if (levels.size <= GOOD_PROGRESS * milestone) {
        milestone = levels.size;
        this.deadline = kernel.work + this.allowance;
      }
    }
  }

  private place(block: Block): void {
    const start = this.blocks.indexOf(block);
    this.position = start;
    this.bestPosition = start;
    this.bestSize = this.levels.size;
    const towardsNearerEnd = 2 * start < this.blocks.length ? -1 : 1;
    this.explore(towardsNearerEnd);
    this.moveTo(start);
    this.explore(towardsNearerEnd === 1 ? -1 : 1);
    this.moveTo(this.bestPosition);
  }

  private explore(direction: Direction): void {
    const { kernel, levels, blocks } = this;
    const end = direction === 1 ? blocks.length - 1 : 0;
    // The nodes that the block has left behind no longer change, so they bound what it can still reach.
    let behind = 0;
    for (let i = this.position - direction; i >= 0 && i < blocks.length; i -= direction) {
      behind += this.nodesIn(blocks[i]);
    }
    levels.visits += blocks.length;

    while (this.position !== end && behind < this.bestSize) {
      this.moveTo(this.position + direction);
      behind += this.nodesIn(blocks[this.position - direction]);
      if (levels.size < this.bestSize) {
        this.bestSize = levels.size;
        this.bestPosition = this.position;
      }
      if (levels.size > Math.min(MAX_GROWTH * this.bestSize, kernel.table.maxNodes)) return;
    }
  }

  private moveTo(position: number): void {
    while (this.position < position) this.exchange(this.position++);
    while (this.position > position) this.exchange(--this.position);
  }

  /** Exchanges the block at `position` with the one below it. */
  private exchange(position: number): void {
    const { kernel, levels, blocks } = this;
    const upper = blocks[position];
    const lower = blocks[position + 1];
    const top = kernel.order.levelOf[upper.first];
    for (let risen = 0; risen < lower.size; risen++) {
      for (let passed = upper.size - 1; passed >= 0; passed--) levels.swapWithNext(top + risen + passed);
    }
    blocks[position] = lower;
    blocks[position + 1] = upper;

    // Only here is every block whole, so only here may the poll throw.
    const work = Math.ceil(levels.visits / VISITS_PER_WORK);
    levels.visits = 0;
    kernel.spend(work);
  }

  private nodesIn({ first, size }: Block): number {
    let count = 0;
    for (let variable = first; variable < first + size; variable++) count += this.levels.countOf(variable);
    return count;
  }
}
