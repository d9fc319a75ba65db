import { readsOutputs } from '../../encoding/durations/reading.ts';
import { sourceOf, type Timeline, timelineOf } from '../../encoding/timeline.ts';
import { clocksOf, elapsedOn, isPending } from '../../model/deadlines.ts';
import { type Expr, variablesIn } from '../../model/expr.ts';
import type { Call, Model, State } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import { plainestCode } from '../../model/types.ts';
import type { Coverage } from '../coverage/aim.ts';
import { type Choices, choicesFor } from './choices.ts';
import { type Formula, unsuited } from './compile.ts';
import { relevanceIn } from './relevance.ts';
import { type Offer, Stepper } from './stepper.ts';

/** What the tester does, and all that comes of it. */
export interface Outcome {
  call?: Call;
  state: State;
  /** With durations: the states of the chain before the last. */
  through?: State[];
  /** Positions among the aims, perhaps repeated. */
  met: number[];
}

interface Watch {
  aim: number;
  holds?: Formula;
}

const LONGEST_CHAIN = 1000;

/** Lists the moves that have exactly one outcome, always in the same order. */
export class Mover {
  readonly remembered: number[];
  /** Until a move has been left out: for having no certain outcome, or as one of too many. */
  isExhaustive: boolean;
  private readonly model: Model;
  private readonly coverage: Coverage;
  private readonly timeline?: Timeline;
  private readonly stepper: Stepper;
  private readonly inputs: number[];
  private readonly settings: Choices;
  private readonly calls: Call[][] = [];
  private readonly callsOnOffer = new Map<Offer, Call[]>();
  private readonly ofRules: Watch[][];
  private readonly ofStates: Required<Watch>[];
  private readonly inChains: Required<Watch>[];
  private readonly deadlines: { isPending: Formula; elapsed: Formula; due: number }[];
  private readonly isUrgent?: Formula;

  constructor(coverage: Coverage) {
    const { model, aims } = coverage;
    const source = sourceOf(model);
    if (source.timing === 'real-time' || idsWithRole(source, 'uncontrolled').length > 0) throw unsuited();
    const { remembered, heeded } = relevanceIn(model, aims);
    this.model = model;
    this.coverage = coverage;
    this.timeline = timelineOf(model);
    this.remembered = remembered;
    this.stepper = new Stepper(model, idsWithRole(source, 'input'));
    const atStart = variablesIn(model.initial.map(({ expr }) => expr));
    this.inputs = idsWithRole(source, 'input').filter((id) => heeded.has(id) || atStart.has(id));
    this.settings = choicesFor(
      this.inputs.map((id) => model.variables[id]),
      {
        conditions: () => this.conditions(),
        isSlot: (expr, i) => expr.kind === 'variable' && expr.id === this.inputs[i],
      },
    );
    // A wait may be of any length.
    this.isExhaustive = this.settings.isWhole && !this.timeline;

    const { ofStep, ofOutcome } = this.stepper;
    this.ofRules = model.rules.map(() => []);
    aims.forEach(({ steps }, aim) => {
      for (const { rule, condition } of steps) {
        this.ofRules[rule].push({ aim, holds: condition && ofStep.formula(condition) });
      }
    });
    this.ofStates = aims.flatMap(({ state }, aim) => (state ? { aim, holds: ofOutcome.formula(state) } : []));
    this.inChains = this.ofStates.filter(({ aim }) => !readsOutputs(model, [aims[aim].state!]));
    this.isUrgent = this.timeline && ofOutcome.formula(this.timeline.isUrgent);
    this.deadlines = clocksOf(model)
      .flat()
      .map((deadline) => ({
        isPending: ofStep.formula(isPending(deadline)),
        elapsed: ofStep.formula(elapsedOn(deadline)),
        due: deadline.due,
      }));
  }

  /** Without a state: the ways to start. */
  movesFrom(state?: State): Outcome[] {
    const outcomes: Outcome[] = [];
    if (!state) {
      this.addStarts(outcomes);
      return outcomes;
    }
    const offer = this.stepper.offerIn(state);
    for (const call of this.callsIn(state, offer)) this.addCall(outcomes, state, call, offer);
    return outcomes;
  }

  /** The milliseconds to the earliest deadline. */
  deadlineIn(state: State): number | undefined {
    const frame = this.stepper.look(state, []);
    const times = this.deadlines
      .filter((each) => each.isPending(frame) === 1)
      .map(({ due, elapsed }) => due - elapsed(frame));
    return times.length > 0 ? Math.min(...times) : undefined;
  }

  private addStarts(outcomes: Outcome[]): void {
    const usual = this.model.variables.map((each) => each.default ?? plainestCode(each.type));
    for (const setting of this.settings.all) {
      const solutions = this.stepper.begin(this.withInputs(usual, setting));
      if (solutions === 'one') this.addSettled(outcomes, undefined);
      if (solutions === 'open') this.isExhaustive = false;
    }
    if (outcomes.length === 0) this.isExhaustive = false;
  }

