import { isInfinite, isLandmark } from '../../../model/quantity.ts';
import { type Bounds, boundsOf, type Codes, everyCode, hullOf } from '../../../model/types.ts';
import { FALSE, not, type Predicate, TRUE } from '../../../solvers/logic.ts';
import type { Reading, TestStep } from '../../answer.ts';
import { isOnTheClock, rampedInputsOf, rampsIn, segmentsOf } from '../../qualitative/observations.ts';
import { onwardIn } from '../../qualitative/readings.ts';
import type { Contest } from './contest.ts';
import type { Subject } from './subject.ts';

/**
 * Plays a running test against the rival. Such a test sees less than an observation: it reads every interval, but
 * may miss an instant, and overlooks whatever the model allows while it waits. In doubt, the rival can pass.
 */
export class Rehearsal {
  canPass = false;
  canFail = false;
  private readonly rival: Subject;
  private readonly inputs: number[];
  private readonly steps: readonly TestStep[];
  /** Those of the rival that have got so far. */
  private states: Predicate;
  /** Those that the latest wait has passed through. */
  private passed = FALSE;
  /** The latest step with readings. */
  private awaited?: TestStep;
  private isUnsure = false;
  /** By quantity: a landmark at which a jump was made, and which it may only have come near. */
  private readonly blurred = new Map<number, number>();

  constructor({ model, rival }: Contest, steps: readonly TestStep[]) {
    const { timeline, inputs } = model.dynamics;
    this.rival = rival;
    this.inputs = inputs;
    this.steps = steps;
    this.states = rival.settled(rival.logic.and(rival.dynamics.space.initial, this.like(steps[0], inputs)));
    for (const segment of segmentsOf(timeline, steps)) {
      this.isUnsure ||= segment.some((i) => steps[i].unsure);
      segment.filter((i) => steps[i].readings.length > 0).forEach((i, k) => this.read(i, k === 0));
      const last = steps[segment.at(-1)!];
      const next = steps[segment.at(-1)! + 1];
      const isUnwatched = isOnTheClock(timeline, steps, segment) || rampsIn(timeline, last).length > 0;
      if (next) this.states = rival.settled(rival.afterJump(this.beforeJump(last, isUnwatched), next.call!));
      else if (last.stays) this.watch(last);
    }
    this.canPass ||= this.states !== FALSE;
  }

  private read(index: number, isAtOnce: boolean): void {
    const { logic, sets, isPoint, isUnread } = this.rival;
    const step = this.steps[index];
    for (const [id, code] of this.blurred) if (step.state[id] !== code) this.blurred.delete(id);
    const wanted = this.where(step, (reading) => this.endsWait(reading));
    this.awaited = step;
    if (isAtOnce) this.states = this.checked(this.states);
    const { fire } = this.rival.expected.timeline.happenings;
    if (index === 0 && this.steps[1]?.call!.action !== fire) {
      this.states = logic.and(this.states, wanted);
      return;
    }

    const met = sets.minus(logic.and(wanted, this.arrival(step)), isUnread);
    const isRamp = rampsIn(this.rival.expected.timeline, step).length > 0;
    // A ramp goes on after what it waits for has been seen.
    const reached = this.roam(step, TRUE, isRamp ? FALSE : sets.minus(met, isPoint));
    this.noteExits(step, sets.minus(reached, met));
    this.passed = reached;
    this.states = logic.or(logic.and(reached, met), this.nearlyMet(step, reached));
    if (isRamp) this.states = logic.and(this.roam(step, TRUE), this.arrival(step));
  }

  /** The points beside which a reading is near enough to its landmark, and the others are as they are wanted. */
  private nearlyMet(step: TestStep, reached: Predicate): Predicate {
    const { logic, sets, dynamics, isPoint } = this.rival;
    const near = this.where(step, (reading) => this.beside(reading));
    const points = logic.and(logic.and(reached, isPoint), this.arrival(step));
    const touching = step.readings.map((reading) => {
      const isThere = this.among(reading.variable, this.endsWait(reading));
      const intervals = sets.minus(near, logic.or(isThere, isPoint));
      const adjacent = logic.or(dynamics.after(logic.and(intervals, reached)), dynamics.before(intervals));
      return logic.and(logic.and(points, isThere), adjacent);
    });
    return this.rival.settled(sets.union(touching));
  }

  /** The tester cannot tell how long things have looked so, and may miss a landmark by a little, on either side. */
  private beforeJump(last: TestStep, isUnwatched: boolean): Predicate {
    const { logic, sets, dynamics, isUnread } = this.rival;
    const wanted = isUnwatched ? TRUE : this.where(this.awaited, (reading) => this.endsWait(reading));
    const lingering = this.roam(last, wanted);
    this.noteExits(last, isUnwatched ? lingering : sets.minus(lingering, this.outputExits()));
    const around = last.stays ? FALSE : this.aroundPoints();
    for (const { variable: id } of this.awaited?.readings ?? []) {
      const isMissed = !logic.implies(around, this.like(last, [id]));
      if (isMissed && this.isQuantity(id) && isLandmark(last.state[id])) this.blurred.set(id, last.state[id]);
    }
    this.passed = FALSE;
    return sets.minus(logic.and(logic.or(lingering, around), dynamics.mayJump), isUnread);
  }

