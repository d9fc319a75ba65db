import { Slice } from '../../../encoding/system/cone.ts';
import { SupportFinder } from '../../../encoding/system/netlists.ts';
import type { System } from '../../../encoding/system/system.ts';
import { orderOf } from '../../../encoding/system/variable-order.ts';
import type { Wire } from '../../../solvers/circuit/circuit.ts';
import { type Bdd, FALSE, TRUE } from '../../../solvers/bdd/index.ts';
import type { Poll } from '../../../solvers/limit.ts';
import { fairCore } from './fairness.ts';
import { Relation } from './relation.ts';
import { Workspace } from './workspace.ts';

/** Explores the states that some steps lead to from some first ones, a stretch at a time. Its sets are kept. */
export class Exploration {
  readonly relation: Relation;
  readonly initial: Bdd;
  private sets: [reached: Bdd, frontier: Bdd];

  constructor(relation: Relation, initial: Bdd) {
    const { bdd } = relation.space;
    this.relation = relation;
    this.initial = bdd.keep(initial);
    this.sets = [bdd.keep(initial), bdd.keep(initial)];
  }

  get isComplete(): boolean {
    return this.sets[1] === FALSE;
  }

  /** All that can be reached, or enough of it to meet the target, which must be held. */
  reach(target = FALSE): Bdd {
    const { bdd } = this.relation.space;
    if (bdd.intersects(this.sets[0], target)) return this.sets[0];
    const before = [...this.sets];
    try {
      return this.relation.close('after', this.sets, TRUE, (fresh) => bdd.intersects(fresh, target));
    } finally {
      this.sets.forEach((set) => bdd.keep(set));
      before.forEach((set) => bdd.release(set));
    }
  }
}

/** One cone of a system as BDDs. Each part is built when it is first needed, and then kept. */
export class Machine {
  readonly space: Workspace;
  readonly cone: ReadonlySet<number>;
  private readonly watched: Set<number>;
  private readonly goesForward: boolean;
  private readonly known: { exploration?: Exploration; justice?: Bdd[]; care?: Bdd; fair?: Bdd } = {};

  /** `extras` are the conditions on steps that questions add. One that `goesForward` works within the reachable states. */
  constructor(
    system: System,
    cone: ReadonlySet<number>,
    extras: readonly Wire[],
    goesForward: boolean,
    poll: Poll,
  ) {
    const groups = orderOf(system, cone, extras);
    const slice = new Slice(system, groups.flat(), poll);
    const supports = new SupportFinder(system.netlist);
    this.space = new Workspace(slice, groups, poll);
    this.cone = cone;
    this.watched = new Set(
      [...extras, ...system.justice]
        .flatMap((wire) => supports.newUnder(wire))
        .map((input) => slice.positionOf(input)),
    );
    this.goesForward = goesForward;
  }

  get exploration(): Exploration {
    const { space, known } = this;
    if (known.exploration) return known.exploration;
    const { bdd, slice } = space;
    const outsiders = [...slice.originals.keys()].slice(slice.size);
    const initial = bdd.exists(space.all(slice.system.initial), bdd.variableSet(outsiders));
    known.exploration = new Exploration(
      space.holding([initial], () => Relation.of(space, this.watched)),
      initial,
    );
    return known.exploration;
  }

  get justice(): Bdd[] {
    const { space } = this;
    return (this.known.justice ??= space.of(space.slice.system.justice).map((set) => space.bdd.keep(set)));
  }

  /** A set that has every reachable state, and that no step leaves. */
  get care(): Bdd {
    const { space, known } = this;
    if (this.goesForward && known.care === undefined) {
      this.exploration.relation.confineTo(this.exploration.reach());
      known.care = this.exploration.reach();
    }
    return (known.care ??= space.bdd.keep(space.all(space.slice.system.facts)));
  }

  /** The states from which a fair path starts. */
  get fair(): Bdd {
    const { space, known } = this;
    const { steps, justice } = space.slice.system;
    const { relation } = this.exploration;
    const conditions = this.justice;
    known.fair ??= space.bdd.keep(
      steps.length + justice.length === 0 ? this.care : fairCore(relation, this.care, conditions),
    );
    return known.fair;
  }
}
