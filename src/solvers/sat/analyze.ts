import { IntList } from './arrays.ts';
import { type Clause, NO_CLAUSE, USED } from './clauses.ts';
import { type Lit, NO_LITERAL, negate, variableOf } from './literal.ts';
import { Marks, UNMARKED } from './marks.ts';
import { IMPLIED, Minimizer } from './minimize.ts';
import { PERMANENT_GLUE } from './reduce.ts';
import type { State } from './state.ts';

/** Explains conflicts by walking back through the reasons of the assigned literals. */
export class Analyzer {
  /** The last clause learned: first the literal it asserts, then the one assigned last among the others. */
  readonly learned = new IntList();
  glue = 0;
  /** The variables that took part in the last conflict. */
  readonly involved = new IntList();
  private readonly state: State;
  private readonly marks = new Marks();
  private readonly minimizer: Minimizer;
  private readonly levelsSeen = new Marks();
  private assumedLevels = 0;

  constructor(state: State) {
    this.state = state;
    this.minimizer = new Minimizer(state, this.marks);
  }

  reserve(variables: number): void {
    this.marks.reserve(variables);
    this.levelsSeen.reserve(variables + 1);
  }

  /** Learns the clause of the first unique implication point. Returns the level at which it asserts. */
  learn(conflict: Clause, assumedLevels: number): number {
    const { learned, involved, marks } = this;
    const { levels, reasons, lits, level, size } = this.state.trail;
    const { clauses } = this.state;
    const { words } = clauses;
    const seen = marks.of;
    this.assumedLevels = assumedLevels;
    learned.clear();
    learned.push(NO_LITERAL);
    involved.clear();

    let unresolved = 0;
    let position = size;
    for (let clause = conflict; ; clause = reasons[variableOf(lits[position])]) {
      this.noteUse(clause);
      for (let i = clause, stop = clause + clauses.size(clause); i < stop; i++) {
        const variable = variableOf(words[i]);
        if (seen[variable] !== UNMARKED || levels[variable] === 0) continue;
        marks.set(variable, IMPLIED);
        involved.push(variable);
        if (levels[variable] === level) unresolved++;
        else learned.push(words[i]);
      }
      do position--;
      while (seen[variableOf(lits[position])] === UNMARKED);
      if (--unresolved === 0) break;
    }
    learned.items[0] = negate(lits[position]);

    this.minimizer.minimize(learned);
    marks.clear();
    this.glue = this.countLevels(learned.items, 0, learned.size);
    return this.moveLatestToSecond();
  }

  /** The decisions that, by propagation, assigned these literals. */
  decisionsBehind(assigned: readonly Lit[]): Lit[] {
    const { marks } = this;
    const { clauses, trail } = this.state;
    const decisions: Lit[] = [];
    for (const lit of assigned) this.markUnlessFixed(variableOf(lit));
    for (let next = 0; next < marks.marked.size; next++) {
      const variable = marks.marked.items[next];
      const reason = trail.reasons[variable];
      if (reason === NO_CLAUSE) {
        decisions.push(trail.lits[trail.sizeAt(trail.levels[variable] - 1)]);
        continue;
      }
      for (let i = 0; i < clauses.size(reason); i++) {
        this.markUnlessFixed(variableOf(clauses.words[reason + i]));
      }
    }
    marks.clear();
    return decisions;
  }

  private markUnlessFixed(variable: number): void {
    if (this.marks.of[variable] === UNMARKED && this.state.trail.levels[variable] > 0) {
      this.marks.set(variable, IMPLIED);
    }
  }

  private noteUse(clause: Clause): void {
    const { clauses } = this.state;
    const glue = clauses.glue(clause);
    if (glue <= PERMANENT_GLUE) return;
    clauses.mark(clause, USED);
    const glueNow = this.countLevels(clauses.words, clause, clause + clauses.size(clause));
    if (glueNow < glue) clauses.setGlue(clause, glueNow);
  }

  /** The assumptions count as one level, or every clause would look bad when there are many. */
  private countLevels(lits: Int32Array, from: number, to: number): number {
    const { levelsSeen, assumedLevels } = this;
    const { levels } = this.state.trail;
    for (let i = from; i < to; i++) {
      const level = Math.max(levels[variableOf(lits[i])] - assumedLevels, 0);
      if (levelsSeen.of[level] === UNMARKED) levelsSeen.set(level, 1);
    }
    const count = levelsSeen.marked.size;
    levelsSeen.clear();
    return count;
  }

  /** Returns its level. */
  private moveLatestToSecond(): number {
    const { items, size } = this.learned;
    const { levels } = this.state.trail;
    let latestLevel = 0;
    for (let i = 1; i < size; i++) {
      const lit = items[i];
      if (levels[variableOf(lit)] <= latestLevel) continue;
      latestLevel = levels[variableOf(lit)];
      items[i] = items[1];
      items[1] = lit;
    }
    return latestLevel;
  }
}
