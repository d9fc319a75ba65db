import type { Encoding } from '../../encoding/encoding.ts';
import { setsOf } from '../../encoding/solvers.ts';
import { StateSets } from '../../encoding/state-sets.ts';
import { StateSpace } from '../../encoding/state-space.ts';
import type { Clause } from '../../model/model.ts';
import { not, type Predicate, TRUE } from '../../solvers/logic.ts';
import type { Monitor } from '../answer.ts';
import { Cone } from './cone.ts';
import { Layers } from './layers.ts';

/**
 * How a state comes about once the stored values are there: the environment picks the uncontrolled values,
 * the tester sees them and sets the inputs, and the constraints settle the rest.
 */
export interface Arrival {
  /** Over stored and uncontrolled values: what the environment may pick. */
  offers: Predicate;
  /** The same with inputs: those that the tester must not set there. */
  refusals: Predicate;
  states: Predicate;
}

export function arenaFor(
  encoding: Encoding,
  budget: { relationNodes: number; nodes: number; routeEffort: number },
  monitor: Monitor,
  spaceOf = (sets: StateSets): StateSpace => new StateSpace(sets),
): Arena {
  const sets = setsOf(encoding, monitor.poll, budget.relationNodes);
  const space = sets.withEffort(budget.routeEffort, () => spaceOf(sets));
  sets.logic.maxNodes = budget.nodes;
  return new Arena(space, monitor);
}

/** The rules of the game between the tester and the system. Everything here is kept for good. */
export class Arena {
  readonly space: StateSpace;
  readonly monitor: Monitor;
  private readonly cone: Cone;
  private readonly explored = new Map<string, Layers>();
  private readonly conditions = new Map<Clause | readonly Clause[], Predicate>();
  private readonly arrivals = new Map<string, Arrival>();

  constructor(space: StateSpace, monitor: Monitor) {
    this.space = space;
    this.monitor = monitor;
    this.cone = new Cone(space.encoding.model);
  }

  forgetLastTask(): void {
    const { logic, sets } = this.space;
    sets.releaseHeld();
    if (2 * logic.nodeCount > logic.maxNodes) logic.collect();
  }

  /** With a target, they forget the variables that have no say in reaching it. */
  layers(assumed: Predicate, target?: Predicate): Layers {
    const { sets, encoding } = this.space;
    const relevant =
      target === undefined
        ? undefined
        : this.cone.around([target, assumed].flatMap((set) => sets.variablesIn(set)));
    const forgotten = encoding.ids.stored.filter((id) => relevant?.has(id) === false);
    const key = `${assumed} ${forgotten.join()}`;
    if (!this.explored.has(key)) {
      this.explored.set(key, new Layers(this.space, assumed, this.monitor, forgotten));
    }
    return this.explored.get(key)!;
  }

  /** This has safe points the first time that it meets the clauses, and so `whereClause` need have none. */
  where(clauses: readonly Clause[]): Predicate {
    const { logic } = this.space;
    if (!this.conditions.has(clauses)) {
      for (const clause of clauses) {
        if (!this.conditions.has(clause)) this.conditions.set(clause, this.space.where([clause]));
      }
      this.conditions.set(
        clauses,
        logic.keep(clauses.reduce((all, clause) => logic.and(all, this.whereClause(clause)), TRUE)),
      );
    }
    return this.conditions.get(clauses)!;
  }

  whereClause(clause: Clause): Predicate {
    return this.conditions.get(clause)!;
  }

  arrival(isFirst: boolean, assumed: Predicate): Arrival {
    const key = `${isFirst} ${assumed}`;
    if (!this.arrivals.has(key)) this.arrivals.set(key, this.buildArrival(isFirst, assumed));
    return this.arrivals.get(key)!;
  }

  private buildArrival(isFirst: boolean, assumed: Predicate): Arrival {
    const { space } = this;
    const { logic } = space;
    const states = isFirst ? space.initial : space.states;
    const refusals = logic.keep(isFirst ? this.firstRefusals() : not(this.settleable(states)));
    const possible = logic.exists(states, space.variables('input', 'derived'));
    const respectful = logic.andExists(states, assumed, space.variables('input', 'derived'));
    const canRespect = logic.exists(respectful, space.variables('uncontrolled'));
    return { offers: logic.keep(logic.ite(canRespect, respectful, possible)), refusals, states };
  }

  /** `init` may tie stored values to the first inputs. Then setting those picks the state, and is no offence. */
  private firstRefusals(): Predicate {
    const { space } = this;
    const { logic, encoding } = space;
    const inBounds = encoding.withinBounds(encoding.fieldsOf('derived'));
    const declared = space.sets.of(encoding.circuit.and(inBounds, encoding.allHold(encoding.model.initial)));
    const breakConstraints = space.sets.minus(this.settleable(declared), this.settleable(space.states));
    const fitSomeState = logic.exists(space.initial, space.variables('stored', 'derived'));
    return logic.or(breakConstraints, not(fitSomeState));
  }

  private settleable(states: Predicate): Predicate {
    return this.space.logic.exists(states, this.space.variables('derived'));
  }
}
