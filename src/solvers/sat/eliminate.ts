import { IntList } from './arrays.ts';
import type { Clause } from './clauses.ts';
import type { Eliminated } from './eliminated.ts';
import { type Lit, literal, negate } from './literal.ts';
import { Occurrences } from './occurrences.ts';
import type { State } from './state.ts';
import { UNASSIGNED } from './trail.ts';

const MAX_ROUNDS = 4;
const MAX_PAIRS = 2000;
const MAX_RESOLVENT_SIZE = 24;

/**
 * Bounded variable elimination (Eén and Biere, 2005): replaces the clauses of a variable by their resolvents
 * when those are hardly more. It folds the small gates of a circuit into fewer, stronger clauses.
 * It runs at level 0, and `compact` must follow even if it throws.
 */
export class Eliminator {
  private readonly state: State;
  private readonly eliminated: Eliminated;
  private readonly occurrences: Occurrences;
  private readonly extraClauses: number;
  private readonly resolvent = new IntList();

  /** Each elimination may add `extraClauses` more clauses than it removes. */
  constructor(state: State, eliminated: Eliminated, extraClauses: number) {
    this.state = state;
    this.eliminated = eliminated;
    this.occurrences = new Occurrences(state);
    this.extraClauses = extraClauses;
  }

  run(assumed: ReadonlySet<number>): void {
    const { state, occurrences } = this;
    occurrences.subsume();
    for (let round = 0; round < MAX_ROUNDS; round++) {
      for (const variable of this.takeCandidates()) {
        state.pollIfDue();
        if (state.isInconsistent) return;
        if (!assumed.has(variable)) this.tryVariable(variable);
        occurrences.subsume();
      }
    }
  }

  /** The cheapest first. */
  private takeCandidates(): number[] {
    const { occurrences, state } = this;
    const costs = new Float64Array(state.variables);
    const candidates: number[] = [];
    for (let variable = 0; variable < state.variables; variable++) {
      if (occurrences.touched[variable] === 0 || this.eliminated.wasRestored(variable)) continue;
      occurrences.touched[variable] = 0;
      const lit = literal(variable);
      costs[variable] = occurrences.of(lit).length * occurrences.of(negate(lit)).length;
      candidates.push(variable);
    }
    return candidates.sort((a, b) => costs[a] - costs[b]);
  }

  private tryVariable(variable: number): void {
    const { occurrences, state } = this;
    const pivot = literal(variable);
    if (state.trail.values[pivot] !== UNASSIGNED) return;
    const positives = occurrences.of(pivot);
    const negatives = occurrences.of(negate(pivot));
    if (positives.length * negatives.length > MAX_PAIRS) return;

    const gate = this.findGate(pivot) ?? this.findGate(negate(pivot));
    const maxResolvents = positives.length + negatives.length + this.extraClauses;
    const pairs: Clause[] = [];
    for (const positive of positives) {
      for (const negative of negatives) {
        // When a gate defines the variable, substituting the definition gives all that is needed.
        if (gate !== undefined && gate.includes(positive) === gate.includes(negative)) continue;
        if (!this.resolve(positive, negative, pivot)) continue;
        if (this.resolvent.size > MAX_RESOLVENT_SIZE || pairs.length === 2 * maxResolvents) return;
        pairs.push(positive, negative);
      }
    }

    for (let i = 0; i < pairs.length; i += 2) {
      this.resolve(pairs[i], pairs[i + 1], pivot);
      occurrences.add(this.resolvent);
    }
    this.eliminated.add(variable, positives, negatives);
    for (const clause of positives) occurrences.remove(clause);
    for (const clause of negatives) occurrences.remove(clause);
  }

  /** The clauses that define `output` as a conjunction of other literals, if there are such. */
  private findGate(output: Lit): Clause[] | undefined {
    const { occurrences } = this;
    const { clauses } = this.state;
    /** For each literal that the output implies, the binary clause that says so. */
    const implications = new Map<Lit, Clause>();
    for (const clause of occurrences.of(negate(output))) {
      if (clauses.size(clause) !== 2) continue;
      implications.set(clauses.words[clause] ^ clauses.words[clause + 1] ^ negate(output), clause);
    }
    for (const clause of occurrences.of(output)) {
      if (clauses.size(clause) > implications.size + 1) continue;
      const inputs = clauses
        .literals(clause)
        .filter((lit) => lit !== output)
        .map(negate);
      if (inputs.every((input) => implications.has(input))) {
        return [clause, ...inputs.map((input) => implications.get(input)!)];
      }
    }
    return undefined;
  }

  /** Leaves the result in `resolvent`, or returns false for a tautology. */
  private resolve(positive: Clause, negative: Clause, pivot: Lit): boolean {
    const { occurrences, resolvent, state } = this;
    const { clauses } = state;
    const { marked } = occurrences;
    let isTautology = false;
    state.ticks += 2;
    resolvent.clear();
    occurrences.markLiterals(positive, 1);
    for (let i = 0; i < clauses.size(negative) && !isTautology; i++) {
      const lit = clauses.words[negative + i];
      if (lit === negate(pivot) || marked[lit] === 1) continue;
      isTautology = marked[negate(lit)] === 1;
      resolvent.push(lit);
    }
    occurrences.markLiterals(positive, 0);
    if (isTautology) return false;

    for (let i = 0; i < clauses.size(positive); i++) {
      if (clauses.words[positive + i] !== pivot) resolvent.push(clauses.words[positive + i]);
    }
    return true;
  }
}
