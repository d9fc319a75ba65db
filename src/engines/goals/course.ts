import type { Field } from '../../encoding/field.ts';
import { hasDurations } from '../../encoding/timeline.ts';
import type { Step } from '../../model/model.ts';
import { areFewer, type Codes, countCodes } from '../../model/types.ts';
import { LimitReached } from '../../solvers/limit.ts';
import { type Predicate, TRUE } from '../../solvers/logic.ts';
import type { Reading, TestStep } from '../answer.ts';
import type { Arena } from './arena.ts';
import { EFFORT_PER_ROUND } from './layers.ts';
import { relationsToCheck, unsettled } from './relations.ts';
import { NO_CLAUSES, type Stage } from './task.ts';

/** A stage of one branch of an adaptive test says what was seen before and after setting the inputs. */
export interface BranchStage extends Stage {
  seenBefore?: Predicate;
  seenAfter?: Predicate;
}

interface Stop {
  stage: BranchStage;
  /** Stored and uncontrolled values. */
  arrived: Predicate;
  /** With the inputs set, before the outputs are looked at. */
  shown: Predicate;
  settled: Predicate;
  /** The settled states that go on. */
  wanted: Predicate;
}

/** All the runs of the model along fixed stages. Its sets are held. */
export class Course {
  /** Whether every run gets through every stage. */
  isCertain = true;
  private readonly arena: Arena;
  private readonly inputFields: Field[];
  private readonly stops: Stop[] = [];

  /** Some run must get through. */
  constructor(arena: Arena, stages: readonly BranchStage[]) {
    this.arena = arena;
    this.inputFields = arena.space.encoding.fieldsOf('input');
    for (const stage of stages) this.advance(stage);
    if (!this.isCertain) this.keepRunsThatSucceed();
  }

  /**
   * The first variable on whose value success depends, and the step in which that value is chosen. Failing
   * that, it is the first that has several values. The given variables are looked at first.
   */
  firstOpen(likely: readonly number[]): { variable: number; step: number } | undefined {
    const { logic, sets, encoding } = this.arena.space;
    const ids = [...new Set([...likely, ...encoding.model.variables.keys()])];
    const valuesIn = (set: Predicate): Codes[] =>
      sets.valuesIn(
        set,
        ids.map((id) => encoding.layout.current[id]),
      );
    let fallback: { variable: number; step: number } | undefined;
    for (const [step, { settled, wanted }] of this.stops.entries()) {
      if (fallback && logic.areSame(settled, wanted)) continue;
      const [all, good] = [valuesIn(settled), valuesIn(wanted)];
      const deciding = ids.find((_, i) => areFewer(good[i], all[i]));
      if (deciding !== undefined) return { variable: deciding, step };
      const open = ids.find((_, i) => countCodes(all[i]) > 1);
      if (open !== undefined) fallback ??= { variable: open, step };
    }
    return fallback;
  }

  /**
   * A running test knows only what it checks, and the environment may ignore the
   * assumption. So what is allowed comes from a wider set of runs than what is wanted.
   */
  describe(): TestStep[] {
    const { arena } = this;
    const { logic, sets, encoding } = arena.space;
    const run = this.runEndingIn(TRUE);
    const uncontrolled = new Set(encoding.ids.uncontrolled.map((id) => encoding.model.variables[id].name));
    let known = TRUE;
    return this.stops.map(({ stage, arrived, wanted }, i) => {
      sets.spend(EFFORT_PER_ROUND);
      logic.tidy([known]);
      const arrival = arena.arrival(i === 0, TRUE);
      const { stored, isSure } = this.afterCall(known, stage);
      const given = this.read(encoding.ids.uncontrolled, logic.and(stored, arrival.offers), arrived);
      const situations = logic.and(given.narrowed, sets.having(this.inputFields, stage.inputs));
      const assumption = unsettled(arena, stage.assumed, situations, (name) => uncontrolled.has(name));
      const settled = logic.and(assumption.narrowed, arrival.states);
      const outputs = this.read(encoding.ids.output, settled, wanted);
      const readings = [...given.readings, ...outputs.readings];
      // A chain of transitions may undo what the call has done.
      const call = hasDurations(encoding.model) ? undefined : stage.call;
      const check = relationsToCheck(arena, readings, settled, known, call);
      const requirement = unsettled(
        arena,
        this.isCertain ? NO_CLAUSES : stage.required,
        outputs.narrowed,
        () => true,
      );
      known = requirement.narrowed;
      const unsure = !isSure || logic.intersects(assumption.narrowed, arrival.refusals);
      return {
        ...run[i],
        readings,
        unsure,
        assume: assumption.condition,
        check,
        need: requirement.condition,
      };
    });
  }

