import type { TimedModel } from '../../encoding/timeline.ts';
import { withRecord } from '../../model/bookkeeping.ts';
import {
  allOf,
  anyOf,
  arithmetic,
  compared,
  constant,
  equality,
  type Expr,
  negation,
  NEVER,
  plus,
  variable,
} from '../../model/expr.ts';
import type { Clause, Goal, Step } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import type { TestStep } from '../answer.ts';
import { isTestersJump, observablesOf, rampedInputsOf } from '../qualitative/observations.ts';
import { isKeptTo } from './hazard.ts';

/** The correct model, restricted to the first inputs and the jumps of another's run. */
export class Script {
  /** The jumps come in order, at any time. */
  readonly loose: TimedModel;
  /** Each comes on the readings that the run has before it. */
  readonly strict: TimedModel;
  /** The positions of the jumps in the run, and the number of intervals after the last. */
  readonly jumps: number[];
  readonly intervals: number;
  private readonly own: TimedModel;
  private readonly weakened: TimedModel;
  private readonly run: readonly TestStep[];
  private readonly jumpsMade: Expr;
  private readonly intervalsSince: Expr;

  constructor(own: TimedModel, weakened: TimedModel, run: readonly TestStep[]) {
    this.own = own;
    this.weakened = weakened;
    this.run = run;
    this.jumps = [...run.keys()].filter((i) => isTestersJump(weakened.timeline, run[i]));
    const { leave } = weakened.timeline.happenings;
    this.intervals = run.slice(this.jumps.at(-1)).filter(({ call }) => call?.action === leave).length;
    this.jumpsMade = variable(own.variables.length);
    this.intervalsSince = variable(own.variables.length + 1);
    const counting = this.counting();
    this.loose = this.restricted(counting, () => []);
    this.strict = this.restricted(counting, (jump) => this.readingAs(run[jump - 1]));
  }

  hasJumped(count = this.jumps.length): Expr {
    return equality(this.jumpsMade, constant(count));
  }

  /** Only what is assumed of the tester and the environment is kept to, as by a running test. */
  goalOf(conditions: Expr[], via: Expr[] = []): Goal {
    const { source } = this.own.timeline;
    const [hazard] = this.own.goals;
    return {
      ...hazard,
      target: conditions.map((expr) => this.clauseOf(expr)),
      assuming: hazard.assuming.filter((_, i) => isKeptTo(source, source.goals[0].assuming[i])),
      via: via.map((expr) => this.clauseOf(expr)),
    };
  }

  /** Every reading that the run waits for, every jump, its last inputs, and so many intervals after. */
  wholeRun(intervals: number): Goal {
    const { run, jumps } = this;
    const isSettled = negation(this.own.timeline.isUrgent);
    const awaited = run.flatMap((step, i) => {
      const made = this.hasJumped(jumps.filter((jump) => jump <= i).length);
      return step.readings.length > 0 ? allOf([made, isSettled, ...this.readingAs(step)]) : [];
    });
    const inputs = this.valuesAs(run.at(-1)!, rampedInputsOf(this.own.timeline));
    const hasLasted = compared('>=', this.intervalsSince, constant(intervals));
    return this.goalOf([this.hasJumped(), isSettled, hasLasted, ...inputs], awaited);
  }

  /** Whether a test along these steps waits for just the readings that the run shows. */
  waitsAlike(steps: readonly TestStep[]): boolean {
    const ids = observablesOf(this.own.timeline);
    const awaitedIn = (run: readonly TestStep[]): string =>
      run.flatMap(({ readings, state }) => (readings.length > 0 ? ids.map((id) => state[id]) : [])).join();
    return awaitedIn(steps) === awaitedIn(this.run);
  }

  private clauseOf(expr: Expr): Clause {
    return { expr, text: 'the test is followed', span: this.own.goals[0].span };
  }

  private valuesAs({ state }: Step, ids: readonly number[]): Expr[] {
    return ids.map((id) => equality(variable(id), constant(state[id])));
  }

  private readingAs(step: Step): Expr[] {
    const { timeline } = this.own;
    return this.valuesAs(step, [...observablesOf(timeline), ...rampedInputsOf(timeline)]);
  }

  private isJump(action: number): boolean {
    return isTestersJump(this.own.timeline, { call: { action, args: [] }, state: [] });
  }

  private counting(): TimedModel {
    const { own, jumpsMade, intervalsSince } = this;
    const counter = (name: string, max: number): Parameters<typeof withRecord>[1] => ({
      name,
      type: { kind: 'range', min: 0, max },
      span: own.goals[0].span,
    });
    const oneMore = (count: Expr, max: number): Expr => arithmetic('min', plus(count, 1), constant(max));
    const withJumps = withRecord(own, counter('jumps(…)', this.jumps.length), (action) =>
      this.isJump(action) ? oneMore(jumpsMade, this.jumps.length) : jumpsMade,
    );
    const model = withRecord(withJumps, counter('intervals(…)', this.intervals), (action) => {
      if (action === own.timeline.happenings.leave) return oneMore(intervalsSince, this.intervals);
      return this.isJump(action) ? NEVER : intervalsSince;
    });
    const initial = [...model.initial, ...this.firstInputs().map((expr) => this.clauseOf(expr))];
    return { ...model, initial } as TimedModel;
  }

  private firstInputs(): Expr[] {
    const [first] = this.run;
    const { timeline } = this.own;
    const directionOf = ({ timeline: { quantities } }: TimedModel, id: number): number =>
      quantities.find((quantity) => quantity.id === id)!.direction;
    const directions = rampedInputsOf(timeline).map((id) =>
      equality(variable(directionOf(this.own, id)), constant(first.state[directionOf(this.weakened, id)])),
    );
    return [...this.valuesAs(first, idsWithRole(timeline.source, 'input')), ...directions];
  }

  private restricted(model: TimedModel, conditionsFor: (jump: number) => Expr[]): TimedModel {
    const { source, happenings } = model.timeline;
    const isDue = (action: number): Expr[] =>
      this.jumps.flatMap((jump, k) => {
        const call = this.run[jump].call!;
        if (action !== (call.action < source.actions.length ? call.action : happenings.change)) return [];
        const args = call.args.map((code, index) => equality({ kind: 'argument', index }, constant(code)));
        return allOf([this.hasJumped(k), ...args, ...conditionsFor(jump)]);
      });
    const rules = model.rules.map((rule) =>
      this.isJump(rule.action!)
        ? { ...rule, guards: [...rule.guards, this.clauseOf(anyOf(isDue(rule.action!)))] }
        : rule,
    );
    return { ...model, rules };
  }
}
