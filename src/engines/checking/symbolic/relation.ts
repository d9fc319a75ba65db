import type { Wire } from '../../../solvers/circuit/circuit.ts';
import { alternativesOf } from '../../../encoding/system/interleaving.ts';
import type { Latch } from '../../../encoding/system/system.ts';
import { type Bdd, FALSE, not, type Renaming, TRUE } from '../../../solvers/bdd/index.ts';
import { clustered, product, type Schedule, scheduleOf } from './schedule.ts';
import type { Workspace } from './workspace.ts';

type Direction = 'after' | 'before';

/** One process that counts for ever must not keep the others from their turn. */
const MOST_STEPS_IN_A_ROW = 64;

/** The steps of one alternative. */
interface Part {
  clusters: Bdd[];
  changed: Latch[];
  selection: Bdd;
  toNext: Renaming;
  toCurrent: Renaming;
  /** Gives the latches that it leaves alone their current values. */
  framing: Renaming;
  forward?: Schedule;
  backward?: Schedule;
}

/** The steps of a slice, as a union of partitioned relations. Images have safe points, and their arguments are held. */
export class Relation {
  readonly space: Workspace;
  readonly parts: Part[];
  readonly stepInputs: number[];

  constructor(space: Workspace, parts: Part[]) {
    const { latches } = space.slice.system;
    const isLatch = new Set(latches.flatMap(({ current, next }) => [current, next]));
    this.space = space;
    this.parts = parts;
    this.stepInputs = Array.from({ length: space.slice.size }, (_, input) => input).filter(
      (input) => !isLatch.has(input),
    );
  }

  /** `watched` are the inputs that conditions on steps may read. Any other is dropped as soon as it can be. */
  static of(space: Workspace, watched: ReadonlySet<number>): Relation {
    const { bdd, slice } = space;
    const { latches, selector } = slice.system;
    const relation = new Relation(space, []);
    const disposable = new Set(relation.stepInputs.filter((input) => !watched.has(input)));
    const currents = new Set(latches.map(({ current }) => current));
    const alternatives = alternativesOf(slice);
    const pieces = space.of(alternatives.flatMap(({ conjuncts }) => conjuncts));
    const alike = new Map<string, Part>();
    let start = 0;
    space.holding(pieces, () => {
      for (const { conjuncts, changed: positions, selection } of alternatives) {
        const clusters = clustered(
          space,
          pieces.slice(start, (start += conjuncts.length)),
          disposable,
          currents,
        );
        const twin = selection || clusters.length !== 1 ? undefined : alike.get(positions.join());
        if (twin) {
          const both = [twin.clusters[0], clusters[0]];
          twin.clusters = [bdd.keep(space.union(both))];
          both.forEach((cluster) => bdd.release(cluster));
          continue;
        }
        const changed = positions.map((position) => latches[position]);
        const isChanged = new Set(changed);
        relation.parts.push({
          clusters,
          changed,
          selection: selection ? bdd.keep(bdd.cube(selector, selection)) : TRUE,
          toNext: bdd.renaming(changed.map(({ current, next }) => [current, next])),
          toCurrent: bdd.renaming(changed.map(({ current, next }) => [next, current])),
          framing: bdd.renaming(
            latches.flatMap((latch) => (isChanged.has(latch) ? [] : [[latch.next, latch.current] as const])),
          ),
        });
        if (clusters.length === 1) alike.set(positions.join(), relation.parts.at(-1)!);
      }
    });
    return relation;
  }

  /** Only the steps that meet some further conditions. */
  narrowedBy(wires: readonly Wire[]): Relation {
    if (wires.length === 0) return this;
    const { space } = this;
    const pieces = space.of(wires);
    const parts = space.holding(pieces, () =>
      this.parts.map((part) => {
        const added = clustered(
          space,
          pieces.map((piece) => this.within(part, piece)),
        );
        return {
          ...part,
          clusters: [...part.clusters.map((cluster) => space.bdd.keep(cluster)), ...added],
          forward: undefined,
          backward: undefined,
        };
      }),
    );
    return new Relation(space, parts);
  }

