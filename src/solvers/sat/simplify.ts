import type { Analyzer } from './analyze.ts';
import { compact } from './compact.ts';
import { Eliminator } from './eliminate.ts';
import type { Eliminated } from './eliminated.ts';
import { type Lit, variableOf } from './literal.ts';
import { reduce } from './reduce.ts';
import type { State } from './state.ts';
import { vivify } from './vivify.ts';

const REDUCTION_CONFLICTS = 300;
const VIVIFICATION_SHARE = 0.2;
const ELIMINATION_CONFLICTS = 500;
const MAX_EXTRA_CLAUSES = 4;
// A pass over all clauses must be earned by this much search per word of the arena.
const COMPACTION_TICKS_PER_WORD = 10;
const ELIMINATION_TICKS_PER_WORD = 8;

/** Schedules the work on the clauses between stretches of search. Easy calls never pay for any of it. */
export class Simplifier {
  private readonly state: State;
  private readonly analyzer: Analyzer;
  private readonly eliminated: Eliminated;
  private reductions = 0;
  private nextReduction = REDUCTION_CONFLICTS;
  private ticksAtReduction = 0;
  private eliminations = 0;
  private nextElimination = ELIMINATION_CONFLICTS;
  private ticksAtElimination = 0;
  private unitsAtCompaction = 0;
  private ticksAtCompaction = 0;

  constructor(state: State, analyzer: Analyzer, eliminated: Eliminated) {
    this.state = state;
    this.analyzer = analyzer;
    this.eliminated = eliminated;
  }

  isDue(): boolean {
    const { conflicts, trail } = this.state;
    if (conflicts >= this.nextReduction) return true;
    // Callers retire clauses by adding units, so compaction cannot wait for conflicts.
    const hasNewUnits = trail.sizeAt(0) > this.unitsAtCompaction;
    return hasNewUnits && this.hasEarned(this.ticksAtCompaction, COMPACTION_TICKS_PER_WORD);
  }

  /** At level 0, with everything propagated. */
  run(assumptions: readonly Lit[]): void {
    const { state } = this;
    try {
      if (state.conflicts < this.nextReduction) return;
      this.reduce();
      const hasEarnedElimination = this.hasEarned(this.ticksAtElimination, ELIMINATION_TICKS_PER_WORD);
      if (state.conflicts >= this.nextElimination && hasEarnedElimination) this.eliminate(assumptions);
    } finally {
      compact(state);
      this.unitsAtCompaction = state.trail.size;
      this.ticksAtCompaction = state.ticks;
    }
  }

  private reduce(): void {
    const { state } = this;
    this.reductions++;
    this.nextReduction = state.conflicts + Math.round(REDUCTION_CONFLICTS * Math.sqrt(this.reductions));
    vivify(state, this.analyzer, VIVIFICATION_SHARE * (state.ticks - this.ticksAtReduction));
    reduce(state.clauses);
    this.ticksAtReduction = state.ticks;
  }

  private eliminate(assumptions: readonly Lit[]): void {
    const { state } = this;
    const extraClauses = Math.min(2 * this.eliminations, MAX_EXTRA_CLAUSES);
    this.eliminations++;
    this.nextElimination = state.conflicts + ELIMINATION_CONFLICTS * 2 ** this.eliminations;
    new Eliminator(state, this.eliminated, extraClauses).run(new Set(assumptions.map(variableOf)));
    this.ticksAtElimination = state.ticks;
  }

  private hasEarned(since: number, ticksPerWord: number): boolean {
    const { ticks, clauses, variables } = this.state;
    return ticks - since > ticksPerWord * (clauses.end + variables);
  }
}
