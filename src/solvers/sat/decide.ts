import { type IntList, enlarged } from './arrays.ts';
import { type Lit, NO_LITERAL, NO_VARIABLE, literal, variableOf } from './literal.ts';
import type { Ranking } from './ranking.ts';
import type { Trail } from './trail.ts';
import { MoveToFront } from './vmtf.ts';
import { Activities } from './vsids.ts';

/** Chooses decisions. All backtracking in the search goes through it, since it must see what is undone. */
export class Decider {
  private readonly trail: Trail;
  private readonly focusedRanking = new MoveToFront();
  private readonly stableRanking = new Activities();
  private ranking: Ranking = this.focusedRanking;
  /** By variable, the literal it had last. */
  private saved = new Int32Array(0);
  /** By variable, its literal in the longest trail without a conflict. Stable search steers back to it. */
  private target = new Int32Array(0);
  private targetSize = 0;
  private isStable = false;

  constructor(trail: Trail) {
    this.trail = trail;
  }

  reserve(variables: number): void {
    this.focusedRanking.reserve(variables);
    this.stableRanking.reserve(variables);
    this.saved = enlarged(this.saved, variables);
    this.target = enlarged(this.target, variables);
  }

  add(variable: number): void {
    this.focusedRanking.add(variable);
    this.stableRanking.add(variable);
    this.saved[variable] = literal(variable, true);
    this.target[variable] = NO_LITERAL;
  }

  setStable(isStable: boolean): void {
    this.isStable = isStable;
    this.ranking = isStable ? this.stableRanking : this.focusedRanking;
    this.target.fill(NO_LITERAL);
    this.targetSize = 0;
    this.ranking.requeueAll();
  }

  /** Offers the variables of these literals for decisions again. */
  requeue(lits: IntList): void {
    this.ranking.requeue(lits.items, 0, lits.size);
  }

  /** NO_LITERAL when every variable has a value. */
  next(): Lit {
    const variable = this.ranking.best(this.trail.values);
    if (variable === NO_VARIABLE) return NO_LITERAL;
    const target = this.target[variable];
    return target === NO_LITERAL ? this.saved[variable] : target;
  }

  /** To be called before backtracking from the conflict. */
  noteConflict(involved: IntList): void {
    const { trail, target } = this;
    this.ranking.bump(involved);
    const consistent = trail.sizeAt(trail.level - 1);
    if (!this.isStable || consistent <= this.targetSize) return;
    this.targetSize = consistent;
    for (let i = trail.sizeAt(0); i < consistent; i++) target[variableOf(trail.lits[i])] = trail.lits[i];
  }

  backtrack(level: number): void {
    const { trail, saved } = this;
    if (level >= trail.level) return;
    const { lits, size } = trail;
    const kept = trail.sizeAt(level);
    for (let i = kept; i < size; i++) saved[variableOf(lits[i])] = lits[i];
    this.ranking.requeue(lits, kept, size);
    trail.backtrack(level);
  }

  /** Backtracks towards `level`, but keeps the decisions that would only be made again. */
  restart(level: number): void {
    const { trail, ranking } = this;
    const next = ranking.best(trail.values);
    if (next === NO_VARIABLE) return;
    const score = ranking.score(next);
    while (level < trail.level && ranking.score(variableOf(trail.lits[trail.sizeAt(level)])) > score) level++;
    this.backtrack(level);
  }
}
