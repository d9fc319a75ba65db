import type { Poll } from '../limit.ts';
import { IntList } from './arrays.ts';
import { ORIGINAL } from './clauses.ts';
import { Eliminated } from './eliminated.ts';
import { type Lit, literal, variableOf } from './literal.ts';
import { type SatAnswer, Search } from './search.ts';
import { State } from './state.ts';
import { TRUE } from './trail.ts';

const INITIAL_CAPACITY = 64;

/** An incremental SAT solver. The same calls always give the same answers, models and cores. */
export class SatSolver {
  private readonly state: State;
  private readonly eliminated: Eliminated;
  private readonly search: Search;
  private readonly incoming = new IntList();
  private capacity = 0;
  /** By literal. It covers the first `modelVariables` variables. */
  private model = new Int8Array(0);
  private modelVariables = 0;

  /** When `poll` throws, `solve` is abandoned and the solver stays usable. */
  constructor({ poll }: { poll?: Poll } = {}) {
    this.state = new State(poll);
    this.eliminated = new Eliminated(this.state);
    this.search = new Search(this.state, this.eliminated);
  }

  /** Over all calls. */
  get conflicts(): number {
    return this.state.conflicts;
  }

  /** Effort so far. The same calls always give the same count. */
  get work(): number {
    return this.state.ticks;
  }

  get variables(): number {
    return this.state.variables;
  }

  addVariable(): number {
    const { state } = this;
    if (state.variables === this.capacity) this.reserve(Math.max(2 * this.capacity, INITIAL_CAPACITY));
    this.search.decider.add(state.variables);
    return state.variables++;
  }

  /** Duplicates, tautologies and the empty clause are allowed. */
  addClause(lits: readonly Lit[]): void {
    const { incoming } = this;
    this.search.decider.backtrack(0);
    this.admit(lits);
    incoming.clear();
    for (let i = 0; i < lits.length; i++) incoming.push(lits[i]);
    incoming.sort();
    this.state.add(incoming, ORIGINAL);
  }

  /**
   * Answers 'unknown' only when this call meets more than `maxConflicts` conflicts.
   * Leading assumptions that the previous call had too are not propagated again.
   */
  solve(assumptions: readonly Lit[] = [], maxConflicts = Infinity): SatAnswer {
    this.admit(assumptions);
    const answer = this.search.run(assumptions, maxConflicts);
    if (answer === 'sat') this.saveModel();
    return answer;
  }

  /** In the last model found. A variable added since then is false. */
  value(lit: Lit): boolean {
    const variable = variableOf(lit);
    return variable < this.modelVariables ? this.model[lit] === TRUE : lit !== literal(variable);
  }

  /** After 'unsat': a subset of the assumptions that is itself unsatisfiable. */
  core(): Lit[] {
    return [...this.search.core];
  }

  /** Checks a caller's literals, and undoes the elimination of their variables. */
  private admit(lits: readonly Lit[]): void {
    const { decider } = this.search;
    for (let i = 0; i < lits.length; i++) {
      const lit = lits[i];
      const isKnown = lit >= 0 && lit < 2 * this.state.variables;
      if (!isKnown) throw new RangeError(`The literal ${lit} belongs to no variable.`);
      if (!this.eliminated.has(lit)) continue;
      decider.backtrack(0);
      decider.requeue(this.eliminated.restore(lit));
    }
  }

  private saveModel(): void {
    const { values } = this.state.trail;
    if (this.model.length < values.length) this.model = new Int8Array(values.length);
    this.model.set(values);
    this.modelVariables = this.state.variables;
    this.eliminated.extend(this.model);
  }

  private reserve(capacity: number): void {
    this.capacity = capacity;
    this.state.trail.reserve(capacity);
    this.state.watches.reserve(capacity);
    this.search.analyzer.reserve(capacity);
    this.search.decider.reserve(capacity);
  }
}
