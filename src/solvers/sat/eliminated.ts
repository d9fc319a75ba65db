import { IntList } from './arrays.ts';
import { type Clause, ORIGINAL } from './clauses.ts';
import { type Lit, literal, negate, variableOf } from './literal.ts';
import type { State } from './state.ts';
import { ELIMINATED, FALSE, TRUE, UNASSIGNED } from './trail.ts';

interface Removal {
  readonly variable: number;
  readonly positives: readonly Lit[][];
  readonly negatives: readonly Lit[][];
}

/**
 * The clauses that elimination took away. They give the eliminated variables their values in a model, and
 * come back when a caller mentions such a variable again, so callers need not know about elimination.
 */
export class Eliminated {
  private readonly state: State;
  /** In the order of elimination. Those of restored variables are stale. */
  private readonly removals: Removal[] = [];
  private readonly removalOf = new Map<number, Removal>();
  private readonly restored = new Set<number>();

  constructor(state: State) {
    this.state = state;
  }

  has(lit: Lit): boolean {
    return this.state.trail.values[lit] === ELIMINATED;
  }

  /** Such a variable is not eliminated again: it is likely to be mentioned again. */
  wasRestored(variable: number): boolean {
    return this.restored.has(variable);
  }

  add(variable: number, positives: readonly Clause[], negatives: readonly Clause[]): void {
    const { clauses, trail } = this.state;
    const removal = {
      variable,
      positives: positives.map((clause) => clauses.literals(clause)),
      negatives: negatives.map((clause) => clauses.literals(clause)),
    };
    this.removals.push(removal);
    this.removalOf.set(variable, removal);
    setValues(trail.values, variable, ELIMINATED, ELIMINATED);
  }

  /** At level 0: brings back a variable and those that its clauses mention. Returns a literal of each. */
  restore(wanted: Lit): IntList {
    const reopened = new IntList();
    const { state } = this;
    const returning: Lit[][] = [];
    const reopen = (lit: Lit): void => {
      if (!this.has(lit)) return;
      const { variable, positives, negatives } = this.removalOf.get(variableOf(lit))!;
      setValues(state.trail.values, variable, UNASSIGNED, UNASSIGNED);
      this.removalOf.delete(variable);
      this.restored.add(variable);
      reopened.push(lit);
      for (const clause of [...positives, ...negatives]) returning.push(clause);
    };

    reopen(wanted);
    const lits = new IntList();
    while (returning.length > 0) {
      lits.clear();
      for (const lit of returning.pop()!) {
        reopen(lit);
        lits.push(lit);
      }
      state.add(lits, ORIGINAL);
    }
    return reopened;
  }

  /** Completes a model, by literal, of the remaining clauses. A variable is true only where it has to be. */
  extend(model: Int8Array): void {
    for (let i = this.removals.length - 1; i >= 0; i--) {
      const { variable, positives } = this.removals[i];
      if (model[literal(variable)] !== ELIMINATED) continue;
      const mayBeFalse = positives.every((clause) => clause.some((lit) => model[lit] === TRUE));
      if (mayBeFalse) setValues(model, variable, FALSE, TRUE);
      else setValues(model, variable, TRUE, FALSE);
    }
  }
}

function setValues(values: Int8Array, variable: number, positive: number, negative: number): void {
  values[literal(variable)] = positive;
  values[negate(literal(variable))] = negative;
}
