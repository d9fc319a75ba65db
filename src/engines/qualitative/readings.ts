import { pushesOutward } from '../../encoding/qualitative/continuity.ts';
import { clocksOf, isPending, isRunning } from '../../model/deadlines.ts';
import { allOf, anyOf, negation, variable } from '../../model/expr.ts';
import type { Step } from '../../model/model.ts';
import { isLandmark } from '../../model/quantity.ts';
import { idsWhere } from '../../model/queries.ts';
import { refinementOf } from '../../model/refinement.ts';
import { type Bounds, boundsOf, countCodes, everyCode, fits, hullOf } from '../../model/types.ts';
import { FALSE, not, type Predicate, TRUE } from '../../solvers/logic.ts';
import type { Link, Reading, TestStep } from '../answer.ts';
import type { Dynamics } from './dynamics.ts';
import {
  awaitedIn,
  isOnTheClock,
  observablesOf,
  passingIn,
  rampedInputsOf,
  rampsIn,
  segmentsOf,
} from './observations.ts';

const MOST_LINKED_OUTPUTS = 12;

/**
 * What a test in real time waits for in each step, and what it allows meanwhile. Nothing says how long anything
 * takes, so it allows all that can come about before its next jump. For a quantity that can leave its landmarks,
 * the allowed codes go one beyond its type.
 */
export class Readings {
  private readonly dynamics: Dynamics;
  private readonly exits: Map<number, Predicate>;
  /** Where a deadline has come, and where another is on its way. */
  private readonly clocks: Record<'due' | 'pending', Predicate>;

  /** This has safe points. */
  constructor(dynamics: Dynamics) {
    const { sets, encoding } = dynamics.space;
    this.dynamics = dynamics;
    const leaving = dynamics.timeline.quantities.map(
      (each) => [each.id, sets.of(encoding.holds(pushesOutward(each, variable(each.direction))))] as const,
    );
    this.exits = new Map(leaving);
    const due = clocksOf(encoding.model)
      .flat()
      .map((each) => allOf([isRunning(each), negation(isPending(each))]));
    this.clocks = {
      due: sets.of(encoding.holds(anyOf(due))),
      pending: sets.of(encoding.holds(dynamics.timeline.isWaiting)),
    };
  }

