import type { Slice } from '../../../encoding/system/cone.ts';
import { toBdds } from '../../../solvers/circuit/to-bdd.ts';
import type { Wire } from '../../../solvers/circuit/circuit.ts';
import { type Bdd, BddManager, FALSE, not, TRUE } from '../../../solvers/bdd/index.ts';
import type { Poll } from '../../../solvers/limit.ts';

/** A group of more inputs than this is sifted bit by bit. */
const LARGEST_BLOCK = 8;

/** The BDDs over a slice. Only images and `of` collect garbage, and whatever must outlive them is held or kept. */
export class Workspace {
  readonly slice: Slice;
  readonly bdd: BddManager;
  private readonly held: (readonly Bdd[])[] = [];

  constructor(slice: Slice, groups: readonly number[][], poll: Poll) {
    this.slice = slice;
    this.bdd = new BddManager({ poll });
    const currents = new Set(slice.system.latches.map(({ current }) => current));
    let input = 0;
    for (const { length } of groups) {
      const end = input + length;
      while (input < end) {
        const size = length <= LARGEST_BLOCK ? length : currents.has(input) ? 2 : 1;
        this.bdd.addVariables(size);
        input += size;
      }
    }
    for (; input < slice.originals.length; input++) this.bdd.addVariables(1);
  }

  /** The list may change while the work is done. */
  holding<T>(sets: readonly Bdd[], work: () => T): T {
    this.held.push(sets);
    try {
      return work();
    } finally {
      this.held.pop();
    }
  }

  tidy(...alsoLive: Bdd[]): void {
    this.bdd.tidy(() => [...alsoLive, ...this.held.flat()]);
  }

  of(wires: readonly Wire[]): Bdd[] {
    const { bdd } = this;
    const live = this.held.flat().map((set) => bdd.keep(set));
    try {
      return toBdds(bdd, this.slice.circuit, wires);
    } finally {
      for (const set of live) bdd.release(set);
    }
  }

  all(wires: readonly Wire[]): Bdd {
    return this.of([this.slice.circuit.all(wires)])[0];
  }

  minus(set: Bdd, others: Bdd): Bdd {
    return this.bdd.and(set, not(others));
  }

  /** Applies `step` until nothing changes, or so many times. */
  iterate(start: Bdd, step: (set: Bdd) => Bdd, most = Infinity): Bdd {
    let set = start;
    for (let round = 0; round < most; round++) {
      const next = this.holding([set], () => step(set));
      if (next === set) break;
      set = next;
    }
    return set;
  }

  union(sets: readonly Bdd[]): Bdd {
    return sets.reduce((all, set) => this.bdd.or(all, set), FALSE);
  }

  intersection(sets: readonly Bdd[]): Bdd {
    return sets.reduce((all, set) => this.bdd.and(all, set), TRUE);
  }
}
