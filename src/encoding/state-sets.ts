import type { Expr } from '../model/expr.ts';
import type { Bounds, Codes } from '../model/types.ts';
import { effortLimit, limitMetBy, type Poll } from '../solvers/limit.ts';
import { FALSE, type Logic, not, type Predicate, type Variables } from '../solvers/logic.ts';
import type { Wire } from '../solvers/circuit/circuit.ts';
import type { Encoding } from './encoding.ts';
import { type Field, inputsOf } from './field.ts';

export const LONGEST_LIST = 64;

/** Sets of states, read and written in terms of fields. */
export abstract class StateSets {
  readonly encoding: Encoding;
  abstract readonly logic: Logic;
  private readonly kept: Predicate[] = [];
  private readonly otherFields = new Map<Field, Variables>();
  private readonly poll: Poll;
  private overhead = 0;
  private effortLimit = Infinity;

  constructor(encoding: Encoding, poll: Poll) {
    this.encoding = encoding;
    this.poll = poll;
  }

  /** Kept for good. This has safe points. */
  abstract of(wire: Wire): Predicate;

  abstract having(fields: readonly Field[], codes: readonly number[]): Predicate;

  /** One member of a set that is not empty; see `chooseCodes`. */
  abstract choose(set: Predicate, fields: readonly Field[], favourites?: readonly number[][]): number[];

  /** For each field, its value if it has only one in the set. */
  abstract onlyValuesIn(set: Predicate, fields: readonly Field[]): (number | undefined)[];

  /** Comparisons of several variables, or of remainders, that the set is known to be made of. */
  abstract relationsIn(set: Predicate): Expr[];

  /** Of the values of the fields, on which alone the set depends. Undefined where they are not counted. */
  abstract count(set: Predicate, fields: readonly Field[]): bigint | undefined;

  protected abstract between(field: Field, bounds: Bounds): Predicate;

  // These three are for a set over one field.
  protected abstract listed(values: Predicate, field: Field): number[] | undefined;
  protected abstract boundsOf(values: Predicate, field: Field): Bounds;
  protected abstract runAround(values: Predicate, field: Field, code: number): Bounds;

  /** Counts work, not time, so that a limit on it is hit at the same point on every machine. */
  get effort(): number {
    return this.logic.work + this.overhead;
  }

  spend(effort: number): void {
    this.overhead += effort;
    if (this.effort > this.effortLimit) throw effortLimit();
    this.poll();
  }

  withEffort<T>(effort: number, work: () => T): T {
    const outer = this.effortLimit;
    this.effortLimit = Math.min(outer, this.effort + effort);
    try {
      return work();
    } finally {
      this.effortLimit = outer;
    }
  }

  /** For work that can be done without. Giving up is a safe point. */
  attempt<T>(effort: number, work: () => T): T | undefined {
    let result: T | undefined;
    if (limitMetBy(() => (result = this.withEffort(effort, work)))) this.logic.collect();
    return result;
  }

  /** Keeps a set until `releaseHeld`. */
  hold(f: Predicate): Predicate {
    this.kept.push(this.logic.keep(f));
    return f;
  }

  releaseHeld(): void {
    for (const f of this.kept.splice(0)) this.logic.release(f);
  }

  minus(f: Predicate, g: Predicate): Predicate {
    return this.logic.and(f, not(g));
  }

  union(sets: readonly Predicate[]): Predicate {
    return sets.reduce((all, f) => this.logic.or(all, f), FALSE);
  }

  variablesOf(fields: readonly Field[]): Variables {
    return this.logic.variableSet(inputsOf(fields));
  }

  /** The model's variables that a set depends on. */
  variablesIn(set: Predicate): number[] {
    const support = new Set(this.logic.support(set));
    return this.encoding.layout.current.flatMap(({ inputs }, id) =>
      inputs.some((input) => support.has(input)) ? [id] : [],
    );
  }

  among(field: Field, codes: Codes): Predicate {
    return Array.isArray(codes)
      ? this.union(codes.map((code) => this.having([field], [code])))
      : this.between(field, codes);
  }

  /** The values that each state variable takes in the set. Many scattered ones are given by their bounds. */
  valuesIn(set: Predicate, fields: readonly Field[]): Codes[] {
    return this.onlyValuesIn(set, fields).map((only, i) => {
      if (only !== undefined) return [only];
      const values = this.projected(set, fields[i]);
      return this.listed(values, fields[i]) ?? this.boundsOf(values, fields[i]);
    });
  }

  /** Of a set over one field, all the values if they are few, and otherwise an unbroken run around one. */
  pieceAround(values: Predicate, field: Field, code: number): Codes {
    return this.listed(values, field) ?? this.runAround(values, field, code);
  }

  projected(set: Predicate, field: Field): Predicate {
    const others =
      this.otherFields.get(field) ??
      this.variablesOf(this.encoding.layout.current.filter((other) => other !== field));
    this.otherFields.set(field, others);
    return this.logic.exists(set, others);
  }
}