  /**
   * A hazard's test waits only where nothing else says when to make the next jump. One that `stays` ends by
   * watching just the readings of its last step.
   */
  along(steps: readonly Step[], isHazard: boolean, isCertain: boolean, stays = false): TestStep[] {
    const { dynamics } = this;
    const { space, timeline } = dynamics;
    const { logic, sets, encoding } = space;
    const isTransient = (i: number): boolean =>
      logic.intersects(dynamics.isUrgent, sets.having(encoding.layout.current, steps[i].state));
    const awaited = awaitedIn(timeline, steps, isTransient, isCertain);
    const described = steps.map((step): TestStep => ({ ...step, readings: [], unsure: false }));
    const segments = segmentsOf(timeline, steps);
    if (stays) {
      const last = described.at(-1)!;
      const exactly = observablesOf(timeline).map((id) => ({ min: last.state[id], max: last.state[id] }));
      awaited.set(steps.length - 1, exactly);
      last.stays = true;
    }

    let known = logic.and(space.initial, dynamics.like(steps[0], dynamics.inputs));
    const hasDeadline = observablesOf(timeline).some(
      (id) => refinementOf(timeline.source, id).settings.within !== undefined,
    );
    let wanted: Bounds[] | undefined;
    for (const segment of segments) {
      described[segment[0]].results = this.resultsIn(known, steps[segment[0]]);
      const isTimed = isOnTheClock(timeline, steps, segment);
      const next = steps[segment.at(-1)! + 1];
      for (const i of segment.filter((each) => awaited.has(each) && (!isHazard || (next && !isTimed)))) {
        const ahead = this.ahead(known, steps[i]);
        // The first state is read at once, unless a transition fires in it.
        const readable = sets.minus(
          i === 0 && !logic.intersects(known, dynamics.isUrgent) ? known : ahead,
          dynamics.isUrgent,
        );
        described[i].readings = this.read(readable, awaited.get(i)!);
        described[i].links = isHazard ? undefined : this.linksIn(readable, described[i].readings);
        if (this.mayLeaveTheModel(readable)) {
          const isWatched = !isHazard && !(isTimed && next);
          const fenced = isWatched ? this.fencedIn(readable, described[i].readings) : undefined;
          Object.assign(described[i], fenced ?? { unsure: true });
        }
        described[i].isDue =
          hasDeadline && !isHazard && !isTimed && wanted && this.mustChange(known, wanted, steps[i]);
        wanted = awaited.get(i)!;
        known = logic.and(readable, this.near(wanted));
      }
      if (!next) break;
      const ahead = this.ahead(known, steps[segment.at(-1)!]);
      const lastSeen = segment.findLast((i) => described[i].readings.length > 0);
      const jump = space.fixed(next.call!);
      const onSeeing = (seen?: Bounds[]): Predicate =>
        logic.and(logic.and(ahead, dynamics.mayJump), seen ? this.near(seen) : TRUE);
      const isSure = (states: Predicate): boolean =>
        logic.implies(states, jump.sure) || next.call!.action === timeline.happenings.change;
      let before = onSeeing(isTimed || lastSeen === undefined ? undefined : awaited.get(lastSeen));
      // A reading near a landmark may still be short of it. One beyond it may make the call safe.
      const past = !isSure(before) && !isTimed && lastSeen === segment.at(-1) && this.past(steps[lastSeen!]);
      if (past && onSeeing(past) !== FALSE && isSure(onSeeing(past))) {
        const last = described[lastSeen!];
        last.readings = last.readings.map((reading, k) => ({ ...reading, wanted: past[k] }));
        [wanted, before] = [past, onSeeing(past)];
      }
      described[segment.at(-1)! + 1].unsure = !isSure(before);
      known = logic.or(dynamics.after(before, [jump]), sets.having(encoding.layout.current, next.state));
    }
    return described;
  }

  /** The readings just after the landmarks that quantities are passing, if every run goes on to show them. */
  private past(step: Step): Bounds[] | undefined {
    const { dynamics } = this;
    const { space, timeline } = dynamics;
    const passing = passingIn(timeline, step);
    const ids = observablesOf(timeline);
    if (!ids.some((id) => passing.has(id)) || rampsIn(timeline, step).length > 0) return undefined;
    const codes = ids.map((id) => step.state[id] + (passing.get(id) ?? 0));
    if (ids.some((id, k) => !fits(timeline.source.variables[id].type, codes[k]))) return undefined;
    const past = codes.map((code) => ({ min: code, max: code }));
    const next = dynamics.after(dynamics.like(step, dynamics.visible));
    const isShown = space.logic.implies(next, space.sets.minus(this.near(past, 0), dynamics.isUrgent));
    return next !== FALSE && isShown ? past : undefined;
  }

  /**
   * Whether every run from these states comes to read otherwise. A ramp stops, and then forces nothing. An instant
   * shows only in a quantity, which is near its landmark for a while.
   */
  private mustChange(known: Predicate, wanted: Bounds[], step: Step): boolean {
    const { space, timeline } = this.dynamics;
    const { logic, sets, states } = space;
    const reach = logic.implies(known, this.near(wanted, 0)) ? 0 : 1;
    const ofQuantities = observablesOf(timeline).map((id, i) =>
      this.exits.has(id) ? wanted[i] : boundsOf(timeline.source.variables[id].type),
    );
    const isPoint = sets.having(this.dynamics.fieldsOf([timeline.isPoint]), [1]);
    const same = logic.or(this.near(wanted, reach), logic.and(isPoint, this.near(ofQuantities, reach)));
    return (
      rampsIn(this.dynamics.timeline, step).length === 0 &&
      !this.mayWaitTwice(known, same) &&
      !logic.intersects(known, this.dynamics.avoiding(not(same), states, FALSE))
    );
  }

