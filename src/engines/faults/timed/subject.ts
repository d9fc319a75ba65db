import { Encoding } from '../../../encoding/encoding.ts';
import { isInfinite, pushesOutward } from '../../../encoding/qualitative/continuity.ts';
import type { TimedModel } from '../../../encoding/timeline.ts';
import type { Relation } from '../../../encoding/state-space.ts';
import { type Expr, variable } from '../../../model/expr.ts';
import type { Call, Step } from '../../../model/model.ts';
import { idsWithRole } from '../../../model/queries.ts';
import { fits } from '../../../model/types.ts';
import { FALSE, type Logic, not, type Predicate, TRUE } from '../../../solvers/logic.ts';
import type { StateSets } from '../../../encoding/state-sets.ts';
import type { Monitor } from '../../answer.ts';
import { arenaFor } from '../../goals/arena.ts';
import { EFFORT_PER_ROUND } from '../../goals/layers.ts';
import { Dynamics } from '../../qualitative/dynamics.ts';
import { Readings } from '../../qualitative/readings.ts';
import { type Ending, type Move, type Sight, sightedIn } from './events.ts';
import { translated } from './matching.ts';

const BUDGET = { relationNodes: 1 << 22, nodes: 1 << 23, routeEffort: 160e6 };

/** The states that a system may be in while its readings stay the same. */
export interface Belief {
  sight: Sight;
  states: Predicate;
}

/**
 * A model under a test that is written for the `expected` one, whose variables, codes and calls it is told and
 * answers in. Only the constructor has safe points.
 */
export class Subject {
  readonly model: TimedModel;
  readonly expected: TimedModel;
  readonly dynamics: Dynamics;
  readonly readings: Readings;
  readonly logic: Logic;
  readonly sets: StateSets;
  readonly isPoint: Predicate;
  /** Within a chain of transitions, or at infinity. */
  readonly isUnread: Predicate;
  /** By quantity: where it leaves its landmarks. */
  readonly exits = new Map<number, Predicate>();
  /** No test ramps an input beyond its landmarks. */
  readonly pushesInputOut: Predicate;
  /** The reachable states that are not bound for a dead end. */
  readonly alive: Predicate;
  private readonly ends: Record<Ending, Predicate>;
  /** The steps that come about if nobody interferes, not even the environment. */
  private readonly natural: Relation[];
  private readonly permitted: Map<number, Predicate>;
  private readonly sighted: number[];
  private readonly twins: number[];

  constructor(model: TimedModel, monitor: Monitor, expected = model) {
    this.model = model;
    this.expected = expected;
    const encoding = new Encoding(this.model, monitor.poll);
    const arena = arenaFor(encoding, BUDGET, monitor);
    const { logic, sets } = arena.space;
    const { timeline, variables } = this.model;
    const dynamics = sets.withEffort(BUDGET.routeEffort, () => new Dynamics(arena));
    this.dynamics = dynamics;
    this.logic = logic;
    this.sets = sets;
    this.readings = new Readings(dynamics);
    this.sighted = sightedIn(this.expected.timeline);
    this.twins = this.expected.variables.map(({ name }) => variables.findIndex((each) => each.name === name));
    this.natural = dynamics.quiet.filter(({ action }) => action !== timeline.happenings.environment);
    this.permitted = new Map(
      dynamics.jumps.map(({ action }) => [action, sets.of(encoding.call(action).permitted)]),
    );

    const where = (expr: Expr): Predicate => sets.of(encoding.holds(expr));
    const outputs = idsWithRole(this.expected.timeline.source, 'output').map((id) => this.twins[id]);
    for (const quantity of timeline.quantities) {
      const pushes = where(pushesOutward(quantity, variable(quantity.direction)));
      this.exits.set(quantity.id, logic.keep(sets.minus(pushes, dynamics.isUrgent)));
    }
    this.isPoint = where(variable(timeline.isPoint));
    const infinite = where(isInfinite(timeline.quantities));
    const divergence = where(isInfinite(timeline.quantities.filter(({ id }) => outputs.includes(id))));
    const reachable = sets.withEffort(BUDGET.routeEffort, () => arena.layers(TRUE).complete());

    const exit = sets.union(outputs.map((id) => this.exits.get(id) ?? FALSE));
    const stops = sets.union([dynamics.forSomeWitness(dynamics.rests), infinite, ...this.exits.values()]);
    const rest = sets.minus(stops, logic.or(exit, divergence));
    this.ends = { exit: logic.keep(exit), divergence, rest: logic.keep(rest) };
    this.pushesInputOut = logic.keep(sets.union(dynamics.inputs.map((id) => this.exits.get(id) ?? FALSE)));
    this.isUnread = logic.keep(logic.or(dynamics.isUrgent, infinite));
    this.alive = logic.keep(sets.withEffort(BUDGET.routeEffort, () => this.lasting(reachable, stops)));
  }

