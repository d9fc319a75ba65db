import { AND, type Circuit, SOURCE, type Stuck, type Wire } from './circuit.ts';
import { type Cube, OPEN } from './cube.ts';
import type { Disturbance } from './disturbance.ts';
import { Region } from './region.ts';
import type { Bench, Simulation } from './simulation.ts';

/** A node of the correct circuit is twice its number, and one of the faulty circuit is one more. */
type Copy = number;

/** Keeps of a pattern only the inputs that it needs in order to reveal a fault. */
export class Justifier {
  private readonly bench: Bench;
  private readonly costs: Float64Array;

  constructor(bench: Bench) {
    this.bench = bench;
    this.costs = costsOfFalsifying(bench.circuit);
  }

  /** The pattern in that lane must agree with the cube and reveal the fault. Then so does all that is left of the cube. */
  narrow(cube: Cube, fault: Stuck, simulation: Simulation, lane: number): void {
    const region = new Region(this.bench, [fault.node], cube);
    simulation.follow(fault, 1 << lane, (disturbance) => {
      const inputs = this.neededInputs(cube, fault, region, disturbance, lane);
      for (const node of inputs) cube.fix(node, (disturbance.correct[node] >>> lane) & 1);
      return 0;
    });
  }

  private neededInputs(
    cube: Cube,
    fault: Stuck,
    region: Region,
    { words, correct }: Disturbance,
    lane: number,
  ): number[] {
    const { circuit } = this.bench;
    const { kinds, operands, firstOperand, isOutput } = circuit;
    const isNeeded = new Set<Copy>();
    const pending: Copy[] = [];
    const copyOf = (node: number, side: number): Copy => 2 * node + (side & region.has[node]);
    const isSettled = (copy: Copy): boolean =>
      isNeeded.has(copy) || (copy & 1 ? copy >> 1 === fault.node : cube.values[copy >> 1] !== OPEN);
    const need = (copy: Copy): void => {
      if (isSettled(copy)) return;
      isNeeded.add(copy);
      pending.push(copy);
    };

    /** Of the operands that are false, one is enough for an AND. */
    const cheapestFalse = (gate: number, side: number): Wire | undefined => {
      let cheapest: Wire | undefined;
      for (let i = firstOperand[gate]; i < firstOperand[gate + 1]; i++) {
        const wire = operands[i];
        const value = ((side ? words : correct)[wire >> 1] >>> lane) & 1;
        if (value !== (wire & 1)) continue;
        if (isSettled(copyOf(wire >> 1, side))) return wire;
        if (cheapest === undefined || this.costs[wire] < this.costs[cheapest]) cheapest = wire;
      }
      return cheapest;
    };

    const output = region.nodes.find((node) => isOutput[node] && words[node] !== correct[node])!;
    need(copyOf(output, 0));
    need(copyOf(output, 1));
    const inputs: number[] = [];
    for (let copy = pending.pop(); copy !== undefined; copy = pending.pop()) {
      const node = copy >> 1;
      const side = copy & 1;
      const deciding = kinds[node] === AND ? cheapestFalse(node, side) : undefined;
      if (kinds[node] === SOURCE) inputs.push(node);
      else if (deciding !== undefined) need(copyOf(deciding >> 1, side));
      else circuit.operandsOf(node).forEach((wire) => need(copyOf(wire >> 1, side)));
    }
    return inputs;
  }
}

/** By wire, about how many inputs it takes to make it false. */
function costsOfFalsifying({ size, kinds, operands, firstOperand, inversions }: Circuit): Float64Array {
  const costs = new Float64Array(2 * size).fill(1);
  for (let node = 0; node < size; node++) {
    if (kinds[node] === SOURCE) continue;
    let cheapestFalse = Infinity;
    let allTrue = 0;
    let allKnown = 0;
    for (let i = firstOperand[node]; i < firstOperand[node + 1]; i++) {
      const wire = operands[i];
      cheapestFalse = Math.min(cheapestFalse, costs[wire]);
      allTrue += costs[wire ^ 1];
      allKnown += Math.min(costs[wire], costs[wire ^ 1]);
    }
    const uninverted = 2 * node + (inversions[node] & 1);
    costs[uninverted] = kinds[node] === AND ? cheapestFalse : allKnown;
    costs[uninverted ^ 1] = kinds[node] === AND ? allTrue : allKnown;
  }
  return costs;
}
