import { enlarged, IntList } from '../../sat/arrays.ts';
import { type Clause, NO_CLAUSE, ORIGINAL } from '../../sat/clauses.ts';
import { type Lit, negate, variableOf } from '../../sat/index.ts';
import { NO_VARIABLE } from '../../sat/literal.ts';
import { propagate } from '../../sat/propagate.ts';
import { State } from '../../sat/state.ts';
import { FALSE, type Trail, UNASSIGNED } from '../../sat/trail.ts';
import type { Constraint } from './problem.ts';

/** The constraints of both sides under one assignment, on the SAT solver's propagation. */
export class Database {
  readonly trail: Trail;
  /** By variable: whether its side's constraints alone force its value, so that it can leave any clause. */
  readonly isSettled: Uint8Array;
  /** By settled variable. */
  readonly settlements: Constraint['derivation'][] = [];
  /** By variable, its place in the trail. */
  private readonly places: Int32Array;
  private readonly state = new State(undefined);
  private readonly depths: Int32Array;
  private readonly constraints: Constraint[] = [];
  /** By clause of the state, its index among the constraints, doubled, plus its side. */
  private tags = new Int32Array(0);
  private readonly scratch = new IntList();
  /** How much of the trail is known to hold only literals that their own side forced or chose. */
  private checked = 0;
  private falseUnit: Constraint | undefined;

  constructor(depths: Int32Array, constraints: readonly Constraint[]) {
    this.depths = depths;
    this.trail = this.state.trail;
    this.places = new Int32Array(depths.length);
    this.isSettled = new Uint8Array(depths.length);
    this.trail.reserve(depths.length);
    this.state.watches.reserve(depths.length);
    for (const constraint of constraints) {
      const clause = this.store(constraint);
      const [first, second] = constraint.lits;
      if (second !== undefined) continue;
      if (first === undefined || this.trail.values[first] === FALSE) this.falseUnit = constraint;
      else if (this.trail.values[first] === UNASSIGNED) this.trail.assign(first, clause);
    }
  }

  get work(): number {
    return this.state.ticks;
  }

  /** Its first literal must be unassigned, and the others false, the latest of them second. */
  assert(constraint: Constraint): void {
    this.trail.assign(constraint.lits[0], this.store(constraint));
  }

  backtrack(level: number): void {
    this.trail.backtrack(level);
    this.checked = Math.min(this.checked, this.trail.size);
  }

  /** Where a variable stands in the trail. For a conflict, which has none, how much of the trail is sound. */
  placeOf(variable: number): number {
    return variable === NO_VARIABLE ? this.checked : this.places[variable];
  }

  wasFalseBefore(lit: Lit, place: number): boolean {
    const own = this.places[variableOf(lit)];
    return own < place && this.trail.lits[own] === negate(lit);
  }

  /** Undefined for a decision. */
  reasonFor(variable: number): Constraint | undefined {
    const clause = this.trail.reasons[variable];
    return clause === NO_CLAUSE ? undefined : this.constraints[this.tags[clause] >> 1];
  }

  /** Gives a constraint that is false, or that only a literal of the other side could still satisfy. */
  propagate(): Constraint | undefined {
    const { trail, tags, depths } = this;
    const conflict = propagate(this.state);
    this.state.ticks += trail.size - this.checked;
    for (; this.checked < trail.size; this.checked++) {
      const variable = variableOf(trail.lits[this.checked]);
      this.places[variable] = this.checked;
      const reason = trail.reasons[variable];
      if (reason !== NO_CLAUSE && (tags[reason] ^ depths[variable]) & 1) return this.reasonFor(variable);
      if (trail.level === 0) this.settle(variable);
    }
    return conflict === NO_CLAUSE ? this.falseUnit : this.constraints[tags[conflict] >> 1];
  }

  private settle(variable: number): void {
    const { lits, derivation } = this.reasonFor(variable)!;
    const others = lits.map(variableOf).filter((other) => other !== variable);
    const isOwn = (other: number): boolean => (this.depths[other] - this.depths[variable]) % 2 === 0;
    if (!others.every((other) => this.isSettled[other] && isOwn(other))) return;
    this.isSettled[variable] = 1;
    const premises = [derivation, ...others.map((other) => this.settlements[other])].filter((each) => !!each);
    if (premises.length > 0) this.settlements[variable] = { order: 0, premises, reductions: [] };
  }

  private store(constraint: Constraint): Clause {
    const { scratch, state } = this;
    scratch.clear();
    for (const lit of constraint.lits) scratch.push(lit);
    const clause = state.clauses.add(scratch, ORIGINAL);
    if (scratch.size > 1) state.watches.attach(state.clauses, clause);
    if (clause >= this.tags.length) this.tags = enlarged(this.tags, 2 * clause);
    this.tags[clause] = 2 * (this.constraints.push(constraint) - 1) + constraint.side;
    state.ticks += 2 * scratch.size;
    return clause;
  }
}
