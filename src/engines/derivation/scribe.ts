import type { StateSpace } from '../../encoding/state-space.ts';
import type { Expr } from '../../model/expr.ts';
import { idsWhere } from '../../model/queries.ts';
import type { Predicate } from '../../solvers/logic.ts';
import { conditionFor } from '../goals/cases.ts';
import type { Line, Written } from './calculation.ts';

/** A place between two statements. Its sets are held. */
export interface Point {
  known: Predicate;
  weakest: Predicate;
  /** All that a state can be at such a place, which goes without saying. */
  care: Predicate;
  hints: Expr[];
  /** A weakest pre-condition here is so only among the first states, and is not shown. */
  isBeforeFirstInputs: boolean;
}

const MOST_CASES = 12;
const EFFORT_TO_WRITE = 4e6;

/** Decides what holds at a point, and puts it into words. */
export class Scribe {
  private readonly space: StateSpace;
  private readonly written = new Map<string, Written>();

  constructor(space: StateSpace) {
    this.space = space;
  }

  /** Whether the conclusion, which is held, follows from what is known. */
  check(point: Point, conclusion: Predicate): Pick<Line, 'obligation' | 'counterexample'> {
    const { logic, sets, encoding } = this.space;
    const obligation = {
      premise: this.knownAt(point, conclusion),
      conclusion: this.write(point, conclusion),
    };
    const failing = sets.minus(point.known, conclusion);
    if (logic.isEmpty(failing)) return { obligation };
    const ids = sets
      .variablesIn(conclusion)
      .filter((id) => encoding.model.variables[id].role !== 'bookkeeping');
    const codes = sets.choose(
      failing,
      ids.map((id) => encoding.layout.current[id]),
    );
    return { obligation, counterexample: ids.map((variable, i) => ({ variable, code: codes[i] })) };
  }

  describe(point: Point): Pick<Line, 'known' | 'weakest'> {
    const { weakest, isBeforeFirstInputs } = point;
    return {
      known: this.knownAt(point, weakest),
      weakest: isBeforeFirstInputs ? undefined : this.write(point, weakest),
    };
  }

  /** Without the bookkeeping and the results that have no say in the conclusion. */
  private knownAt(point: Point, conclusion: Predicate): Written {
    const { logic, sets, encoding } = this.space;
    const needed = sets.variablesIn(conclusion);
    const idle = idsWhere(
      encoding.model,
      ({ role, result }) => role === 'bookkeeping' || result !== undefined,
    ).filter((id) => !needed.includes(id));
    const fields = idle.map((id) => encoding.layout.current[id]);
    return this.write(point, sets.hold(logic.exists(point.known, sets.variablesOf(fields))));
  }

  private write({ care, hints }: Point, set: Predicate): Written {
    const { sets } = this.space;
    const key = `${set} ${care}`;
    if (!this.written.has(key)) {
      const wording = { care, hints, mostCases: MOST_CASES };
      this.written.set(key, sets.attempt(EFFORT_TO_WRITE, () => conditionFor(sets, set, wording)) ?? null);
    }
    return this.written.get(key)!;
  }
}