  shownAt(step: number): Predicate {
    return this.stops[step].shown;
  }

  runEndingIn(end: Predicate): Step[] {
    const { logic, sets, encoding } = this.arena.space;
    const fields = encoding.layout.current;
    const states = [sets.choose(logic.and(this.stops.at(-1)!.wanted, end), fields)];
    for (let step = this.stops.length - 1; step > 0; step--) {
      logic.tidy();
      const later = states.at(-1)!;
      const options = this.leadingTo(sets.having(fields, later), step);
      states.push(
        sets.choose(
          options,
          fields,
          later.map((code) => [code]),
        ),
      );
    }
    return states.reverse().map((state, i) => ({ call: this.stops[i].stage.call, state }));
  }

  private advance(stage: BranchStage): void {
    const { arena, stops } = this;
    const { logic, sets } = arena.space;
    sets.spend(EFFORT_PER_ROUND);
    logic.tidy();
    const required = arena.where(stage.required);
    const arrival = arena.arrival(stops.length === 0, arena.where(stage.assumed));
    const { stored, isSure } = this.afterCall(stops.at(-1)?.wanted ?? TRUE, stage);
    const arrived = logic.and(logic.and(stored, arrival.offers), stage.seenBefore ?? TRUE);
    const set = logic.and(arrived, sets.having(this.inputFields, stage.inputs));
    const shown = logic.and(set, arrival.states);
    const settled = logic.and(shown, stage.seenAfter ?? TRUE);
    const wanted = logic.and(settled, required);
    this.isCertain &&= !stage.call || arena.space.moves.includes(arena.space.calls[stage.call.action]);
    this.isCertain &&= isSure && logic.areSame(wanted, settled) && !logic.intersects(set, arrival.refusals);
    if (logic.isEmpty(wanted)) throw new LimitReached('effort', 'A call on the way has no outcome.');
    stops.push({
      stage,
      arrived: sets.hold(arrived),
      shown: sets.hold(shown),
      settled: sets.hold(settled),
      wanted: sets.hold(wanted),
    });
  }

  private afterCall(states: Predicate, { call }: Stage): { stored: Predicate; isSure: boolean } {
    if (!call) return { stored: TRUE, isSure: true };
    const { space } = this.arena;
    const relation = space.fixed(call);
    return { stored: space.after(relation, states), isSure: space.logic.implies(states, relation.sure) };
  }

  private leadingTo(states: Predicate, step: number): Predicate {
    const { space } = this.arena;
    const relation = space.fixed(this.stops[step].stage.call!);
    return space.logic.and(this.stops[step - 1].wanted, space.before(relation, space.storedPart(states)));
  }

  private keepRunsThatSucceed(): void {
    const { stops } = this;
    const { logic, sets } = this.arena.space;
    for (let step = stops.length - 1; step >= 0; step--) {
      logic.tidy();
      stops[step].arrived = stops[step].wanted;
      if (step > 0) stops[step - 1].wanted = sets.hold(this.leadingTo(stops[step].wanted, step));
    }
  }

  private read(
    ids: readonly number[],
    known: Predicate,
    wanted: Predicate,
  ): { readings: Reading[]; narrowed: Predicate } {
    const { logic, sets, encoding } = this.arena.space;
    const fields = ids.map((id) => encoding.layout.current[id]);
    const valuesIn = (set: Predicate): Codes[] => (ids.length > 0 ? sets.valuesIn(set, fields) : []);
    const allowed = valuesIn(known);
    const readings = (logic.areSame(wanted, known) ? allowed : valuesIn(wanted)).map((codes, i): Reading => ({
      variable: ids[i],
      wanted: codes,
      allowed: allowed[i],
    }));
    const narrowed = readings.reduce(
      (rest, reading, i) =>
        areFewer(reading.wanted, reading.allowed)
          ? logic.and(rest, sets.among(fields[i], reading.wanted))
          : rest,
      known,
    );
    return { readings, narrowed };
  }
}