  private addCall(outcomes: Outcome[], state: State, call: Call, offer: Offer): void {
    const { stepper } = this;
    const solutions = stepper.call(state, call, offer);
    if (solutions === 'forbidden') return;
    const count = outcomes.length;
    if (solutions === 'one' && (this.timeline || this.inputs.length === 0)) {
      if (stepper.settle(stepper.frame.next) === 'one') this.addSettled(outcomes, call);
    } else if (solutions === 'one') {
      const stored = stepper.frame.next;
      for (const setting of this.settings.all) {
        const settled = stepper.settle(this.withInputs(stored, setting));
        if (settled === 'one') this.addSettled(outcomes, call);
        if (settled === 'open') this.isExhaustive = false;
      }
    }
    if (outcomes.length === count) this.isExhaustive = false;
  }

  /** Follows the chain of transitions, if any, from the step that the stepper has just made. */
  private addSettled(outcomes: Outcome[], call: Call | undefined): void {
    const { stepper } = this;
    const { frame } = stepper;
    const met: number[] = [];
    const through: State[] | undefined = this.timeline && [];
    while (this.isUrgent?.(frame) === 1) {
      this.noteAims(met, this.inChains);
      const fire = { action: this.timeline!.happenings.fire, args: [] };
      through!.push(frame.next);
      const isSure = stepper.call(frame.next, fire) === 'one' && stepper.settle(frame.next) === 'one';
      if (!isSure || through!.length > LONGEST_CHAIN) return;
    }
    this.noteAims(met, this.ofStates);
    outcomes.push({ call, state: frame.next, through, met });
  }

  private noteAims(met: number[], ofStates: readonly Required<Watch>[]): void {
    const { frame, taken } = this.stepper;
    for (const rule of taken) {
      for (const { aim, holds } of this.ofRules[rule]) if (!holds || holds(frame) === 1) met.push(aim);
    }
    for (const { aim, holds } of ofStates) if (holds(frame) === 1) met.push(aim);
  }

  private callsIn(state: State, offer: Offer): Call[] {
    let calls = this.callsOnOffer.get(offer);
    if (!calls) {
      const own = [...offer.keys()].filter((action) => action < sourceOf(this.model).actions.length);
      calls = own.sort((a, b) => a - b).flatMap((action) => this.callsOf(action));
      this.callsOnOffer.set(offer, calls);
    }
    return this.timeline ? [...calls, ...this.waitsIn(state), ...this.changesIn(state)] : calls;
  }

  private callsOf(action: number): Call[] {
    if (this.model.actions[action].parameters.length === 0) return [{ action, args: [] }];
    if (!this.calls[action]) {
      const { all, isWhole } = choicesFor(this.model.actions[action].parameters, {
        conditions: () => this.conditions(action),
        isSlot: (expr, i) => expr.kind === 'argument' && expr.index === i,
      });
      this.isExhaustive &&= isWhole;
      this.calls[action] = all.map((args) => ({ action, args }));
    }
    return this.calls[action];
  }

  private waitsIn(state: State): Call[] {
    const deadline = this.deadlineIn(state) ?? 0;
    const lengths = this.coverage.stopsShort ? [deadline, deadline - 1] : [deadline];
    const action = this.timeline!.happenings.wait!;
    return lengths.filter((length) => length > 0).map((length) => ({ action, args: [length] }));
  }

  /** One input at a time, as a real test sets them. */
  private changesIn(state: State): Call[] {
    const { source, happenings } = this.timeline!;
    return this.inputs.flatMap((id, i) => {
      const codes = new Set(this.settings.all.map((setting) => setting[i]));
      return [...codes].map((code) => ({
        action: happenings.change!,
        args: idsWithRole(source, 'input').map((other) => (other === id ? code : state[other])),
      }));
    });
  }

  private withInputs(state: State, setting: readonly number[]): number[] {
    const changed = state.slice();
    this.inputs.forEach((id, i) => (changed[id] = setting[i]));
    return changed;
  }

  /** All that may read the arguments of an action, or else the inputs. */
  private conditions(action?: number): Expr[] {
    const { rules, actions, constraints, initial } = this.model;
    const { aims } = this.coverage;
    const isOwn = (index: number | null): boolean => action === undefined || index === action;
    const own = rules.filter((rule) => isOwn(rule.action));
    return [
      ...[...own.flatMap(({ guards, effects }) => [...guards, ...effects]), ...constraints, ...initial].map(
        ({ expr }) => expr,
      ),
      ...own.flatMap(({ writes }) => writes.map(({ when }) => when)),
      ...actions.flatMap(({ records }, index) => (isOwn(index) ? records.map(({ value }) => value) : [])),
      ...aims.flatMap(({ steps }) =>
        steps.flatMap(({ rule, condition }) => (isOwn(rules[rule].action) && condition) || []),
      ),
      ...aims.flatMap(({ state }) => state ?? []),
    ];
  }
}
