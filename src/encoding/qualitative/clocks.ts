import { clocksOf, countedOn, isPending, isRunning, isWaitingIn } from '../../model/deadlines.ts';
import type { Span } from '../../model/diagnostic.ts';
import { type Expr, negation, NEVER, variable } from '../../model/expr.ts';
import type { Clause, Deadline, Rule } from '../../model/model.ts';
import { BOOL } from '../../model/types.ts';
import { all, any, clause, either, implies, is } from './logic.ts';
import { Quantities } from './quantities.ts';

const now = (id: number): Expr => variable(id);
const next = (id: number): Expr => variable(id, true);

/** The code of a clock that has started, and is short of its first deadline. */
const STARTED = 1;

/**
 * Beside quantities, time has no length. A clock only passes its deadlines one after another, each before, at or after any
 * landmark. Of two clocks it is known which started first, so a longer deadline cannot overtake a shorter one on that.
 */
export class Clocks {
  readonly isWaiting: Expr;
  readonly initial: Clause[];
  private readonly clocks: Deadline[][];
  /** Each variable is true if `first` has counted at least as long as `second`. */
  private readonly leads: { id: number; first: Deadline[]; second: Deadline[] }[];

  constructor(rules: readonly Rule[], quantities: Quantities, span: Span) {
    this.clocks = clocksOf({ rules });
    this.isWaiting = isWaitingIn({ rules });
    this.leads = this.clocks.flatMap((first, i) =>
      this.clocks.flatMap((second, k) => {
        if (first === second || first[0].due > second.at(-1)!.due) return [];
        return { id: quantities.add(`clock ${i + 1} leads clock ${k + 1}`, BOOL, span), first, second };
      }),
    );
    this.initial = this.leadIds.map((id) => clause(now(id), 'all clocks start together', span));
  }

  get ids(): number[] {
    return this.clocks.map(([{ clock }]) => clock);
  }

  get leadIds(): number[] {
    return this.leads.map(({ id }) => id);
  }

  leaving(): Expr {
    const isFresh = (deadlines: Deadline[]): Expr => is(countedOn(deadlines), '==', 0);
    const starts = this.clocks.map((deadlines) => {
      const clock = next(deadlines[0].clock);
      const isStarting = all(isFresh(deadlines), any(...deadlines.map(isRunning)));
      return either(isStarting, is(clock, '==', STARTED), is(clock, '==', countedOn(deadlines)));
    });
    const leads = this.leads.map(({ id, first, second }) =>
      is(next(id), '==', any(isFresh(second), all(now(id), negation(isFresh(first))))),
    );
    return all(...starts, ...leads);
  }

  /** A deadline comes in a finite time, so before any quantity is infinite. */
  arriving(isEndless: Expr): Expr {
    const falls = (deadline: Deadline): Expr =>
      all(isPending(deadline), is(next(deadline.clock), '>=', deadline.due));
    const moves = this.clocks.map((deadlines) => {
      const [{ clock }] = deadlines;
      const reaches = deadlines.map((each) => all(isPending(each), is(next(clock), '==', each.due)));
      const passesNone = deadlines.map((each) => implies(isPending(each), is(next(clock), '<=', each.due)));
      return all(any(is(next(clock), '==', now(clock)), ...reaches), ...passesNone);
    });
    const orders = this.leads.flatMap(({ id, first, second }) =>
      first.flatMap((shorter) =>
        second
          .filter((longer) => longer.due >= shorter.due)
          .map((longer) =>
            implies(
              all(now(id), falls(longer), isPending(shorter)),
              shorter.due === longer.due ? falls(shorter) : NEVER,
            ),
          ),
      ),
    );
    return all(...moves, ...orders, implies(this.isWaiting, negation(isEndless)));
  }
}
