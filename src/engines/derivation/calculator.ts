import { anyOf, type Expr, withoutPrimes } from '../../model/expr.ts';
import { conjunction } from '../../model/queries.ts';
import { plainestCode } from '../../model/types.ts';
import { not, type Predicate, TRUE } from '../../solvers/logic.ts';
import type { Arena } from '../goals/arena.ts';
import { comparisonsIn, hintsBefore } from '../goals/hints.ts';
import type { GoalTask } from '../goals/task.ts';
import { type Act, ACTS_PER_STEP } from './acts.ts';
import type { Calculation, Law, Line, Remainder } from './calculation.ts';
import { type Point, Scribe } from './scribe.ts';
import { Semantics } from './semantics.ts';

/** An act that a reader sees, with those after it that say nothing new. */
interface Statement {
  acts: [act: Act, position: number][];
  /** What is known after them. */
  known: Predicate;
}

const LAWS: Record<Act['kind'], Law> = {
  start: 'contract',
  call: 'choice',
  setting: 'inputs',
  observation: 'case',
};

/** Writes a test as a refinement of the general contract, and has the solver prove each line. */
export class Calculator {
  private readonly arena: Arena;
  private readonly task: GoalTask;
  private readonly semantics: Semantics;
  private readonly scribe: Scribe;
  private readonly canCall: Predicate;

  constructor(arena: Arena, task: GoalTask) {
    const { logic, sets, calls } = arena.space;
    this.arena = arena;
    this.task = task;
    this.semantics = new Semantics(arena, task);
    this.scribe = new Scribe(arena.space);
    this.canCall = sets.hold(sets.union(calls.map(({ sure, args }) => logic.exists(sure, args))));
  }

  /** `cases` are those of `casesAlong`. Unless it `ends`, the choice to go on stays open. */
  calculate(acts: readonly Act[], cases: readonly Expr[][], ends: boolean): Calculation {
    const { logic } = this.arena.space;
    const statements = this.statementsOf(acts);
    const last = statements.at(-1)!;
    const isStuck = logic.isEmpty(last.known);
    const points = this.pointsAfter(statements, ends && !isStuck ? this.semantics.goal : TRUE);
    const callsNothing = ends && acts.length === ACTS_PER_STEP;

    const lines: Line[] = [];
    let open: Line['open'] = callsNothing ? 'loop or skip' : 'loop';
    statements.forEach((statement, done) => {
      const [[act, position]] = statement.acts;
      const before = points[done - 1] ?? this.origin(points[0]);
      if (act.kind === 'call') {
        lines.push({
          law: 'unfolding',
          done: done - 1,
          open: 'unfolded',
          ...this.scribe.check(before, this.canCall),
        });
        open = 'rest';
      }
      const checked =
        act.kind === 'observation'
          ? this.checkCases(before, anyOf(cases[position]), statement)
          : this.scribe.check(before, this.weakest(statement, TRUE));
      lines.push({ law: LAWS[act.kind], done, open, ...checked, ...this.scribe.describe(points[done]) });
    });

    const shown = statements.slice(1).map(({ acts: [[act]] }) => act);
    if (isStuck) return { statements: shown, lines };
    if (!ends) return { statements: shown, lines, remainder: this.remainderAt(points.at(-1)!, acts) };
    const closing = { done: shown.length, open: 'nothing' } as const;
    const whole = points.find((point) => !point.isBeforeFirstInputs)!;
    lines.push(
      { law: 'skip', ...closing, ...this.scribe.check(points.at(-1)!, this.semantics.goal) },
      { law: 'assertion', ...closing, ...this.scribe.check(whole, whole.weakest) },
    );
    return { statements: shown, lines };
  }

