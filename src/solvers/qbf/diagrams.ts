import { type Bdd, BddManager } from '../bdd/index.ts';
import { type Circuit, nodeOf, type Wire } from '../circuit/circuit.ts';
import { toBdds, toWire } from '../circuit/to-bdd.ts';
import { effortLimit, type Poll } from '../limit.ts';

/** Work is counted in the SAT solver's ticks. A step of the BDD package takes as long as this many. */
const WORK_PER_STEP = 16;
const MAX_NODES = 1 << 22;

/** BDDs for one wire of a circuit and its parts, with a count of the work. */
export class Diagrams {
  readonly bdd = new BddManager({ maxNodes: MAX_NODES });
  /** By BDD variable. */
  readonly inputs: number[];
  /** By input. It has only those that the root reads, or that the given order names. */
  readonly variables = new Map<number, number>();
  private readonly circuit: Circuit;

  constructor(circuit: Circuit, root: Wire, order?: readonly number[]) {
    this.circuit = circuit;
    this.inputs = [...new Set([...(order ?? []), ...startingOrder(circuit, root)])];
    for (const input of this.inputs) this.variables.set(input, this.bdd.addVariables(1));
  }

  get work(): number {
    return WORK_PER_STEP * this.bdd.work;
  }

  /** Makes operations throw once `work` has passed the limit. */
  limitTo(workLimit: number, poll: Poll): void {
    this.bdd.poll = () => {
      poll();
      if (this.work > workLimit) throw effortLimit();
    };
  }

  /** It has safe points. */
  fromWires(wires: readonly Wire[]): Bdd[] {
    return toBdds(this.bdd, this.circuit, wires, (input) => this.variables.get(input)!);
  }

  toWire(f: Bdd, known: Map<Bdd, Wire>): Wire {
    return toWire(this.bdd, this.circuit, f, known, (variable) => this.inputs[variable]);
  }
}

/** The inputs by number or in depth-first order, whichever keeps those of each gate closer together. */
function startingOrder(circuit: Circuit, root: Wire): number[] {
  // A linked list of input nodes. A new one goes after the one that was met last, which interleaves words.
  const after = new Int32Array(circuit.inputCount + 1);
  let last = 0;
  const seen = new Set([0]);
  const pending = [nodeOf(root)];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    const isNew = !seen.has(node);
    seen.add(node);
    if (node <= circuit.inputCount) {
      if (isNew) [after[node], after[last]] = [after[last], node];
      last = node;
    } else if (isNew) pending.push(nodeOf(circuit.rightOf(node)), nodeOf(circuit.leftOf(node)));
  }
  const depthFirst: number[] = [];
  for (let node = after[0]; node !== 0; node = after[node]) depthFirst.push(node - 1);
  const byNumber = depthFirst.toSorted((a, b) => a - b);
  const gates = Int32Array.from([...seen].filter((node) => node > circuit.inputCount)).sort();
  return spreadOf(circuit, gates, depthFirst) < spreadOf(circuit, gates, byNumber) ? depthFirst : byNumber;
}

/** Puts each gate midway between its operands, and adds up how far apart those are. */
function spreadOf(circuit: Circuit, gates: Int32Array, inputs: readonly number[]): number {
  const places = new Float32Array(circuit.size);
  inputs.forEach((input, place) => (places[input + 1] = place));
  let spread = 0;
  for (const gate of gates) {
    const left = places[nodeOf(circuit.leftOf(gate))];
    const right = places[nodeOf(circuit.rightOf(gate))];
    places[gate] = (left + right) / 2;
    spread += Math.abs(left - right);
  }
  return spread;
}
