import type { StateSpace } from '../../encoding/state-space.ts';
import { withCommas } from '../../model/wording.ts';
import { type Bdd, FALSE, type VariableSet } from '../../solvers/bdd/index.ts';
import { LimitReached } from '../../solvers/limit.ts';
import type { Monitor } from '../answer.ts';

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
  readonly layers: Bdd[];
  reached: Bdd;
  isComplete = false;
  private readonly assumed: Bdd;
  private readonly monitor: Monitor;
  private readonly forgotten?: VariableSet;

  constructor(space: StateSpace, assumed: Bdd, monitor: Monitor, forgotten: readonly number[] = []) {
    const { bdd } = space;
    this.space = space;
    this.assumed = assumed;
    this.monitor = monitor;
    if (forgotten.length > 0) {
      this.forgotten = space.sets.variablesOf(forgotten.map((id) => space.encoding.layout.current[id]));
    }
    this.layers = [bdd.keep(this.widened(space.initial))];
    this.reached = bdd.keep(this.layers[0]);
  }

  /** The fewest steps to the target, which must be kept; undefined if it is proved unreachable. */
  distanceTo(target: Bdd): number | undefined {
    const { bdd, sets } = this.space;
    if (bdd.intersects(this.reached, target)) {
      return this.layers.findIndex((layer) => bdd.intersects(layer, target));
    }
    const origins = new Origins(this.space, this.assumed, target);
    let nextProofAt = EFFORT_BEFORE_PROOF;
    const start = sets.effort;
    let [mayBeLocal, isProved] = [true, false];
    while (!isProved && !origins.isClosedOff(this.reached) && this.extend()) {
      if (bdd.intersects(this.layers.at(-1)!, target)) return this.layers.length - 1;
      const spent = sets.effort - start;
      if (spent < nextProofAt) continue;
      mayBeLocal &&=
        sets.attempt(spent / 4, () => (isProved = this.isLocallyUnreachable(target))) === undefined;
      sets.attempt(spent / 4, () => origins.growUntilMeeting(this.reached));
      nextProofAt = 2 * (sets.effort - start);
    }
    return undefined;
  }

  complete(): Bdd {
    while (this.extend());
    return this.reached;
  }

  private widened(states: Bdd): Bdd {
    const { bdd } = this.space;
    const kept = bdd.and(states, this.assumed);
    return this.forgotten
      ? bdd.and(bdd.and(bdd.exists(kept, this.forgotten), this.space.states), this.assumed)
      : kept;
  }

  /** Whether the target is out of reach even if only its own variables and the machines are remembered. */
  private isLocallyUnreachable(target: Bdd): boolean {
    const { bdd, sets, encoding } = this.space;
    const kept = new Set([
      ...sets.variablesIn(target),
      ...encoding.model.machines.map(({ variable }) => variable),
    ]);
    const forgotten = encoding.ids.stored.filter((id) => !kept.has(id));
    if (forgotten.length === 0) return false;
    const local = new Layers(this.space, this.assumed, this.monitor, forgotten);
    try {
      while (!bdd.intersects(local.layers.at(-1)!, target)) if (!local.extend()) return true;
      return false;
    } finally {
      [local.reached, ...local.layers].forEach((set) => bdd.release(set));
    }
  }

  private extend(): boolean {
    if (this.isComplete) return false;
    const { bdd, sets } = this.space;
    if (this.layers.length > MAX_STEPS) {
      throw new LimitReached('length', `The search stopped at its limit of ${withCommas(MAX_STEPS)} steps.`);
    }
    this.monitor.reachDepth(this.layers.length);
    sets.spend(EFFORT_PER_ROUND);
    bdd.tidy();
    const layer = sets.minus(this.widened(this.space.successors(this.layers.at(-1)!)), this.reached);
    const reached = bdd.or(this.reached, layer);
    this.isComplete = layer === FALSE;
    if (this.isComplete) return false;
    this.layers.push(bdd.keep(layer));
    bdd.release(this.reached);
    this.reached = bdd.keep(reached);
    return true;
  }
}

/** The states that can lead to a target. Where the model is deep and they are few, they give the quicker proof. */
class Origins {
  private readonly space: StateSpace;
  private readonly candidates: Bdd;
  private found: Bdd;
  private frontier: Bdd;

  constructor(space: StateSpace, assumed: Bdd, target: Bdd) {
    const { bdd, sets } = space;
    this.space = space;
    this.candidates = sets.hold(bdd.and(space.states, assumed));
    this.found = sets.hold(bdd.and(target, this.candidates));
    this.frontier = this.found;
  }

  isClosedOff(reached: Bdd): boolean {
    return this.frontier === FALSE && !this.space.bdd.intersects(this.found, reached);
  }

  growUntilMeeting(reached: Bdd): void {
    const { bdd, sets } = this.space;
    try {
      while (this.frontier !== FALSE && !bdd.intersects(this.frontier, reached)) {
        sets.spend(EFFORT_PER_ROUND);
        bdd.tidy([this.found, this.frontier]);
        const frontier = sets.minus(this.space.predecessors(this.frontier, this.candidates), this.found);
        this.found = bdd.or(this.found, frontier);
        this.frontier = frontier;
      }
    } finally {
      sets.hold(this.found);
      sets.hold(this.frontier);
    }
  }
}
