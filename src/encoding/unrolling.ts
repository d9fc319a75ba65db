import type { Call } from '../model/model.ts';
import type { Lit } from '../solvers/sat/index.ts';
import type { Wire } from '../solvers/circuit/circuit.ts';
import type { Encoding } from './encoding.ts';
import type { Field } from './field.ts';

/**
 * Successive states of a model in one solver. The `next` values at one time are the `current` ones at
 * the time after. Nothing else is taken for granted: a question lists what must hold, as assumptions.
 */
export abstract class Unrolling {
  readonly encoding: Encoding;
  private step?: Wire;
  private state?: Wire;

  constructor(encoding: Encoding) {
    this.encoding = encoding;
  }

  /** The number of variables in the solver. */
  abstract get size(): number;

  abstract at(time: number, wire: Wire): Lit;

  abstract having(time: number, fields: readonly Field[], codes: readonly number[]): Lit[];

  /** A fact to assume: the fields do not all have these codes. */
  abstract differing(time: number, fields: readonly Field[], codes: readonly number[]): Lit;

  /** A fact from `differing` that is never assumed again need not slow down later questions. */
  abstract retire(fact: Lit): void;

  /** A fact to assume: the fields have the same values at both times. */
  abstract agreeing(time: number, otherTime: number, fields: readonly Field[]): Lit;

  /** A fact to assume: the field has different values at the two times. */
  abstract disagreeing(time: number, otherTime: number, field: Field): Lit;

  abstract isPossible(facts: readonly Lit[]): boolean;

  /** The values in the solution that was last found. */
  abstract read(time: number, fields: readonly Field[]): number[];

  /** Chooses the fields' values and adds them to `facts`, which must be possible. */
  abstract choose(
    facts: Lit[],
    time: number,
    fields: readonly Field[],
    favourites?: readonly number[][],
  ): number[];

  /** Of the facts that were last found impossible, enough to make them so. */
  protected abstract core(): readonly Lit[];

  isStateAt(time: number): Lit {
    return this.at(time, (this.state ??= this.encoding.isState()));
  }

  stepsFrom(time: number): Lit {
    return this.at(time, (this.step ??= this.encoding.anyStep()));
  }

  /** The facts of a first state at time 0. */
  start(): Lit[] {
    return [this.isStateAt(0), this.at(0, this.encoding.allHold(this.encoding.model.initial))];
  }

  calling(time: number, { action, args }: Call): Lit[] {
    const { layout } = this.encoding;
    return this.having(time, [layout.action, ...layout.parameters[action]], [action, ...args]);
  }

  /** Whether the facts let the fields have other codes. If so, `read` gives some. */
  mayDiffer(
    facts: readonly Lit[],
    time: number,
    fields: readonly Field[],
    codes: readonly number[],
  ): boolean {
    const differs = this.differing(time, fields, codes);
    const isPossible = this.isPossible([...facts, differs]);
    this.retire(differs);
    return isPossible;
  }

  /** The first stage that cannot hold beside the facts and the stages before it. It takes few questions, however many stages there are. */
  firstImpossible(
    facts: readonly Lit[],
    count: number,
    stageAt: (position: number) => readonly Lit[],
  ): number | undefined {
    const stages: (readonly Lit[])[] = [];
    const allows = (length: number): boolean => {
      while (stages.length < length) stages.push(stageAt(stages.length));
      return this.isPossible([...facts, ...stages.slice(0, length).flat()]);
    };
    let [possible, tried] = [0, Math.min(1, count)];
    while (allows(tried)) {
      if (tried === count) return undefined;
      [possible, tried] = [tried, Math.min(2 * tried, count)];
    }
    while (tried - possible > 1) {
      const middle = (possible + tried) >> 1;
      if (allows(middle)) possible = middle;
      else tried = middle;
    }
    return possible;
  }

  /** Candidates that cannot all hold beside the facts, none of them needless; undefined if they all can. */
  conflictAmong<T>(
    facts: readonly Lit[],
    candidates: readonly T[],
    litOf: (candidate: T) => Lit,
  ): T[] | undefined {
    const lits = new Map(candidates.map((candidate) => [candidate, litOf(candidate)]));
    const shrink = (subset: readonly T[]): T[] | undefined => {
      if (this.isPossible([...facts, ...subset.map((candidate) => lits.get(candidate)!)])) return undefined;
      const core = new Set(this.core());
      return subset.filter((candidate) => core.has(lits.get(candidate)!));
    };
    let conflict = shrink(candidates);
    for (const candidate of conflict ?? []) {
      if (conflict!.includes(candidate)) {
        conflict = shrink(conflict!.filter((other) => other !== candidate)) ?? conflict;
      }
    }
    return conflict;
  }
}
