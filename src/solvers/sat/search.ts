import { Analyzer } from './analyze.ts';
import { type Clause, NO_CLAUSE } from './clauses.ts';
import { Decider } from './decide.ts';
import type { Eliminated } from './eliminated.ts';
import { type Lit, NO_LITERAL } from './literal.ts';
import { propagate } from './propagate.ts';
import { Restarts } from './restart.ts';
import { Simplifier } from './simplify.ts';
import type { State } from './state.ts';
import { FALSE, TRUE } from './trail.ts';

export type SatAnswer = 'sat' | 'unsat' | 'unknown';

/** Conflict-driven clause learning. Assumption i is the decision of level i + 1. */
export class Search {
  readonly analyzer: Analyzer;
  readonly decider: Decider;
  /** After 'unsat', the assumptions that are to blame. */
  core: Lit[] = [];
  private readonly state: State;
  private readonly simplifier: Simplifier;
  private readonly restarts = new Restarts();
  private assumptions: readonly Lit[] = [];

  constructor(state: State, eliminated: Eliminated) {
    this.state = state;
    this.analyzer = new Analyzer(state);
    this.decider = new Decider(state.trail);
    this.simplifier = new Simplifier(state, this.analyzer, eliminated);
  }

  /** After 'sat', the trail holds the model. */
  run(assumptions: readonly Lit[], maxConflicts: number): SatAnswer {
    const { state, decider, restarts, simplifier } = this;
    const { trail } = state;
    const conflictLimit = state.conflicts + maxConflicts;
    this.assume(assumptions);
    this.core = [];

    while (!state.isInconsistent) {
      state.pollIfDue();
      const conflict = propagate(state);
      if (conflict !== NO_CLAUSE) {
        const isOverLimit = state.conflicts >= conflictLimit;
        this.learnFrom(conflict);
        if (isOverLimit && !state.isInconsistent) return 'unknown';
      } else if (simplifier.isDue()) {
        decider.backtrack(0);
        simplifier.run(assumptions);
      } else if (trail.level < assumptions.length) {
        if (!this.decideAssumption(assumptions[trail.level])) return 'unsat';
      } else if (restarts.isDue()) {
        decider.restart(assumptions.length);
        restarts.noteRestart();
      } else {
        const decision = decider.next();
        if (decision === NO_LITERAL) return 'sat';
        trail.decide(decision);
      }
    }
    return 'unsat';
  }

  /** Keeps the levels of the leading assumptions that the previous call had too. */
  private assume(assumptions: readonly Lit[]): void {
    let shared = 0;
    const comparable = Math.min(assumptions.length, this.assumptions.length);
    while (shared < comparable && assumptions[shared] === this.assumptions[shared]) shared++;
    this.decider.backtrack(shared);
    this.assumptions = [...assumptions];
  }

  /** Returns false if the earlier assumptions rule it out. */
  private decideAssumption(assumption: Lit): boolean {
    const { trail } = this.state;
    const value = trail.values[assumption];
    if (value === FALSE) this.core = [assumption, ...this.analyzer.decisionsBehind([assumption])];
    else if (value === TRUE) trail.openLevel();
    else trail.decide(assumption);
    return value !== FALSE;
  }

  private learnFrom(conflict: Clause): void {
    const { state, analyzer, decider, restarts } = this;
    const { clauses, trail } = state;
    state.conflicts++;
    if (trail.level === 0) {
      state.isInconsistent = true;
      return;
    }

    const level = analyzer.learn(conflict, this.assumptions.length);
    const { learned, glue } = analyzer;
    decider.noteConflict(analyzer.involved);
    decider.backtrack(level);
    const reason = learned.size === 1 ? NO_CLAUSE : clauses.add(learned, glue);
    if (reason !== NO_CLAUSE) state.watches.attach(clauses, reason);
    trail.assign(learned.items[0], reason);

    restarts.noteConflict(glue, state.ticks);
    if (!restarts.isModeOver(state.ticks)) return;
    restarts.switchMode(state.ticks);
    decider.setStable(restarts.isStable);
  }
}
