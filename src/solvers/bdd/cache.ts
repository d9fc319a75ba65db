import { type Bdd, FALSE, UNKNOWN, hashTriple } from './edge.ts';
import type { NodeTable } from './node-table.ts';

// An entry is four words: two operands, a third operand or a negative tag, and the result.
const SECOND = 1;
const THIRD = 2;
const RESULT = 3;
const ENTRY_WORDS = 4;

/** The tag of plain conjunction. */
export const AND_TAG = -1;
export const RESTRICT_TAG = -2;

const INITIAL_ENTRIES = 1 << 10;

/** Remembers results of operations until they are overwritten. A first operand is never FALSE. */
export class Cache {
  private words = new Int32Array(INITIAL_ENTRIES * ENTRY_WORDS);
  private lastTag = RESTRICT_TAG;

  get size(): number {
    return this.words.length / ENTRY_WORDS;
  }

  newTag(): number {
    return --this.lastTag;
  }

  find(f: Bdd, g: Bdd, third: number): Bdd {
    const { words } = this;
    const entry = (hashTriple(f, g, third) << 2) & (words.length - 1);
    const matches = words[entry] === f && words[entry + SECOND] === g && words[entry + THIRD] === third;
    return matches ? words[entry + RESULT] : UNKNOWN;
  }

  store(f: Bdd, g: Bdd, third: number, result: Bdd): void {
    const { words } = this;
    const entry = (hashTriple(f, g, third) << 2) & (words.length - 1);
    words[entry] = f;
    words[entry + SECOND] = g;
    words[entry + THIRD] = third;
    words[entry + RESULT] = result;
  }

  grow(): void {
    const old = this.words;
    this.words = new Int32Array(old.length * 2);
    for (let entry = 0; entry < old.length; entry += ENTRY_WORDS) {
      if (old[entry] === FALSE) continue;
      this.store(old[entry], old[entry + SECOND], old[entry + THIRD], old[entry + RESULT]);
    }
  }

  /** Drops the entries that mention a node which a collection has just freed. */
  dropFreed(table: NodeTable): void {
    const { words } = this;
    for (let entry = 0; entry < words.length; entry += ENTRY_WORDS) {
      const survives =
        table.isInUse(words[entry]) &&
        table.isInUse(words[entry + SECOND]) &&
        table.isInUse(words[entry + RESULT]) &&
        (words[entry + THIRD] < 0 || table.isInUse(words[entry + THIRD]));
      if (!survives) words[entry] = FALSE;
    }
  }

  clear(): void {
    this.words = new Int32Array(INITIAL_ENTRIES * ENTRY_WORDS);
  }
}
