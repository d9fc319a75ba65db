import { IntList } from './arrays.ts';
import { type Clause, GARBAGE, NO_CLAUSE, ORIGINAL } from './clauses.ts';
import { type Lit, NO_LITERAL, negate, variableOf } from './literal.ts';
import type { State } from './state.ts';

/** A clause whose rarest variable occurs more often than this is not used to subsume others. */
const MAX_SUBSUMPTION_CANDIDATES = 300;

/** The original clauses by literal, kept free of subsumed ones. What it adds is unwatched until `compact`. */
export class Occurrences {
  /** By variable: whether its clauses have changed since the caller last reset this. */
  readonly touched: Uint8Array;
  /** By literal: 1 for those of the clause given to `markLiterals`. */
  readonly marked: Uint8Array;
  private readonly state: State;
  /** By literal. Garbage is weeded out on access. */
  private readonly lists: Clause[][];
  private readonly unchecked = new IntList();
  private readonly strengthened = new IntList();

  constructor(state: State) {
    const { clauses, variables } = state;
    this.state = state;
    this.touched = new Uint8Array(variables);
    this.marked = new Uint8Array(2 * variables);
    this.lists = Array.from({ length: 2 * variables }, () => []);
    for (let clause = clauses.first; clause < clauses.end; clause = clauses.next(clause)) {
      if (clauses.glue(clause) === ORIGINAL && !clauses.has(clause, GARBAGE)) this.enter(clause);
    }
  }

  of(lit: Lit): readonly Clause[] {
    const { clauses } = this.state;
    const list = this.lists[lit];
    let kept = 0;
    for (let i = 0; i < list.length; i++) if (!clauses.has(list[i], GARBAGE)) list[kept++] = list[i];
    while (list.length > kept) list.pop();
    return list;
  }

  add(lits: IntList): void {
    const clause = this.state.store(lits, ORIGINAL);
    if (clause !== NO_CLAUSE) this.enter(clause);
  }

  remove(clause: Clause): void {
    const { clauses } = this.state;
    clauses.mark(clause, GARBAGE);
    for (let i = 0; i < clauses.size(clause); i++) this.touched[variableOf(clauses.words[clause + i])] = 1;
  }

  markLiterals(clause: Clause, mark: 0 | 1): void {
    const { clauses } = this.state;
    for (let i = 0; i < clauses.size(clause); i++) this.marked[clauses.words[clause + i]] = mark;
  }

  /** Lets each new clause remove the clauses that contain it, and shorten those that nearly do. */
  subsume(): void {
    const { state, unchecked } = this;
    while (unchecked.size > 0) {
      state.pollIfDue();
      const clause = unchecked.pop();
      if (state.clauses.has(clause, GARBAGE)) continue;
      const rarest = this.rarestLiteral(clause);
      if (this.frequency(rarest) > MAX_SUBSUMPTION_CANDIDATES) continue;
      this.markLiterals(clause, 1);
      for (const other of this.lists[rarest]) this.subsumeOne(clause, other);
      for (const other of this.lists[negate(rarest)]) this.subsumeOne(clause, other);
      this.markLiterals(clause, 0);
    }
  }

  private subsumeOne(markedClause: Clause, other: Clause): void {
    const { state, marked, strengthened } = this;
    const { clauses } = state;
    const { words } = clauses;
    const stop = other + clauses.size(other);
    let missing = clauses.size(markedClause);
    state.ticks++;
    if (other === markedClause || clauses.size(other) < missing || clauses.has(other, GARBAGE)) return;

    let opposed = NO_LITERAL;
    for (let i = other; i < stop; i++) {
      if (marked[words[i]] === 1) {
        missing--;
      } else if (marked[negate(words[i])] === 1 && opposed === NO_LITERAL) {
        opposed = words[i];
        missing--;
      }
    }
    if (missing > 0) return;

    this.remove(other);
    if (opposed === NO_LITERAL) return;
    strengthened.clear();
    for (let i = other; i < stop; i++) if (words[i] !== opposed) strengthened.push(words[i]);
    this.add(strengthened);
  }

  private rarestLiteral(clause: Clause): Lit {
    const { clauses } = this.state;
    let rarest = clauses.words[clause];
    for (let i = 1; i < clauses.size(clause); i++) {
      const lit = clauses.words[clause + i];
      if (this.frequency(lit) < this.frequency(rarest)) rarest = lit;
    }
    return rarest;
  }

  private frequency(lit: Lit): number {
    return this.lists[lit].length + this.lists[negate(lit)].length;
  }

  private enter(clause: Clause): void {
    const { clauses } = this.state;
    for (let i = 0; i < clauses.size(clause); i++) {
      const lit = clauses.words[clause + i];
      this.lists[lit].push(clause);
      this.touched[variableOf(lit)] = 1;
    }
    this.unchecked.push(clause);
  }
}
