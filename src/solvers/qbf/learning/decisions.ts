import { IntList } from '../../sat/arrays.ts';
import { type Lit, literal, variableOf } from '../../sat/index.ts';
import { NO_LITERAL, NO_VARIABLE } from '../../sat/literal.ts';
import type { Trail } from '../../sat/trail.ts';
import { Activities } from '../../sat/vsids.ts';

/** The variables of one depth, which count from 0 within it. */
interface Tier {
  first: number;
  ranking: Activities;
  bumped: IntList;
}

/** Decides on the most active variable of the outermost block that is still open, as it was set last time. */
export class Decisions {
  private readonly depths: Int32Array;
  private readonly tiers: (Tier | undefined)[] = [];
  private readonly saved: Int32Array;
  private readonly single = new Int32Array(1);
  private outermostOpen = 0;

  constructor(depths: Int32Array) {
    this.depths = depths;
    this.saved = depths.map((_, variable) => literal(variable, true));
    for (let first = 0, end = 0; first < depths.length; first = end) {
      while (depths[end] === depths[first]) end++;
      const ranking = new Activities();
      ranking.reserve(end - first);
      for (let local = 0; local < end - first; local++) ranking.add(local);
      this.tiers[depths[first]] = { first, ranking, bumped: new IntList() };
    }
  }

  next({ values }: Trail): Lit {
    for (; this.outermostOpen < this.tiers.length; this.outermostOpen++) {
      const tier = this.tiers[this.outermostOpen];
      const local = tier?.ranking.best(values.subarray(2 * tier.first)) ?? NO_VARIABLE;
      if (local !== NO_VARIABLE) return this.saved[tier!.first + local];
    }
    return NO_LITERAL;
  }

  bump({ items, size }: IntList): void {
    const touched: Tier[] = [];
    for (let i = 0; i < size; i++) {
      const tier = this.tiers[this.depths[items[i]]]!;
      if (tier.bumped.size === 0) touched.push(tier);
      tier.bumped.push(items[i] - tier.first);
    }
    for (const { ranking, bumped } of touched) {
      ranking.bump(bumped);
      bumped.clear();
    }
  }

  /** To be called before the trail is cut back to this size. */
  release({ lits, size }: Trail, kept: number): void {
    for (let place = kept; place < size; place++) {
      const variable = variableOf(lits[place]);
      const depth = this.depths[variable];
      const { first, ranking } = this.tiers[depth]!;
      this.saved[variable] = lits[place];
      this.single[0] = literal(variable - first);
      ranking.requeue(this.single, 0, 1);
      this.outermostOpen = Math.min(this.outermostOpen, depth);
    }
  }
}