  /** What the call that leads to these states may give back. */
  private resultsIn(states: Predicate, { call }: Step): Reading[] {
    const { dynamics } = this;
    const ids = idsWhere(
      dynamics.timeline.source,
      ({ role, result }) => role === 'output' && result !== undefined && result.action === call?.action,
    );
    const values = ids.length > 0 ? dynamics.space.sets.valuesIn(states, dynamics.fieldsOf(ids)) : [];
    return ids.map((id, i) => ({ variable: id, wanted: values[i], allowed: values[i] }));
  }

  /** A test allows for one deadline. Where several may pass unseen, nothing says how long that takes. */
  private mayWaitTwice(known: Predicate, same: Predicate): boolean {
    const { dynamics, clocks } = this;
    const { logic, sets } = dynamics.space;
    if (clocks.pending === FALSE) return false;
    const unseen = (from: Predicate): Predicate =>
      dynamics.closure(from, (states) => dynamics.after(states), logic.or(same, dynamics.isUrgent));
    const afterOne = unseen(logic.and(unseen(known), clocks.due));
    return logic.intersects(sets.minus(afterOne, dynamics.isUrgent), clocks.pending);
  }

  /** A test ramps an input as far as the step says. */
  private ahead(known: Predicate, step: Step): Predicate {
    const { dynamics } = this;
    const { space, timeline } = dynamics;
    const { logic, sets } = space;
    const ramps = rampsIn(timeline, step);
    const reached = dynamics.closure(known, onwardIn(dynamics, step));
    if (ramps.length === 0) return reached;
    const arrived = logic.and(reached, dynamics.like(step, rampedInputsOf(timeline)));
    // It stops at an end of its type, so it pushes nothing beyond one.
    return sets.minus(arrived, sets.union(ramps.map(({ id }) => this.exits.get(id)!)));
  }

  private read(states: Predicate, wanted: Bounds[]): Reading[] {
    const { dynamics } = this;
    const { logic, sets } = dynamics.space;
    const ids = observablesOf(dynamics.timeline);
    const fields = dynamics.fieldsOf(ids);
    return sets.valuesIn(states, fields).map((codes, i): Reading => {
      const exits = this.exits.get(ids[i]);
      if (exits === undefined) return { variable: ids[i], wanted: wanted[i], allowed: codes };
      const leavesAt = (code: number): number =>
        Number(logic.intersects(logic.and(states, exits), sets.having([fields[i]], [code])));
      const { min, max } = hullOf(codes);
      const allowed = {
        min: min - (min === 0 ? leavesAt(0) : 0),
        max: max + (max === fields[i].max ? leavesAt(max) : 0),
      };
      return { variable: ids[i], wanted: wanted[i], allowed };
    });
  }

  /** For each value of one output that can be read for sure, what it leaves of the values of the others. */
  private linksIn(states: Predicate, readings: readonly Reading[]): Link[] {
    const { dynamics } = this;
    const { logic, sets } = dynamics.space;
    const isQuantity = ({ variable: id }: Reading): boolean => this.exits.has(id);
    const open = readings.filter(
      ({ variable: id, allowed }) =>
        dynamics.timeline.source.variables[id].role === 'output' && countCodes(allowed) > 1,
    );
    if (open.length < 2 || open.length > MOST_LINKED_OUTPUTS) return [];
    return open.flatMap((key, k) => {
      const [field] = dynamics.fieldsOf([key.variable]);
      const [codes] = sets.valuesIn(states, [field]);
      // A pair with a plain value in it is told once, from that value's side.
      const others = open.filter(
        (other, o) => other !== key && (isQuantity(other) || (!isQuantity(key) && o > k)),
      );
      return (Array.isArray(codes) ? codes : [])
        .filter((code) => !isQuantity(key) || !isLandmark(code))
        .flatMap((code) => {
          const narrowed = this.read(
            logic.and(states, sets.having([field], [code])),
            readings.map(({ wanted }) => wanted as Bounds),
          );
          const size = (reading: Reading): number => countCodes(reading.allowed);
          const then = narrowed.filter((each) =>
            others.some((other) => other.variable === each.variable && size(each) < size(other)),
          );
          return then.length > 0 ? [{ variable: key.variable, code, readings: then }] : [];
        });
    });
  }

