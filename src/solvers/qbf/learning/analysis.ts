import { IntList } from '../../sat/arrays.ts';
import { type Lit, variableOf } from '../../sat/index.ts';
import { NO_VARIABLE } from '../../sat/literal.ts';
import { Cover } from './cover.ts';
import type { Database } from './database.ts';
import type { Constraint, Derivation, Problem, Side } from './problem.ts';

const UNSEEN = 0;
const PRESENT = 1;
const GONE = 2;

/**
 * Derives a constraint from a conflict by Q-resolution. Propagation never reduces a clause, so every literal
 * that comes in is false and no resolvent is a tautology.
 */
export class Analysis {
  /** The variables that took part in the last conflict, each once. */
  readonly involved = new IntList();
  work = 0;
  conflicts = 0;
  private readonly cover: Cover;
  private readonly depths: Int32Array;
  /** By variable. */
  private readonly marks: Uint8Array;
  private readonly lits: Int32Array;
  /** The side's own literals in the resolvent by depth, and all of its literals by decision level. */
  private readonly ownByDepth: Int32Array;
  private readonly byLevel: Int32Array;
  private innermostOwn = -1;
  private size = 0;
  private side: Side = 0;
  private database!: Database;
  private derivation!: Derivation;

  constructor(problem: Problem) {
    const { depths } = problem;
    this.cover = new Cover(problem);
    this.depths = depths;
    this.marks = new Uint8Array(depths.length);
    this.lits = new Int32Array(depths.length);
    this.ownByDepth = new Int32Array((depths.at(-1) ?? 0) + 1);
    this.byLevel = new Int32Array(depths.length + 1);
  }

  /** The result is empty, or else forces its first literal at the level of its second. */
  learn(database: Database, conflict: Constraint): Constraint {
    const { trail } = database;
    this.database = database;
    this.side = conflict.side;
    this.derivation = { order: ++this.conflicts, premises: [], reductions: [] };
    this.involved.clear();
    this.include(conflict, NO_VARIABLE);

    for (let place = trail.size - 1; this.size > 0; place--) {
      const variable = variableOf(trail.lits[place]);
      if (this.marks[variable] !== PRESENT) continue;
      const level = trail.levels[variable];
      if (!this.isOwn(variable)) {
        this.resolveInside(this.depths[variable], place);
        this.reduce();
      } else if (level > 0 && this.byLevel[level] === 1) {
        this.minimise(variable);
        break;
      } else this.resolve(variable);
    }
    this.reduce();
    return this.finish();
  }

  private readonly isPresent = (lit: Lit): boolean => this.marks[variableOf(lit)] === PRESENT;

  private isOwn(variable: number): boolean {
    return (this.depths[variable] & 1) === this.side;
  }

  private include(constraint: Constraint, pivot: number): void {
    const { marks, database } = this;
    const { premises } = this.derivation;
    constraint.lastUse = this.conflicts;
    if (constraint.derivation) premises.push(constraint.derivation);
    const isCovered = this.cover.applies(constraint);
    this.work += 4 + constraint.lits.length * (isCovered ? 5 : 1);
    for (const given of constraint.lits) {
      if (variableOf(given) === pivot) continue;
      const lit =
        isCovered && this.isOwn(variableOf(given))
          ? this.cover.replacementFor(given, database, database.placeOf(pivot), this.isPresent)
          : given;
      const variable = variableOf(lit);
      if (marks[variable] === PRESENT) continue;
      const isNew = marks[variable] === UNSEEN;
      if (isNew) this.involved.push(variable);
      if (database.isSettled[variable] && this.isOwn(variable)) {
        const settlement = database.settlements[variable];
        if (isNew && settlement) premises.push(settlement);
        marks[variable] = GONE;
      } else {
        this.lits[variable] = lit;
        this.count(variable, 1);
      }
    }
  }

  private count(variable: number, change: 1 | -1): void {
    const { ownByDepth } = this;
    this.marks[variable] = change > 0 ? PRESENT : GONE;
    this.size += change;
    this.byLevel[this.database.trail.levels[variable]] += change;
    if (!this.isOwn(variable)) return;
    ownByDepth[this.depths[variable]] += change;
    this.innermostOwn = Math.max(this.innermostOwn, this.depths[variable]);
    while (this.innermostOwn >= 0 && ownByDepth[this.innermostOwn] === 0) this.innermostOwn--;
  }

  private resolve(variable: number): void {
    this.count(variable, -1);
    this.include(this.database.reasonFor(variable)!, variable);
  }

  /** Clears the way for reducing a literal. Decisions follow the prefix, so what is in its way has a reason. */
  private resolveInside(depth: number, from: number): void {
    const { lits } = this.database.trail;
    let place = from;
    while (this.innermostOwn > depth) {
      const variable = variableOf(lits[--place]);
      const isInside = this.depths[variable] > depth && this.isOwn(variable);
      if (isInside && this.marks[variable] === PRESENT) this.resolve(variable);
    }
    this.work += (from - place) >> 1;
  }

  /** Drops the opponent's literals that come after all of the side's own. */
  private reduce(): void {
    const dropped: Lit[] = [];
    const kept: Lit[] = [];
    for (const variable of this.present()) {
      if (this.depths[variable] > this.innermostOwn) {
        dropped.push(this.lits[variable]);
        this.count(variable, -1);
      } else kept.push(this.lits[variable]);
    }
    if (dropped.length > 0) this.derivation.reductions.push({ dropped, kept });
  }

  /** Resolves wherever that only shortens the clause. */
  private minimise(asserting: number): void {
    const { database } = this;
    const addsNothing = (lit: Lit): boolean =>
      this.isPresent(lit) || (database.isSettled[variableOf(lit)] > 0 && this.isOwn(lit >> 1));
    for (const variable of this.present()) {
      if (variable === asserting || !this.isOwn(variable)) continue;
      const reason = database.reasonFor(variable);
      if (reason && !this.cover.applies(reason) && reason.lits.every(addsNothing)) this.resolve(variable);
    }
  }

  private present(): number[] {
    const { items, size } = this.involved;
    const variables: number[] = [];
    for (let i = 0; i < size; i++) if (this.marks[items[i]] === PRESENT) variables.push(items[i]);
    this.work += size;
    return variables;
  }

  private finish(): Constraint {
    const { levels } = this.database.trail;
    const { derivation, involved } = this;
    const variables = this.present().sort((a, b) => levels[b] - levels[a]);
    let glue = 0;
    for (const variable of variables) {
      if (this.byLevel[levels[variable]] === 1) glue++;
      this.count(variable, -1);
    }
    for (let i = 0; i < involved.size; i++) this.marks[involved.items[i]] = UNSEEN;
    this.work += 4 * variables.length;
    const isPlain = derivation.premises.length === 0 && derivation.reductions.length === 0;
    return {
      side: this.side,
      lits: variables.map((variable) => this.lits[variable]),
      glue,
      lastUse: this.conflicts,
      derivation: isPlain ? undefined : derivation,
    };
  }
}
