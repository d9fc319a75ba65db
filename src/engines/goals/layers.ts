import type { StateSpace } from '../../encoding/state-space.ts';
import { withCommas } from '../../model/wording.ts';
import { not, type Predicate, type Variables } from '../../solvers/logic.ts';
import { LimitReached } from '../../solvers/limit.ts';
import type { Monitor } from '../answer.ts';
import { mostStatesOf, tooManyValues } from '../room.ts';

const MAX_STEPS = 100_000;

/** What a round of a search costs beyond its BDD work, so that long thin searches end too. */
export const EFFORT_PER_ROUND = 100;

/** Most searches end before a proof from the other side would pay. */
const EFFORT_BEFORE_PROOF = 100_000;

/**
 * The reachable states, breadth first. Layers are made on demand and serve every goal with this assumption.
 * Forgotten variables may have any value in each layer, which can only add states.
 */
export class Layers {
  readonly space: StateSpace;
  /** The states first reached after each number of steps. */
  readonly layers: Predicate[];
  reached: Predicate;
  isComplete = false;
  /** Once a target is proved unreachable: a set without it that has the first states, and that no step leaves. It is held. */
  barrier?: Predicate;
  private readonly assumed: Predicate;
  private readonly monitor: Monitor;
  private readonly forgotten?: Variables;

  constructor(space: StateSpace, assumed: Predicate, monitor: Monitor, forgotten: readonly number[] = []) {
    const { logic } = space;
    this.space = space;
    this.assumed = assumed;
    this.monitor = monitor;
    if (forgotten.length > 0) {
      this.forgotten = space.sets.variablesOf(forgotten.map((id) => space.encoding.layout.current[id]));
    }
    this.layers = [logic.keep(this.widened(space.initial))];
    this.reached = logic.keep(this.layers[0]);
  }

  /** The fewest steps to the target, which must be kept; undefined if it is proved unreachable. */
  distanceTo(target: Predicate): number | undefined {
    const { logic, sets } = this.space;
    if (logic.intersects(this.reached, target)) {
      return this.layers.findIndex((layer) => logic.intersects(layer, target));
    }
    const origins = new Origins(this.space, this.assumed, target);
    let nextProofAt = EFFORT_BEFORE_PROOF;
    const start = sets.effort;
    let mayBeLocal = true;
    this.barrier = undefined;
    while ((this.barrier ??= origins.barrierAround(this.reached)) === undefined && this.extend()) {
      if (logic.intersects(this.layers.at(-1)!, target)) return this.layers.length - 1;
      const spent = sets.effort - start;
      if (spent < nextProofAt) continue;
      mayBeLocal &&= sets.attempt(spent / 4, () => this.tryLocally(target)) === undefined;
      sets.attempt(spent / 4, () => origins.growUntilMeeting(this.reached));
      nextProofAt = 2 * (sets.effort - start);
    }
    this.barrier ??= this.reached;
    return undefined;
  }

  complete(): Predicate {
    while (this.extend());
    return this.reached;
  }

  private widened(states: Predicate): Predicate {
    const { logic } = this.space;
    const kept = logic.and(states, this.assumed);
    return this.forgotten
      ? logic.and(logic.and(logic.exists(kept, this.forgotten), this.space.states), this.assumed)
      : kept;
  }

  /** Whether the target is out of reach even if only its own variables and the machines are remembered. */
  private tryLocally(target: Predicate): boolean {
    const { logic, sets, encoding } = this.space;
    const kept = new Set([
      ...sets.variablesIn(target),
      ...encoding.model.machines.map(({ variable }) => variable),
    ]);
    const forgotten = encoding.ids.stored.filter((id) => !kept.has(id));
    if (forgotten.length === 0) return false;
    const local = new Layers(this.space, this.assumed, this.monitor, forgotten);
    try {
      while (!logic.intersects(local.layers.at(-1)!, target) && local.extend());
      if (local.isComplete) this.barrier = sets.hold(local.reached);
      return local.isComplete;
    } finally {
      [local.reached, ...local.layers].forEach((set) => logic.release(set));
    }
  }

  private extend(): boolean {
    if (this.isComplete) return false;
    const { logic, sets } = this.space;
    if (this.layers.length > MAX_STEPS) {
      throw new LimitReached('length', `The search stopped at its limit of ${withCommas(MAX_STEPS)} steps.`);
    }
    if (this.layers.length > mostStatesOf(this.space.encoding.model)) throw tooManyValues();
    this.monitor.reachDepth(this.layers.length);
    sets.spend(EFFORT_PER_ROUND);
    logic.tidy();
    const found = this.widened(this.space.successors(this.layers.at(-1)!));
    const layer = logic.compact(sets.minus(found, this.reached));
    const reached = logic.compact(logic.or(this.reached, layer));
    this.isComplete = logic.isEmpty(layer);
    if (this.isComplete) return false;
    this.layers.push(logic.keep(layer));
    logic.release(this.reached);
    this.reached = logic.keep(reached);
    return true;
  }
}

/** The states that can lead to a target. Where the model is deep and they are few, they give the quicker proof. */
class Origins {
  private readonly space: StateSpace;
  private readonly candidates: Predicate;
  private found: Predicate;
  private frontier: Predicate;

  constructor(space: StateSpace, assumed: Predicate, target: Predicate) {
    const { logic, sets } = space;
    this.space = space;
    this.candidates = sets.hold(logic.and(space.states, assumed));
    this.found = sets.hold(logic.and(target, this.candidates));
    this.frontier = this.found;
  }

  /** All other states, if these are complete and none of them is reached. */
  barrierAround(reached: Predicate): Predicate | undefined {
    const { logic } = this.space;
    return logic.isEmpty(this.frontier) && !logic.intersects(this.found, reached)
      ? not(this.found)
      : undefined;
  }

  growUntilMeeting(reached: Predicate): void {
    const { logic, sets } = this.space;
    try {
      while (!logic.isEmpty(this.frontier) && !logic.intersects(this.frontier, reached)) {
        sets.spend(EFFORT_PER_ROUND);
        logic.tidy([this.found, this.frontier]);
        const earlier = this.space.predecessors(this.frontier, this.candidates);
        const frontier = logic.compact(sets.minus(earlier, this.found));
        this.found = logic.compact(logic.or(this.found, frontier));
        this.frontier = frontier;
      }
    } finally {
      sets.hold(this.found);
      sets.hold(this.frontier);
    }
  }
}