  /** The intervals just before and after the points that the rival may be at. */
  private aroundPoints(): Predicate {
    const { logic, sets, dynamics, isPoint } = this.rival;
    const points = logic.and(this.states, isPoint);
    const near = this.where(this.awaited, (reading) => this.beside(reading));
    const earlier = logic.and(logic.and(this.passed, sets.minus(near, isPoint)), dynamics.before(points));
    return logic.or(earlier, this.rival.settled(dynamics.after(points)));
  }

  /** The rival passes only if it can stay. */
  private watch(last: TestStep): void {
    const { rival } = this;
    const wanted = this.where(last, (reading) => this.endsWait(reading));
    const staying = this.roam(last, wanted);
    this.noteExits(last, staying);
    this.states = rival.lasting(staying);
  }

  /** All that can follow, where the intervals pass the checks and are among the given states, up to the `stops`. */
  private roam(step: TestStep, among: Predicate, stops = FALSE): Predicate {
    const { logic, sets, dynamics, isPoint, isUnread, alive } = this.rival;
    const onward = onwardIn(dynamics, this.rival.inputsOf(step, this.inputs));
    const isMissed = sets.union([isPoint, isUnread, not(this.arrival(step))]);
    const sampled = (states: Predicate): Predicate => {
      const real = logic.and(states, alive);
      return logic.or(logic.and(real, isMissed), logic.and(this.checked(sets.minus(real, isMissed)), among));
    };
    return dynamics.closure(sampled(this.states), (states) => sampled(onward(sets.minus(states, stops))));
  }

  private checked(states: Predicate): Predicate {
    const { logic, expected } = this.rival;
    const isOutput = (id: number): boolean => expected.timeline.source.variables[id].role === 'output';
    const passes = this.where(this.awaited, ({ variable, allowed }) =>
      isOutput(variable) ? allowed : undefined,
    );
    this.canFail ||= !this.isUnsure && !logic.implies(states, passes);
    return logic.and(states, passes);
  }

  /** A model says nothing of what follows once a quantity has left its landmarks, unless a check fails on that. */
  private noteExits(step: TestStep, states: Predicate): void {
    const { rival } = this;
    const { logic, dynamics, model } = rival;
    for (const [id, exits] of rival.exits) {
      const leaving = logic.and(logic.and(states, exits), this.arrival(step));
      if (leaving === FALSE || dynamics.inputs.includes(id)) continue;
      const reading = this.awaited?.readings.find(({ variable }) => rival.twinOf(variable) === id);
      const isChecked = reading && model.timeline.source.variables[id].role === 'output';
      const { min, max } = isChecked ? hullOf(reading.allowed) : { min: -Infinity, max: Infinity };
      const top = boundsOf(model.variables[id].type).max;
      const [ends] = rival.sets.valuesIn(leaving, dynamics.fieldsOf([id])) as number[][];
      if (ends.some((end) => (end === 0 ? min < 0 : max > top))) this.canPass ||= this.mayGoOnFrom(step);
      else this.canFail ||= !this.isUnsure;
    }
  }

  /** Whether the constraints alone allow the readings that are yet to come. */
  private mayGoOnFrom(step: TestStep): boolean {
    const { logic, dynamics } = this.rival;
    return this.steps.slice(this.steps.indexOf(step)).every((each) =>
      logic.intersects(
        dynamics.space.states,
        this.where(each, (reading) => this.endsWait(reading)),
      ),
    );
  }

  private outputExits(): Predicate {
    const { sets, exits, model } = this.rival;
    const isOutput = (id: number): boolean => model.timeline.source.variables[id]?.role === 'output';
    return sets.union([...exits].flatMap(([id, states]) => (isOutput(id) ? states : [])));
  }

  /** What passing the checks already shows is not waited for. */
  private endsWait({ variable, wanted, allowed }: Reading): Codes | undefined {
    const { type } = this.rival.expected.variables[variable];
    if (type.kind !== 'quantity') return wanted;
    const [want, allow] = [hullOf(wanted), hullOf(allowed)];
    if (want.min <= allow.min && allow.max <= want.max) return allow;
    return want.min === want.max && isInfinite(type, want.min) ? undefined : want;
  }

  private beside(reading: Reading): Codes | undefined {
    const codes = this.endsWait(reading);
    if (!codes || !this.isQuantity(reading.variable)) return codes;
    const { min, max } = codes as Bounds;
    return { min: isLandmark(min) ? min - 1 : min, max: isLandmark(max) ? max + 1 : max };
  }

  private arrival(step: TestStep): Predicate {
    return this.like(step, rampedInputsOf(this.rival.expected.timeline));
  }

  private like({ state }: TestStep, ids: readonly number[]): Predicate {
    return this.rival.having(
      ids,
      ids.map((id) => state[id]),
    );
  }

  private where(step: TestStep | undefined, codesOf: (reading: Reading) => Codes | undefined): Predicate {
    return (step?.readings ?? []).reduce(
      (all, reading) => this.rival.logic.and(all, this.among(reading.variable, codesOf(reading))),
      TRUE,
    );
  }

  private among(id: number, codes?: Codes): Predicate {
    const { rival } = this;
    if (!codes) return TRUE;
    const listed = Array.isArray(codes) ? codes : everyCode({ kind: 'range', ...codes });
    const alike = listed.flatMap((code) =>
      code === this.blurred.get(id) ? [code - 1, code, code + 1] : code,
    );
    return rival.sets.union(alike.map((code) => rival.having([id], [code])));
  }

  private isQuantity(id: number): boolean {
    return this.rival.expected.variables[id].type.kind === 'quantity';
  }
}
