import type { Bounds, Codes } from '../model/types.ts';
import { type Bdd, BddManager, FALSE, not, type VariableSet } from '../solvers/bdd/index.ts';
import { effortLimit, limitMetBy, type Poll } from '../solvers/limit.ts';
import type { Wire } from './circuit.ts';
import type { Encoding } from './encoding.ts';
import { bitsOf, chooseCodes, type Field, fromBits, inputsOf } from './field.ts';
import { toBdd } from './to-bdd.ts';

const LONGEST_LIST = 64;

/** Sets of states as BDDs, read and written in terms of fields. */
export class StateSets {
  readonly encoding: Encoding;
  readonly bdd: BddManager;
  private readonly kept: Bdd[] = [];
  private readonly otherFields = new Map<Field, VariableSet>();
  private readonly poll: Poll;
  private overhead = 0;
  private effortLimit = Infinity;

  constructor(encoding: Encoding, poll: Poll, maxNodes: number) {
    this.encoding = encoding;
    this.poll = poll;
    this.bdd = new BddManager({ poll: () => this.spend(0), maxNodes });
    for (const size of encoding.layout.blocks) this.bdd.addVariables(size);
  }

  /** Counts work, not time, so that a limit on it is hit at the same point on every machine. */
  get effort(): number {
    return this.bdd.work + this.overhead;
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
    if (limitMetBy(() => (result = this.withEffort(effort, work)))) this.bdd.collect();
    return result;
  }

  /** Kept for good. This has safe points. */
  of(wire: Wire): Bdd {
    return this.bdd.keep(toBdd(this.bdd, this.encoding.circuit, wire));
  }

  /** Keeps a set until `releaseHeld`. */
  hold(f: Bdd): Bdd {
    this.kept.push(this.bdd.keep(f));
    return f;
  }

  releaseHeld(): void {
    for (const f of this.kept.splice(0)) this.bdd.release(f);
  }

  minus(f: Bdd, g: Bdd): Bdd {
    return this.bdd.and(f, not(g));
  }

  union(sets: readonly Bdd[]): Bdd {
    return sets.reduce((all, f) => this.bdd.or(all, f), FALSE);
  }

  variablesOf(fields: readonly Field[]): VariableSet {
    return this.bdd.variableSet(inputsOf(fields));
  }

  /** The model's variables that a set depends on. */
  variablesIn(set: Bdd): number[] {
    const support = new Set(this.bdd.support(set));
    return this.encoding.layout.current.flatMap(({ inputs }, id) =>
      inputs.some((input) => support.has(input)) ? [id] : [],
    );
  }

  having(fields: readonly Field[], codes: readonly number[]): Bdd {
    return this.bdd.cube(inputsOf(fields), bitsOf(fields, codes));
  }

  among(field: Field, codes: Codes): Bdd {
    if (Array.isArray(codes)) return this.union(codes.map((code) => this.having([field], [code])));
    return this.minus(
      this.atMost(field, codes.max),
      codes.min > field.min ? this.atMost(field, codes.min - 1) : FALSE,
    );
  }

  /** One member of a set that is not empty; see `chooseCodes`. */
  choose(set: Bdd, fields: readonly Field[], favourites?: readonly number[][]): number[] {
    const { bdd } = this;
    if (fields.length === 0) return [];
    if (!favourites && fields.every(({ min }) => min >= 0)) {
      const bits = bdd.pick(set, inputsOf(fields));
      return fields.map((field) => fromBits(field, bits.splice(0, field.inputs.length)));
    }
    const forced = bdd.forcedValues(set);
    if (fields.every((field) => field.inputs.every((input) => forced.has(input)))) {
      return fields.map((field) => this.forcedCode(field, forced)!);
    }
    let rest = set;
    const keepOnly = (inputs: number[], bits: boolean[]): boolean => {
      const narrowed = bdd.and(rest, bdd.cube(inputs, bits));
      if (narrowed !== FALSE) rest = narrowed;
      return narrowed !== FALSE;
    };
    const keepFirst = (inputs: number[], preferred: boolean[]): boolean[] => {
      const bits = bdd.pick(rest, inputs, preferred);
      keepOnly(inputs, bits);
      return bits;
    };
    return chooseCodes({ keepOnly, keepFirst }, fields, favourites);
  }

  /** For each field, its value if it has only one in the set. */
  onlyValuesIn(set: Bdd, fields: readonly Field[]): (number | undefined)[] {
    const forced = this.bdd.forcedValues(set);
    return fields.map((field) => this.forcedCode(field, forced));
  }

  /** The values that each state variable takes in the set. Many scattered ones are given by their bounds. */
  valuesIn(set: Bdd, fields: readonly Field[]): Codes[] {
    return this.onlyValuesIn(set, fields).map((only, i) => {
      const field = fields[i];
      if (only !== undefined) return [only];
      const values = this.projected(set, field);
      return (
        this.listed(values, field) ?? {
          min: this.extreme(values, field, false),
          max: this.extreme(values, field, true),
        }
      );
    });
  }

  /** Of a set over one field, all the values if they are few, and otherwise the unbroken run around one. */
  pieceAround(values: Bdd, field: Field, code: number): Codes {
    const gapsIn = (bounds: Bounds): Bdd => this.minus(this.among(field, bounds), values);
    const below = gapsIn({ min: field.min, max: code });
    const above = gapsIn({ min: code, max: field.max });
    return (
      this.listed(values, field) ?? {
        min: below === FALSE ? field.min : this.extreme(below, field, true) + 1,
        max: above === FALSE ? field.max : this.extreme(above, field, false) - 1,
      }
    );
  }

  projected(set: Bdd, field: Field): Bdd {
    const others =
      this.otherFields.get(field) ??
      this.variablesOf(this.encoding.layout.current.filter((other) => other !== field));
    this.otherFields.set(field, others);
    return this.bdd.exists(set, others);
  }

  private forcedCode(field: Field, forced: Map<number, boolean>): number | undefined {
    const bits = field.inputs.map((input) => forced.get(input));
    return bits.every((bit) => bit !== undefined) ? fromBits(field, bits) : undefined;
  }

  private listed(values: Bdd, field: Field): number[] | undefined {
    if (
      2 ** field.inputs.length > LONGEST_LIST &&
      this.bdd.count(values, this.variablesOf([field])) > LONGEST_LIST
    ) {
      return undefined;
    }
    const codes: number[] = [];
    for (let rest = values; rest !== FALSE; rest = this.minus(rest, this.having([field], codes.slice(-1)))) {
      codes.push(this.extreme(rest, field, false));
    }
    return codes;
  }

  private extreme(values: Bdd, field: Field, largest: boolean): number {
    const preferred = field.inputs.map((_, i) => (i === 0 && field.min < 0 ? !largest : largest));
    return fromBits(field, this.bdd.pick(values, field.inputs, preferred));
  }

  private atMost(field: Field, code: number): Bdd {
    const bits = bitsOf([field], [code]);
    return field.inputs.reduceRight((rest, input, i) => {
      const isSign = i === 0 && field.min < 0;
      const isSmaller = isSign ? this.bdd.variable(input) : not(this.bdd.variable(input));
      return bits[i] === isSign ? this.bdd.and(isSmaller, rest) : this.bdd.or(isSmaller, rest);
    }, not(FALSE));
  }
}