  /** Its own variable for one of the expected model. */
  twinOf(id: number): number {
    return this.twins[id];
  }

  ownCode(id: number, code: number): number {
    return translated(code, this.expected.variables[id].type, this.model.variables[this.twins[id]].type);
  }

  having(ids: readonly number[], codes: readonly number[]): Predicate {
    const own = ids.map((id, i) => this.ownCode(id, codes[i]));
    const twins = ids.map((id) => this.twins[id]);
    const isPossible = twins.every((id, i) => fits(this.model.variables[id].type, own[i]));
    return isPossible ? this.sets.having(this.dynamics.fieldsOf(twins), own) : FALSE;
  }

  showing(sight: Sight): Predicate {
    return this.sets.minus(this.having(this.sighted, sight), this.isUnread);
  }

  /** Of a step of the expected model, what the tester sets. */
  inputsOf({ state }: Step, ids: readonly number[]): Step {
    const own: number[] = [];
    for (const id of ids) own[this.twins[id]] = this.ownCode(id, state[id]);
    return { state: own };
  }

  ownCall({ action, args }: Move): Call {
    const { name, parameters } = this.expected.actions[action];
    const own = this.model.actions.findIndex((each) => each.name === name);
    const ownArgs = this.model.actions[own].parameters.map((parameter) => {
      const position = parameters.findIndex((each) => each.name === parameter.name);
      return translated(args[position], parameters[position].type, parameter.type);
    });
    return { action: own, args: ownArgs };
  }

  /** Over states and arguments. */
  permits(action: number): Predicate {
    return this.permitted.get(action)!;
  }

  /** Where a call is not enabled, and so changes nothing. */
  ignores({ action, args }: Call): Predicate {
    const { parameters } = this.dynamics.space.calls[action];
    return not(this.logic.cofactor(this.permits(action), this.sets.having(parameters, args)));
  }

  /** Dead ends included. */
  afterJump(states: Predicate, move: Move): Predicate {
    const { dynamics, logic } = this;
    const call = this.ownCall(move);
    const landed = dynamics.after(states, [dynamics.space.fixed(call)]);
    return logic.or(landed, logic.and(states, this.ignores(call)));
  }

  /** Where the chains of transitions from these states end. */
  settled(states: Predicate): Predicate {
    const { dynamics, logic, sets, alive } = this;
    const firing = (from: Predicate): Predicate => dynamics.after(logic.and(from, dynamics.isUrgent));
    return sets.minus(dynamics.closure(logic.and(states, alive), firing, alive), dynamics.isUrgent);
  }

  /** The values that variables of the expected model have together in the states. */
  *valuesIn(states: Predicate, ids: readonly number[]): Generator<number[]> {
    const { sets, model, expected, twins } = this;
    const fields = this.dynamics.fieldsOf(ids.map((id) => twins[id]));
    for (let rest = states; rest !== FALSE;) {
      sets.spend(EFFORT_PER_ROUND);
      const own = sets.choose(rest, fields);
      yield ids.map((id, i) =>
        translated(own[i], model.variables[twins[id]].type, expected.variables[id].type),
      );
      rest = sets.minus(rest, sets.having(fields, own));
    }
  }

  /** For each sight that these states first show, all that can follow while it lasts. */
  beliefsFrom(states: Predicate): Belief[] {
    const { dynamics, logic } = this;
    const first = this.settled(states);
    return [...this.valuesIn(first, this.sighted)].map((sight) => {
      const showing = this.showing(sight);
      const among = logic.and(this.alive, logic.or(showing, this.isUnread));
      return {
        sight,
        states: dynamics.closure(logic.and(first, showing), (from) => dynamics.after(from), among),
      };
    });
  }

  /** The first states with another sight. */
  leaving(belief: Predicate): Predicate {
    return this.sets.minus(this.logic.and(this.dynamics.after(belief), this.alive), belief);
  }

  /** The states of a belief from which a run can end so without leaving it. */
  ending(belief: Predicate, ending: Ending): Predicate {
    const { dynamics, logic } = this;
    if (ending === 'rest') return this.lasting(belief, this.ends.rest);
    const ends = logic.and(belief, this.ends[ending]);
    return ending === 'exit' ? ends : logic.and(belief, dynamics.before(ends, this.natural));
  }

  /** The states from which a run can keep among them until it ends, or for ever while time passes. */
  lasting(states: Predicate, ends = this.logic.or(this.ends.rest, this.ends.divergence)): Predicate {
    const { dynamics, logic, sets, natural } = this;
    const before = (part: Predicate): Predicate => dynamics.before(part, natural);
    return dynamics.greatest(states, (part) => {
      const settling = dynamics.closure(
        sets.minus(part, dynamics.isUrgent),
        before,
        logic.and(part, dynamics.isUrgent),
      );
      return logic.or(ends, before(settling));
    });
  }
}