  /** From here on, images are right only for steps from these states, which must be kept. Going backwards, they stray far less. */
  confineTo(states: Bdd): void {
    const { space } = this;
    const { bdd } = space;
    const known = bdd.support(states);
    function confined(cluster: Bdd): Bdd {
      const read = new Set(bdd.support(cluster));
      return bdd.and(cluster, bdd.exists(states, bdd.variableSet(known.filter((input) => !read.has(input)))));
    }
    for (const part of this.parts) {
      const { clusters } = part;
      Object.assign(part, {
        clusters: clustered(space, clusters.map(confined)),
        forward: undefined,
        backward: undefined,
      });
      for (const cluster of clusters) bdd.release(cluster);
    }
  }

  /** The states that a step leads to, of the steps that meet a condition. */
  after(states: Bdd, condition = TRUE, parts = this.parts): Bdd {
    const { space } = this;
    const { bdd } = space;
    return this.unionOver(parts, [states, condition], (part) => {
      const currents = space.slice.system.latches.map(({ current }) => current);
      part.forward ??= scheduleOf(
        space,
        part.clusters,
        [...part.changed.map(({ current }) => current), ...this.stepInputs],
        currents,
      );
      return bdd.rename(
        product(space, part.forward, bdd.and(states, this.within(part, condition))),
        part.toCurrent,
      );
    });
  }

  before(states: Bdd, condition = TRUE, parts = this.parts): Bdd {
    const { space } = this;
    const { bdd } = space;
    return this.unionOver(parts, [states, condition], (part) => {
      const nexts = part.changed.map(({ next }) => next);
      part.backward ??= scheduleOf(space, part.clusters, [...nexts, ...this.stepInputs], nexts);
      return product(
        space,
        part.backward,
        bdd.and(bdd.rename(states, part.toNext), this.within(part, condition)),
      );
    });
  }

  /**
   * All that leads to the seed, or from it, through the given states. `sets` is what is reached so far and what of it is new:
   * it is updated in place, so that a search that a limit has stopped can go on.
   */
  close(
    direction: Direction,
    sets: [reached: Bdd, frontier: Bdd],
    among: Bdd,
    isEnough?: (fresh: Bdd) => boolean,
  ): Bdd {
    const { space } = this;
    space.holding(sets, () =>
      space.holding([among], () => {
        while (sets[1] !== FALSE && !isEnough?.(sets[1])) {
          const reached =
            this.parts.length > 1
              ? this.sweep(direction, sets[0], among)
              : this.widen(direction, sets, among);
          [sets[0], sets[1]] = [reached, space.minus(reached, sets[0])];
        }
      }),
    );
    return sets[0];
  }

  private widen(direction: Direction, [reached, frontier]: readonly Bdd[], among: Bdd): Bdd {
    const { bdd } = this.space;
    // States that were reached before may be taken or left, whichever is simpler.
    const source = bdd.restrict(frontier, bdd.or(frontier, not(reached)));
    const found = this[direction](source);
    return bdd.or(reached, bdd.and(found, among));
  }

  /** Each part in turn goes on from what the others found, for as long as it finds more. */
  private sweep(direction: Direction, start: Bdd, among: Bdd): Bdd {
    const { space } = this;
    const { bdd } = space;
    let reached = start;
    for (const part of this.parts) {
      const step = (states: Bdd): Bdd =>
        bdd.or(states, bdd.and(this[direction](states, TRUE, [part]), among));
      reached = space.iterate(reached, step, MOST_STEPS_IN_A_ROW);
    }
    return reached;
  }

  /** A condition on steps as one part sees it. */
  private within({ selection, framing }: Part, condition: Bdd): Bdd {
    const { bdd } = this.space;
    return condition === TRUE ? TRUE : bdd.rename(bdd.cofactor(condition, selection), framing);
  }

  private unionOver(parts: readonly Part[], live: Bdd[], image: (part: Part) => Bdd): Bdd {
    const { space } = this;
    const sets = [FALSE, ...live];
    space.holding(sets, () => {
      for (const part of parts) {
        const found = image(part);
        sets[0] = space.bdd.or(sets[0], found);
      }
    });
    return sets[0];
  }
}
