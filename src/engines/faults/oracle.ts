import { unroll } from '../../encoding/solvers.ts';
import type { Unrolling } from '../../encoding/unrolling.ts';
import { conditionOf, connected, readsIn } from '../../model/condition.ts';
import { allOf, ALWAYS, type Expr, fails } from '../../model/expr.ts';
import { quoted, withCommas } from '../../model/wording.ts';
import { LimitReached } from '../../solvers/limit.ts';
import { type Predicate, TRUE } from '../../solvers/logic.ts';
import type { TestStep } from '../answer.ts';
import type { Arena } from '../goals/arena.ts';
import { conditionFor } from '../goals/cases.ts';
import { Course } from '../goals/course.ts';
import { type Move, NO_CLAUSES } from '../goals/task.ts';
import type { Bench } from './bench.ts';
import { conflictAlong, factsOfMove, type Pin, pinsOf } from './history.ts';
import { among, exprOfCondition } from './oracle-expr.ts';

/** A move on one branch, with what that branch has read before and after its inputs. */
export interface Leg extends Move {
  before: Expr;
  after: Expr;
}

const MOST_BRANCHES = 1000;
const MOST_CASES = 64;

/**
 * Writes what a test expects. Lists of allowed values let a rival through whose values are each allowed, but not
 * together, or not after what came before. So the test gets exact checks, and branches on earlier readings, as needed.
 */
export class OracleWriter {
  private readonly arena: Arena;
  private readonly solver: Unrolling;

  constructor(arena: Arena) {
    this.arena = arena;
    this.solver = unroll(arena.space.encoding, arena.monitor.poll);
  }

  /** Refines the test until the rival cannot pass it; with `pins`, until it cannot pass while showing those. */
  sharpen(first: readonly Leg[][], bench: Bench, pins?: readonly Pin[]): TestStep[][] {
    const { model } = this.arena.space.encoding;
    if (first.length === 1) {
      const plain = this.describe(first[0], false);
      if (!bench.passingRun(plain, pins)) return [plain];
    }
    const settled = new Map<readonly Leg[], TestStep[]>();
    let branches = first;
    for (let legs = branches.at(0); legs; legs = branches.find((each) => !settled.has(each))) {
      const steps = this.describe(legs, true);
      const run = bench.passingRun(steps, pins);
      if (run) branches = this.split(branches, legs, pinsOf(model, run));
      else settled.set(legs, steps);
      if (branches.length > MOST_BRANCHES) {
        throw new LimitReached('length', `Its test would need over ${withCommas(MOST_BRANCHES)} branches.`);
      }
    }
    return branches.map((legs) => settled.get(legs)!);
  }

  describe(legs: readonly Leg[], isExact: boolean): TestStep[] {
    const { arena } = this;
    const { sets, encoding } = arena.space;
    arena.forgetLastTask();
    const stages = legs.map(({ call, inputs, before, after }) => {
      const [seenBefore, seenAfter] = [before, after].map((seen) => sets.of(encoding.holds(seen)));
      return { call, inputs, seenBefore, seenAfter, assumed: NO_CLAUSES, required: NO_CLAUSES };
    });
    const course = new Course(arena, stages);
    const steps = course.describe();
    return isExact ? steps.map((step, time) => this.withExactCheck(step, course.shownAt(time))) : steps;
  }

  private withExactCheck(step: TestStep, states: Predicate): TestStep {
    const { logic, sets, encoding } = this.arena.space;
    const { model, layout, ids } = encoding;
    const read = [...ids.uncontrolled, ...ids.output];
    const shown = sets.hold(
      logic.exists(states, sets.variablesOf(layout.current.filter((_, id) => !read.includes(id)))),
    );
    const listed = step.readings.reduce(
      (all, { variable, allowed }) => logic.and(all, sets.among(layout.current[variable], allowed)),
      TRUE,
    );
    const care = sets.hold(logic.and(listed, logic.exists(shown, this.arena.space.variables('output'))));
    const isOfOneState = step.check && readsIn(step.check).every(({ before }) => !before);
    const checked = isOfOneState ? sets.of(encoding.holds(exprOfCondition(model, step.check!))) : TRUE;
    if (logic.implies(logic.and(care, checked), shown)) return step;
    const expr = conditionFor(sets, shown, { care, mostCases: MOST_CASES });
    const exact = expr && conditionOf(model, expr, { codeOf: () => undefined });
    return exact ? { ...step, check: connected('&&', [...(step.check ? [step.check] : []), exact]) } : step;
  }

  /** Parts the branches on the first reading that the model needs in order to rule the rival's run out. */
  private split(branches: readonly Leg[][], passed: readonly Leg[], run: readonly Pin[]): Leg[][] {
    const { model } = this.arena.space.encoding;
    const sideOf = ({ variable }: Pin): 'before' | 'after' =>
      model.variables[variable].role === 'output' ? 'after' : 'before';
    const narrowed = (legs: readonly Leg[], pin: Pin, seen: Expr): Leg[] =>
      legs.with(pin.time, { ...legs[pin.time], [sideOf(pin)]: allOf([legs[pin.time][sideOf(pin)], seen]) });
    const sidesOf = (legs: readonly Leg[], pin: Pin): Leg[][] => {
      const isSo = among(pin.variable, [pin.code]);
      return [isSo, fails(isSo)]
        .map((seen) => narrowed(legs, pin, seen))
        .filter((each) => this.canHappen(each));
    };
    const pin = conflictAlong(this.solver, passed, run)?.find((each) => sidesOf(passed, each).length === 2);
    if (!pin) throw new LimitReached('effort', 'What tells it apart is too intricate to write as a test.');
    if (model.variables[pin.variable].type.kind === 'int') {
      throw new LimitReached(
        'length',
        `Its test would need a branch for each value of ${quoted(model.variables[pin.variable].name)}.`,
      );
    }

    const pastOf = (legs: readonly Leg[]): string => {
      const here =
        sideOf(pin) === 'after' ? legs[pin.time] : { ...legs[pin.time], inputs: [], after: ALWAYS };
      return JSON.stringify([legs.slice(0, pin.time), here]);
    };
    return branches.flatMap((legs) =>
      legs.length > pin.time && pastOf(legs) === pastOf(passed) ? sidesOf(legs, pin) : [legs],
    );
  }

  private canHappen(legs: readonly Leg[]): boolean {
    const { solver } = this;
    return solver.isPossible(
      legs.flatMap((leg, time) => [
        ...factsOfMove(solver, leg, time),
        solver.at(time, solver.encoding.holds(allOf([leg.before, leg.after]))),
      ]),
    );
  }
}
