import type { Poll } from '../limit.ts';
import type { IntList } from './arrays.ts';
import { type Clause, Clauses, NO_CLAUSE } from './clauses.ts';
import { NO_LITERAL, negate } from './literal.ts';
import { FALSE, TRUE, Trail } from './trail.ts';
import { Watches } from './watches.ts';

const TICKS_PER_POLL = 100_000;

/** What all techniques share: the clauses, the assignment and the count of effort. */
export class State {
  readonly clauses = new Clauses();
  readonly watches = new Watches();
  readonly trail = new Trail();
  variables = 0;
  /** The empty clause follows, whatever is assumed. */
  isInconsistent = false;
  conflicts = 0;
  /** Roughly the memory accesses so far. Schedules use it in place of a clock. */
  ticks = 0;
  private nextPoll = TICKS_PER_POLL;
  private readonly poll: Poll | undefined;

  constructor(poll: Poll | undefined) {
    this.poll = poll;
  }

  /** It may throw, so no conflict may be waiting for analysis. */
  pollIfDue(): void {
    if (this.ticks < this.nextPoll) return;
    this.nextPoll = this.ticks + TICKS_PER_POLL;
    this.poll?.();
  }

  /** At level 0: like `store`, and watches the clause. */
  add(lits: IntList, glue: number): Clause {
    const clause = this.store(lits, glue);
    if (clause !== NO_CLAUSE) this.watches.attach(this.clauses, clause);
    return clause;
  }

  /**
   * At level 0: stores the unassigned literals, each once, and leaves them in `lits`. Returns NO_CLAUSE
   * for a clause that is satisfied, a unit or empty. Repeated variables must be adjacent.
   */
  store(lits: IntList, glue: number): Clause {
    const { values } = this.trail;
    const { items } = lits;
    let size = 0;
    let previous = NO_LITERAL;
    for (let i = 0; i < lits.size; i++) {
      const lit = items[i];
      if (values[lit] === TRUE || lit === negate(previous)) return NO_CLAUSE;
      if (values[lit] !== FALSE && lit !== previous) items[size++] = lit;
      previous = lit;
    }
    lits.size = size;
    if (size >= 2) return this.clauses.add(lits, glue);
    if (size === 1) this.trail.assign(items[0], NO_CLAUSE);
    else this.isInconsistent = true;
    return NO_CLAUSE;
  }
}
