import { AND, type Circuit, NO_NODE, type Stuck } from './circuit.ts';

/** Faults that the wiring alone makes alike, such as an operand of an AND stuck at 0 and the AND stuck at 0. */
export interface Collapsed {
  /** One of each class, from the outputs towards the inputs. */
  classes: Stuck[];
  /** By fault. */
  classOf: number[];
}

export function collapse(circuit: Circuit, faults: readonly Stuck[]): Collapsed {
  const leaders = new Int32Array(2 * circuit.size);
  for (let key = leaders.length - 1; key >= 0; key--) {
    const alike = sameFaultOfReader(circuit, stuckOf(key));
    leaders[key] = alike ? leaders[keyOf(alike)] : key;
  }
  const keys = faults.map((fault) => leaders[keyOf(fault)]);
  const distinct = [...new Set(keys)].sort((a, b) => b - a);
  const positions = new Map(distinct.map((key, i) => [key, i]));
  return { classes: distinct.map(stuckOf), classOf: keys.map((key) => positions.get(key)!) };
}

function keyOf({ node, value }: Stuck): number {
  return 2 * node + value;
}

function stuckOf(key: number): Stuck {
  return { node: key >> 1, value: key & 1 };
}

function sameFaultOfReader(circuit: Circuit, { node, value }: Stuck): Stuck | undefined {
  const reader = circuit.onlyReader(node);
  if (reader === NO_NODE || circuit.kinds[reader] !== AND) return undefined;
  const wires = circuit.operandsOf(reader);
  const operand = value ^ (wires.find((wire) => wire >> 1 === node)! & 1);
  const decides = operand === 0 || wires.length === 1;
  return decides ? { node: reader, value: operand ^ (circuit.inversions[reader] & 1) } : undefined;
}
