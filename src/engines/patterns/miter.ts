import { type Lit, negate } from '../../solvers/sat/index.ts';
import { AND, SOURCE, type Stuck } from './circuit.ts';
import { type Cube, OPEN } from './cube.ts';
import { FALSE, Formula, TRUE } from './formula.ts';
import { Region } from './region.ts';
import type { Bench } from './simulation.ts';

/** Two circuits to tell apart. Without a reference fault, the first is the correct one. */
export interface Rivals {
  reference?: Stuck;
  fault: Stuck;
}

/** A value in the reference circuit, and in the faulty one. */
export type Pair = [reference: Lit, faulty: Lit];

const NO_VALUE = -1;

export function constantFor(value: number): Lit {
  return value === 1 ? TRUE : FALSE;
}

/** Where the rivals can begin to differ in a step. */
export function originsOf(
  { circuit }: Bench,
  { reference, fault }: Rivals,
  state: readonly Pair[],
): number[] {
  const unequal = circuit.registers.filter((_, i) => state[i][0] !== state[i][1]);
  return [fault, ...(reference ? [reference] : []), ...unequal].map(({ node }) => node);
}

/** One step of both rivals as clauses. They share whatever lies outside the region, and the rest is left out. */
export class Miter {
  private readonly bench: Bench;
  private readonly formula: Formula;
  private readonly region: Region;
  private readonly reference: Int32Array;
  private readonly faulty: Int32Array;
  /** By node. A stuck input has a literal here that its readers do not get. */
  private readonly inputs = new Map<number, Lit>();

  /** A cube holds values of the correct circuit, so it goes only with that as the reference. */
  constructor(
    bench: Bench,
    formula: Formula,
    rivals: Rivals,
    region: Region,
    state: readonly Pair[],
    cube?: Cube,
  ) {
    const { circuit } = bench;
    this.bench = bench;
    this.formula = formula;
    this.region = region;
    this.reference = new Int32Array(circuit.size).fill(NO_VALUE);
    this.faulty = new Int32Array(circuit.size);
    circuit.registers.forEach(({ node }, i) => ([this.reference[node], this.faulty[node]] = state[i]));

    const isNeeded = this.neededNodes(cube);
    for (let node = 0; node < circuit.size; node++) {
      if (isNeeded[node]) this.encode(node, rivals, cube ? cube.values[node] : OPEN);
    }
  }

  pairAt(node: number): Pair {
    return [this.reference[node], this.faulty[node]];
  }

  /** After 'sat'. */
  differsAt(node: number): boolean {
    const { formula, region, reference, faulty } = this;
    return region.has[node] === 1 && formula.value(reference[node]) !== formula.value(faulty[node]);
  }

  /** After 'sat'. `otherwise` gives those inputs that have no say. */
  inputCodes(otherwise: (node: number) => number = () => 0): number[] {
    return this.bench.circuit.inputs.map((node) =>
      this.inputs.has(node) ? Number(this.formula.value(this.inputs.get(node)!)) : otherwise(node),
    );
  }

  /**
   * A literal that demands a path of differing nodes from an origin to a watched node. With the path spelt out, the
   * solver sees at once where a difference dies, and need not prove all that follows equal.
   */
  difference(isWatched: Uint8Array): Lit {
    const { formula, region } = this;
    const { size, readers, firstReader } = this.bench.circuit;
    const onPath = new Int32Array(size).fill(FALSE);
    for (const node of region.nodes.toReversed()) {
      if (this.reference[node] === this.faulty[node]) continue;
      onPath[node] = formula.fresh();
      formula.requireDifferent(onPath[node], this.reference[node], this.faulty[node]);
      if (isWatched[node]) continue;
      const goesOn = [negate(onPath[node])];
      for (let i = firstReader[node]; i < firstReader[node + 1]; i++) goesOn.push(onPath[readers[i]]);
      formula.require(goesOn);
    }
    return negate(formula.and(region.origins.map((node) => negate(onPath[node]))));
  }

  private neededNodes(cube?: Cube): Uint8Array {
    const { size, operands, firstOperand, registers } = this.bench.circuit;
    const { has } = this.region;
    const isNeeded = has.slice();
    for (const { next } of registers) isNeeded[next] = 1;
    for (let node = size - 1; node >= 0; node--) {
      if (!isNeeded[node] || (cube && !has[node] && cube.values[node] !== OPEN)) continue;
      for (let i = firstOperand[node]; i < firstOperand[node + 1]; i++) isNeeded[operands[i] >> 1] = 1;
    }
    return isNeeded;
  }

  private encode(node: number, rivals: Rivals, known: number): void {
    const { reference, faulty } = this;
    const isInput = this.bench.circuit.kinds[node] === SOURCE && reference[node] === NO_VALUE;
    if (isInput && known === OPEN) {
      reference[node] = faulty[node] = this.formula.fresh();
      this.inputs.set(node, reference[node]);
    }
    reference[node] = known === OPEN ? this.valueOf(node, reference, rivals.reference) : constantFor(known);
    faulty[node] = this.region.has[node] ? this.valueOf(node, faulty, rivals.fault) : reference[node];
  }

  private valueOf(node: number, lits: Int32Array, stuck?: Stuck): Lit {
    const { kinds, operands, firstOperand, inversions } = this.bench.circuit;
    if (node === stuck?.node) return constantFor(stuck.value);
    if (kinds[node] === SOURCE) return lits[node];
    const values: Lit[] = [];
    for (let i = firstOperand[node]; i < firstOperand[node + 1]; i++) {
      values.push(lits[operands[i] >> 1] ^ (operands[i] & 1));
    }
    const result = kinds[node] === AND ? this.formula.and(values) : this.formula.xor(values[0], values[1]);
    return inversions[node] ? negate(result) : result;
  }
}
