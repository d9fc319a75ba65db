import { type Bdd, FALSE, TRUE } from '../../../solvers/bdd/index.ts';
import { orAnyStep } from './fairness.ts';
import type { Relation } from './relation.ts';

/** Builds a path of single states. The sets that it is given must be held. */
export class Trail {
  /** The bit of each latch, in each state. */
  readonly states: Int8Array[] = [];
  /** For the steps that must meet a condition of fairness: which one. By the position of the state that they leave. */
  readonly duties = new Map<number, number>();
  loop?: number;
  private readonly relation: Relation;
  private readonly currents: number[];
  private start: Bdd;

  /** The first state is chosen from `start` when the first stretch is added. */
  constructor(relation: Relation, start: Bdd) {
    this.relation = relation;
    this.start = start;
    this.currents = relation.space.slice.system.latches.map(({ current }) => current);
  }

  /** The last state, or the first states that there are to choose from. */
  get here(): Bdd {
    return this.states.length > 0 ? this.setOf(this.states.at(-1)!) : this.start;
  }

  /** Settles on a state in the set. False if there is none. */
  narrowTo(states: Bdd): boolean {
    const both = this.relation.space.bdd.and(this.here, states);
    if (both !== FALSE && this.states.length === 0) this.states.push(this.pick(both));
    return both !== FALSE;
  }

  /** Takes a shortest way to the target. If there is none, it goes as far as it can when it `roams`, and returns false. */
  goTo(target: Bdd, through: Bdd, roams = false): boolean {
    const { relation } = this;
    const { space } = relation;
    const { bdd } = space;
    const layers = [this.here];
    const sets = [target, through, layers[0]];
    return space.holding(sets, () =>
      space.holding(layers, () => {
        while (!bdd.intersects(layers.at(-1)!, target)) {
          const fresh = space.minus(
            bdd.and(relation.after(bdd.and(layers.at(-1)!, through)), bdd.or(through, target)),
            sets[2],
          );
          if (fresh === FALSE) {
            if (roams) this.retrace(layers, TRUE, through);
            return false;
          }
          layers.push(fresh);
          sets[2] = bdd.or(sets[2], fresh);
        }
        this.retrace(layers, target, through);
        return true;
      }),
    );
  }

  step(into: Bdd, condition = TRUE): void {
    const { relation } = this;
    this.narrowTo(TRUE);
    const outcomes = relation.space.holding([into], () => relation.after(this.here, condition));
    this.states.push(this.pick(relation.space.bdd.and(outcomes, into), this.states.at(-1)));
  }

  /** Goes on in a fair core until it closes a loop. Where there is no way back, it has sunk into a smaller part, and starts anew. */
  circle(core: Bdd, justice: readonly Bdd[]): void {
    const { relation } = this;
    const { space } = relation;
    const sources: Bdd[] = [core];
    space.holding(sources, () => {
      this.narrowTo(core);
      for (const condition of orAnyStep(justice)) {
        sources.push(space.bdd.and(core, relation.before(core, condition)));
      }
      do {
        this.loop = this.states.length - 1;
        orAnyStep(justice).forEach((condition, i) => {
          this.goTo(sources[i + 1], core);
          if (justice.length > 0) this.duties.set(this.states.length - 1, i);
          this.step(core, condition);
        });
      } while (!this.goTo(this.setOf(this.states[this.loop]), core, true));
    });
  }

  private retrace(layers: readonly Bdd[], target: Bdd, through: Bdd): void {
    const { relation } = this;
    const { bdd } = relation.space;
    const states = [this.pick(bdd.and(layers.at(-1)!, target), this.states.at(-1))];
    for (let i = layers.length - 2; i >= 0; i--) {
      const origins = relation.before(this.setOf(states.at(-1)!));
      states.push(this.pick(bdd.and(bdd.and(origins, layers[i]), through), states.at(-1)));
    }
    if (this.states.length > 0) states.pop();
    while (states.length > 0) this.states.push(states.pop()!);
    this.start = FALSE;
  }

  private pick(states: Bdd, preferred?: Int8Array): Int8Array {
    const truths = this.relation.space.bdd.pick(states, this.currents, preferred && truthsOf(preferred));
    return new Int8Array(truths.map(Number));
  }

  private setOf(state: Int8Array): Bdd {
    return this.relation.space.bdd.cube(this.currents, truthsOf(state));
  }
}

function truthsOf(bits: Int8Array): boolean[] {
  return Array.from(bits, Boolean);
}
