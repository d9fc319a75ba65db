import {
  type Circuit,
  HIGH,
  invert,
  isInverted,
  LOW,
  type Netlist,
  nodeOf,
  type Wire,
} from '../../solvers/circuit/circuit.ts';

// Walks over the gates of a circuit. None of them recurses.

export function inputOf({ inputCount }: Netlist, wire: Wire): number | undefined {
  const node = nodeOf(wire);
  return node > 0 && node <= inputCount ? node - 1 : undefined;
}

/** The wires whose conjunction it is, each once and in order. */
export function conjunctsOf(netlist: Netlist, wires: readonly Wire[]): Wire[] {
  const { inputCount, left, right } = netlist;
  const found: Wire[] = [];
  const seen = new Set<Wire>([HIGH]);
  const pending = wires.toReversed();
  for (let wire = pending.pop(); wire !== undefined; wire = pending.pop()) {
    if (seen.has(wire)) continue;
    seen.add(wire);
    const node = nodeOf(wire);
    if (isInverted(wire) || node <= inputCount || equationIn(netlist, wire)) found.push(wire);
    else pending.push(right[node], left[node]);
  }
  return found;
}

/** The two wires that it says are equal, if it is built as an exclusive or. */
export function equationIn({ inputCount, left, right }: Netlist, wire: Wire): [Wire, Wire] | undefined {
  const node = nodeOf(wire);
  if (node <= inputCount || !isInverted(left[node]) || !isInverted(right[node])) return undefined;
  const [first, second] = [nodeOf(left[node]), nodeOf(right[node])];
  if (first <= inputCount || second <= inputCount) return undefined;
  const [a, b] = [left[first], right[first]];
  if (left[second] !== invert(a) || right[second] !== invert(b)) return undefined;
  return [a, isInverted(wire) ? b : invert(b)];
}

/** Finds the inputs under wires. Within one round, it gives each input only once. */
export class SupportFinder {
  private readonly netlist: Netlist;
  private readonly rounds: Int32Array;
  private round = 1;

  constructor(netlist: Netlist) {
    this.netlist = netlist;
    this.rounds = new Int32Array(netlist.left.length);
  }

  of(wire: Wire): number[] {
    this.round += 1;
    return this.newUnder(wire);
  }

  newUnder(wire: Wire): number[] {
    const { rounds, round } = this;
    const { inputCount, left, right } = this.netlist;
    const inputs: number[] = [];
    const pending = [nodeOf(wire)];
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      if (node === 0 || rounds[node] === round) continue;
      rounds[node] = round;
      if (node <= inputCount) inputs.push(node - 1);
      else pending.push(nodeOf(right[node]), nodeOf(left[node]));
    }
    return inputs;
  }
}

/**
 * Makes a function that copies wires into a circuit. `replace` gives what stands for an input: a wire of the target,
 * or a wire of the source that is copied in its place.
 */
export function copier(
  { inputCount, left, right }: Netlist,
  target: Circuit,
  replace: (input: number) => Wire | { source: Wire },
): (wire: Wire) => Wire {
  const copies = new Int32Array(left.length).fill(-1);
  copies[0] = LOW;
  const isCopied = (wire: Wire): boolean => copies[nodeOf(wire)] >= 0;
  const copyOf = (wire: Wire): Wire => copies[nodeOf(wire)] ^ (wire & 1);
  return (root) => {
    const pending = [nodeOf(root)];
    while (pending.length > 0) {
      const node = pending[pending.length - 1];
      if (copies[node] >= 0) pending.pop();
      else if (node <= inputCount) {
        const stand = replace(node - 1);
        if (typeof stand === 'number') copies[node] = stand;
        else if (isCopied(stand.source)) copies[node] = copyOf(stand.source);
        else pending.push(nodeOf(stand.source));
      } else if (!isCopied(left[node])) pending.push(nodeOf(left[node]));
      else if (copyOf(left[node]) === LOW) copies[node] = LOW;
      else if (!isCopied(right[node])) pending.push(nodeOf(right[node]));
      else copies[node] = target.and(copyOf(left[node]), copyOf(right[node]));
    }
    return copyOf(root);
  };
}