  /** Once a quantity has left its landmarks, the model says nothing of any other. */
  private mayLeaveTheModel(states: Predicate): boolean {
    const { space, timeline } = this.dynamics;
    const outputs = observablesOf(timeline).filter((id) => timeline.source.variables[id].role === 'output');
    return [...this.exits].some(
      ([id, exits]) => outputs.some((output) => output !== id) && space.logic.and(states, exits) !== FALSE,
    );
  }

  /**
   * Where one output alone can leave, and not from where it is wanted, the test can still judge: the others are
   * checked only while that one reads inside an interval.
   */
  private fencedIn(
    states: Predicate,
    readings: readonly Reading[],
  ): Pick<TestStep, 'readings' | 'links'> | undefined {
    const { space, timeline } = this.dynamics;
    const { logic, sets } = space;
    const isOutput = (id: number): boolean => timeline.source.variables[id].role === 'output';
    const [[id, exits], ...further] = [...this.exits].filter(([, where]) => logic.intersects(states, where));
    const fence = readings.find((reading) => reading.variable === id && isOutput(id));
    if (!fence || further.length > 0) return undefined;
    const wanted = readings.map((reading) => reading.wanted as Bounds);
    if (logic.intersects(logic.and(states, exits), this.near(wanted))) return undefined;

    const fields = this.dynamics.fieldsOf([id]);
    const isOther = (reading: Reading): boolean => reading.variable !== id && isOutput(reading.variable);
    const { min, max } = hullOf(fence.allowed);
    const links = everyCode({ kind: 'range', min: Math.max(min, 0), max: Math.min(max, fields[0].max) })
      .map((code) => ({ code, there: logic.and(states, sets.having(fields, [code])) }))
      .filter(({ code, there }) => !isLandmark(code) && there !== FALSE)
      .map(({ code, there }) => ({ variable: id, code, readings: this.read(there, wanted).filter(isOther) }));
    return { readings: readings.map((each) => (isOther(each) ? this.unchecked(each) : each)), links };
  }

  private unchecked(reading: Reading): Reading {
    const { min, max } = boundsOf(this.dynamics.timeline.source.variables[reading.variable].type);
    const beyond = Number(this.exits.has(reading.variable));
    return { ...reading, allowed: { min: min - beyond, max: max + beyond } };
  }

  /** A reading that is close enough to a landmark may be on either side of it. */
  private near(wanted: Bounds[], reach = 1): Predicate {
    const { dynamics } = this;
    const { logic, sets } = dynamics.space;
    const ids = observablesOf(dynamics.timeline);
    return dynamics.fieldsOf(ids).reduce((all, field, i) => {
      const slack = (code: number): number => (this.exits.has(ids[i]) && isLandmark(code) ? reach : 0);
      const { min, max } = wanted[i];
      return logic.and(
        all,
        sets.among(field, {
          min: Math.max(field.min, min - slack(min)),
          max: Math.min(field.max, max + slack(max)),
        }),
      );
    }, TRUE);
  }
}

/** What can happen next in a step of a test. A ramp comes in parts with pauses, so it may stop and start on the way. */
export function onwardIn(dynamics: Dynamics, step: Step): (states: Predicate) => Predicate {
  const { space, timeline } = dynamics;
  const { logic, sets } = space;
  const ramps = rampsIn(timeline, step);
  if (ramps.length === 0) return (states) => dynamics.after(states);
  const change = space.calls[timeline.happenings.change!];
  const held = dynamics.inputs.filter((id) => !ramps.some((ramp) => ramp.id === id || ramp.direction === id));
  const stopOrGo = ramps.map(({ direction }) =>
    sets.among(dynamics.fieldsOf([direction])[0], [0, step.state[direction]]),
  );
  const allowed = stopOrGo.reduce((all, each) => logic.and(all, each), dynamics.like(step, held));
  return (states) =>
    logic.or(
      dynamics.after(states),
      logic.and(logic.exists(dynamics.after(states, [change]), change.args), allowed),
    );
}
