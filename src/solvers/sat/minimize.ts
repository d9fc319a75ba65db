import { IntList } from './arrays.ts';
import { NO_CLAUSE } from './clauses.ts';
import { variableOf } from './literal.ts';
import { type Marks, UNMARKED } from './marks.ts';
import type { State } from './state.ts';

/** The variable is in the learned clause, or its value follows from those that are. */
export const IMPLIED = 1;
const NOT_IMPLIED = 2;

/** Drops the literals of a learned clause that follow from its other ones (Sörensson and Biere, 2009). */
export class Minimizer {
  private readonly state: State;
  private readonly marks: Marks;
  /** Pairs of a variable and the place in its reason at which to go on. */
  private readonly stack = new IntList();

  constructor(state: State, marks: Marks) {
    this.state = state;
    this.marks = marks;
  }

  /** The variables of the clause are marked IMPLIED. Its first literal stays. */
  minimize(learned: IntList): void {
    const { items, size } = learned;
    const { levels, reasons } = this.state.trail;
    // Sets of levels, modulo 32. A literal can follow only from others of its own level.
    let usedLevels = 0;
    let sharedLevels = 0;
    for (let i = 1; i < size; i++) {
      const bit = 1 << levels[variableOf(items[i])];
      sharedLevels |= usedLevels & bit;
      usedLevels |= bit;
    }

    let kept = 1;
    for (let i = 1; i < size; i++) {
      const variable = variableOf(items[i]);
      const mayFollow = reasons[variable] !== NO_CLAUSE && (sharedLevels & (1 << levels[variable])) !== 0;
      if (!mayFollow || !this.follows(variable, usedLevels)) items[kept++] = items[i];
    }
    learned.size = kept;
  }

  private follows(root: number, usedLevels: number): boolean {
    const { marks, stack } = this;
    const { clauses } = this.state;
    const { words } = clauses;
    const { levels, reasons } = this.state.trail;
    const markOf = marks.of;
    let variable = root;
    let next = reasons[root];
    let stop = next + clauses.size(next);
    for (;;) {
      if (next === stop) {
        if (variable === root) return true;
        marks.set(variable, IMPLIED);
        next = stack.pop();
        variable = stack.pop();
        stop = reasons[variable] + clauses.size(reasons[variable]);
        continue;
      }

      const cause = variableOf(words[next++]);
      if (markOf[cause] === IMPLIED || cause === variable || levels[cause] === 0) continue;
      const mayFollow =
        markOf[cause] === UNMARKED &&
        reasons[cause] !== NO_CLAUSE &&
        (usedLevels & (1 << levels[cause])) !== 0;
      if (!mayFollow) break;
      stack.push(variable);
      stack.push(next);
      variable = cause;
      next = reasons[cause];
      stop = next + clauses.size(next);
    }

    while (variable !== root) {
      marks.set(variable, NOT_IMPLIED);
      stack.pop();
      variable = stack.pop();
    }
    return false;
  }
}
