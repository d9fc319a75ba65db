import { Encoding } from '../../encoding/encoding.ts';
import { unroll } from '../../encoding/solvers.ts';
import type { Unrolling } from '../../encoding/unrolling.ts';
import { type Condition, readsIn } from '../../model/condition.ts';
import { allOf, anyOf, type Expr, fails } from '../../model/expr.ts';
import type { Model, Role, State } from '../../model/model.ts';
import { withinTolerance } from '../../model/refinement.ts';
import type { Poll } from '../../solvers/limit.ts';
import type { Lit } from '../../solvers/sat/index.ts';
import type { TestStep } from '../answer.ts';
import { ACTS_PER_STEP, actsOfStep, casesAlong } from '../derivation/acts.ts';
import { factsOfMove, factsOfPins, movesOf, type Pin, pinsOf } from './history.ts';
import { among, exprOfCondition } from './oracle-expr.ts';
import { remembering, underTest } from './rival.ts';
import type { Trial } from './telling.ts';

export const MOST_CONFLICTS = 1_000_000;

/** Runs the tests of a model, just as they are exported, on every behaviour of a rival. */
export class Bench {
  private readonly model: Model;
  private readonly rival: Model;
  private readonly poll: Poll;
  private readonly solvers = new Map<boolean, Unrolling>();

  constructor(model: Model, rival: Model, poll: Poll) {
    this.model = model;
    this.rival = underTest(rival);
    this.poll = poll;
  }

  try(branches: readonly TestStep[][]): Trial {
    const solver = this.solverFor(branches.flat());
    const acts = branches.map((steps) =>
      movesOf(this.model, steps).flatMap((move, i) =>
        actsOfStep(
          move,
          this.seen(steps[i], 'uncontrolled', 'wanted'),
          this.seen(steps[i], 'output', 'wanted'),
        ),
      ),
    );
    const cases = casesAlong(acts);
    // A run is shown beside the test's own, so one in the same environment is preferred.
    const alike = branches.map((steps) =>
      pinsOf(
        this.model,
        steps.map(({ state }) => state),
      ).filter((pin) => this.model.variables[pin.variable].role === 'uncontrolled'),
    );
    const preferring = (i: number, find: (pins: Pin[]) => State[] | undefined): State[] | undefined =>
      (alike[i].length > 0 ? find(alike[i]) : undefined) ?? find([]);
    const losses = branches.map((steps, i) =>
      preferring(i, (pins) => this.losingRun(solver, steps, cases[i], pins)),
    );
    const passes = branches.map((steps, i) => preferring(i, (pins) => this.passingRun(steps, pins)));
    const [mayLose, mayPass] = [losses, passes].map((runs) => runs.some(Boolean));
    const runs = branches.map((steps, i) =>
      (losses[i] ?? passes[i] ?? []).map((state, time) => ({ call: steps[time].call, state, rules: [] })),
    );
    return { verdict: mayLose === mayPass ? 'either' : mayPass ? 'passes' : 'fails', runs };
  }

  /** One that gets through the whole branch, and shows what is pinned. */
  passingRun(steps: readonly TestStep[], pins: readonly Pin[] = []): State[] | undefined {
    const solver = this.solverFor(steps);
    const facts = movesOf(this.model, steps).flatMap((move, time) => [
      ...factsOfMove(solver, move, time),
      this.at(solver, time, this.goingOn(solver, steps[time])),
    ]);
    return this.runOf(solver, [...facts, ...factsOfPins(solver, pins)], steps.length);
  }

  /** One that follows the branch up to a step in which it fails, or fits no branch. */
  private losingRun(
    solver: Unrolling,
    steps: readonly TestStep[],
    cases: readonly Expr[][],
    pins: readonly Pin[],
  ): State[] | undefined {
    const facts: Lit[] = [];
    for (const [time, move] of movesOf(this.model, steps).entries()) {
      this.poll();
      const step = steps[time];
      const [givens, whens] = [1, 3].map((act) => anyOf(cases[ACTS_PER_STEP * time + act]));
      const isOurs = this.seen(step, 'uncontrolled', 'wanted');
      const isLost = anyOf([
        fails(givens),
        allOf([isOurs, fails(allOf([whens, this.oracle(solver, step)]))]),
      ]);
      facts.push(
        ...factsOfMove(solver, move, time),
        ...factsOfPins(
          solver,
          pins.filter((pin) => pin.time === time),
        ),
      );
      const run = this.runOf(solver, [...facts, this.at(solver, time, isLost)], time + 1);
      if (run) return run;
      facts.push(this.at(solver, time, this.goingOn(solver, step)));
    }
    return undefined;
  }

  private goingOn(solver: Unrolling, step: TestStep): Expr {
    return allOf([
      this.seen(step, 'uncontrolled', 'wanted'),
      this.seen(step, 'output', 'wanted'),
      this.oracle(solver, step),
    ]);
  }

  private oracle({ encoding }: Unrolling, step: TestStep): Expr {
    const conditions = conditionsOf(step).map((condition) => exprOfCondition(encoding.model, condition));
    return allOf([this.seen(step, 'output', 'allowed'), ...conditions]);
  }

  private seen({ readings }: TestStep, role: Role, which: 'wanted' | 'allowed'): Expr {
    const own = readings.filter((reading) => this.model.variables[reading.variable].role === role);
    return allOf(
      own.map((reading) =>
        among(reading.variable, withinTolerance(this.model, reading.variable, reading[which])),
      ),
    );
  }

  private at(solver: Unrolling, time: number, condition: Expr): Lit {
    return solver.at(time, solver.encoding.holds(condition));
  }

  private runOf(solver: Unrolling, facts: Lit[], length: number): State[] | undefined {
    if (!solver.isPossible(facts)) return undefined;
    return Array.from({ length }, (_, time) => solver.read(time, solver.encoding.layout.current));
  }

  /** A test that compares two readings needs a rival that remembers the first. */
  private solverFor(steps: readonly TestStep[]): Unrolling {
    const looksBack = steps
      .flatMap(conditionsOf)
      .flatMap(readsIn)
      .some(({ before }) => before);
    if (!this.solvers.has(looksBack)) {
      const rival = looksBack ? remembering(this.rival) : this.rival;
      this.solvers.set(looksBack, unroll(new Encoding(rival, this.poll), this.poll, MOST_CONFLICTS));
    }
    return this.solvers.get(looksBack)!;
  }
}

export function conditionsOf({ assume, check, need }: TestStep): Condition[] {
  return [assume, check, need].flatMap((condition) => condition ?? []);
}
