import type { Bounds } from '../model/types.ts';
import { type Bdd, BddManager, FALSE, not } from '../solvers/bdd/index.ts';
import type { Wire } from '../solvers/circuit/circuit.ts';
import { toBdd } from '../solvers/circuit/to-bdd.ts';
import type { Poll } from '../solvers/limit.ts';
import type { Encoding } from './encoding.ts';
import { bitsOf, chooseCodes, type Field, fromBits, inputsOf } from './field.ts';
import { LONGEST_LIST, StateSets } from './state-sets.ts';
import { hasLongWaits } from './timeline.ts';

/** The sets of a finite model. */
export class BddSets extends StateSets {
  readonly logic: BddManager;

  constructor(encoding: Encoding, poll: Poll, maxNodes: number) {
    super(encoding, poll);
    // No other order of clocks is better, and looking for one takes long.
    const autoReorder = !hasLongWaits(encoding.model);
    this.logic = new BddManager({ poll: () => this.spend(0), maxNodes, autoReorder });
    for (const size of encoding.layout.blocks) this.logic.addVariables(size);
  }

  of(wire: Wire): Bdd {
    return this.logic.keep(toBdd(this.logic, this.encoding.circuit, wire));
  }

  having(fields: readonly Field[], codes: readonly number[]): Bdd {
    return this.logic.cube(inputsOf(fields), bitsOf(fields, codes));
  }

  relationsIn(): [] {
    return [];
  }

  count(set: Bdd, fields: readonly Field[]): bigint {
    return this.logic.count(set, this.logic.variableSet(inputsOf(fields)));
  }

  choose(set: Bdd, fields: readonly Field[], favourites?: readonly number[][]): number[] {
    const { logic: bdd } = this;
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

  onlyValuesIn(set: Bdd, fields: readonly Field[]): (number | undefined)[] {
    const forced = this.logic.forcedValues(set);
    return fields.map((field) => this.forcedCode(field, forced));
  }

  protected runAround(values: Bdd, field: Field, code: number): Bounds {
    const gapsIn = (bounds: Bounds): Bdd => this.minus(this.among(field, bounds), values);
    const below = gapsIn({ min: field.min, max: code });
    const above = gapsIn({ min: code, max: field.max });
    return {
      min: below === FALSE ? field.min : this.extreme(below, field, true) + 1,
      max: above === FALSE ? field.max : this.extreme(above, field, false) - 1,
    };
  }

  protected between(field: Field, { min, max }: Bounds): Bdd {
    return this.minus(this.atMost(field, max), min > field.min ? this.atMost(field, min - 1) : FALSE);
  }

  protected boundsOf(values: Bdd, field: Field): Bounds {
    return { min: this.extreme(values, field, false), max: this.extreme(values, field, true) };
  }

  private forcedCode(field: Field, forced: Map<number, boolean>): number | undefined {
    const bits = field.inputs.map((input) => forced.get(input));
    return bits.every((bit) => bit !== undefined) ? fromBits(field, bits) : undefined;
  }

  protected listed(values: Bdd, field: Field): number[] | undefined {
    if (2 ** field.inputs.length > LONGEST_LIST && this.count(values, [field]) > LONGEST_LIST) {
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
    return fromBits(field, this.logic.pick(values, field.inputs, preferred));
  }

  private atMost(field: Field, code: number): Bdd {
    const bits = bitsOf([field], [code]);
    return field.inputs.reduceRight((rest, input, i) => {
      const isSign = i === 0 && field.min < 0;
      const isSmaller = isSign ? this.logic.variable(input) : not(this.logic.variable(input));
      return bits[i] === isSign ? this.logic.and(isSmaller, rest) : this.logic.or(isSmaller, rest);
    }, not(FALSE));
  }
}