  /** After a statement that may fail, it is taken to have succeeded. They end with one that cannot. */
  private statementsOf(acts: readonly Act[]): Statement[] {
    const { logic, sets } = this.arena.space;
    const statements: Statement[] = [];
    let known = TRUE;
    let inputs = '';
    for (const [position, act] of acts.entries()) {
      if (logic.isEmpty(known)) break;
      logic.tidy();
      if (act.kind === 'observation' && logic.implies(known, this.semantics.seenIn(act))) continue;
      const safe = sets.hold(logic.and(known, this.semantics.before(act, position, TRUE)));
      known = this.semantics.after(act, position, safe);
      const isSilent = act.kind === 'setting' && act.inputs.join() === inputs;
      if (act.kind === 'setting') inputs = act.inputs.join();
      const earlier = isSilent ? statements.pop()!.acts : [];
      statements.push({ acts: [...earlier, [act, position]], known });
    }
    return statements;
  }

  /** The cases are shown as they are, because in few words they would mostly be `true`. */
  private checkCases(
    point: Point,
    seen: Expr,
    statement: Statement,
  ): Pick<Line, 'obligation' | 'counterexample'> {
    const { logic, sets } = this.arena.space;
    const isCovered = this.semantics.seenIn({ seen });
    const checked = this.scribe.check(point, sets.hold(logic.and(isCovered, this.weakest(statement, TRUE))));
    return checked.counterexample ? checked : { obligation: { ...checked.obligation, conclusion: seen } };
  }

  private weakest({ acts }: Statement, wanted: Predicate): Predicate {
    return acts.reduceRight((later, [act, position]) => this.semantics.before(act, position, later), wanted);
  }

  private pointsAfter(statements: readonly Statement[], wanted: Predicate): Point[] {
    const { logic, sets, encoding, states } = this.arena.space;
    const { model } = encoding;
    const lasting = comparisonsIn([
      conjunction([...model.initial, ...this.task.goal.assuming]),
      ...model.rules.map(({ effects }) => withoutPrimes(conjunction(effects))),
    ]);
    let hints = comparisonsIn([conjunction(this.task.target)]);
    let weakest = wanted;
    const points: Point[] = [];
    for (const statement of statements.toReversed()) {
      const { acts, known } = statement;
      const [[act]] = acts;
      const [, position] = acts.at(-1)!;
      const isBeforeInputs = position % ACTS_PER_STEP < 2;
      const care = isBeforeInputs ? this.semantics.arrivalAt(ACTS_PER_STEP).offers : states;
      points.push({ known, weakest, care, hints: [...hints, ...lasting], isBeforeFirstInputs: position < 2 });
      weakest = sets.hold(logic.compact(this.weakest(statement, weakest)));
      if (act.kind === 'call') hints = hintsBefore(model, act.call, hints);
    }
    return points.reverse();
  }

  /** Before the first statement, which may already set inputs and settle the rest. */
  private origin(first: Point): Point {
    const [known, care] = [0, ACTS_PER_STEP].map((position) => this.semantics.arrivalAt(position).offers);
    return { ...first, known, care, isBeforeFirstInputs: true };
  }

  private remainderAt(point: Point, acts: readonly Act[]): Remainder {
    const { arena, task } = this;
    const { space } = arena;
    const { logic, sets } = space;
    const { known } = point;
    const calls = space.calls.map(({ sure, parameters, action }): Remainder['calls'][number] => {
      const always = not(logic.andExists(known, not(sure), space.everyVariable));
      if (!logic.isEmpty(always)) return { args: sets.choose(always, parameters), permitted: 'always' };
      const sometimes = logic.andExists(known, sure, space.everyVariable);
      if (!logic.isEmpty(sometimes)) {
        return { args: sets.choose(sometimes, parameters), permitted: 'sometimes' };
      }
      const args = task.model.actions[action].parameters.map(({ type }) => plainestCode(type));
      return { args, permitted: 'never' };
    });
    const goal = task.target.map((clause) => ({
      text: clause.text,
      isShown: logic.implies(known, arena.whereClause(clause)),
    }));
    const { inputs } = acts.findLast((act) => act.kind === 'setting')!;
    return { inputs, known: this.scribe.check(point, this.semantics.goal).obligation.premise, goal, calls };
  }
}
