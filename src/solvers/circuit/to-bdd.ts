import { type Bdd, BddManager, FALSE, not, TRUE } from '../bdd/index.ts';
import type { Poll } from '../limit.ts';
import { type Circuit, HIGH, inputWire, isInverted, LOW, nodeOf, type Wire } from './circuit.ts';

export function toBdd(bdd: BddManager, circuit: Circuit, root: Wire): Bdd {
  return toBdds(bdd, circuit, [root])[0];
}

/** By default input `i` is BDD variable `i`. This has safe points, so the caller must keep what it needs. */
export function toBdds(
  bdd: BddManager,
  circuit: Circuit,
  roots: readonly Wire[],
  variableFor = (input: number) => input,
): Bdd[] {
  const gates = circuit.gatesUnder(roots, () => false);
  const usesLeft = new Map<number, number>();
  for (const operand of [...roots, ...gates.flatMap((gate) => circuit.operandsOf(gate))]) {
    usesLeft.set(nodeOf(operand), (usesLeft.get(nodeOf(operand)) ?? 0) + 1);
  }
  const built = new Map<number, Bdd>();

  /** A gate's BDD is let go after its last use, so that sifting only sees what matters. */
  function take(wire: Wire): Bdd {
    const node = nodeOf(wire);
    const f =
      node === 0
        ? FALSE
        : node <= circuit.inputCount
          ? bdd.variable(variableFor(node - 1))
          : built.get(node)!;
    usesLeft.set(node, usesLeft.get(node)! - 1);
    if (usesLeft.get(node) === 0 && built.delete(node)) bdd.release(f);
    return isInverted(wire) ? not(f) : f;
  }

  try {
    for (const gate of gates) {
      bdd.tidy();
      const [a, b, c] = circuit.operandsOf(gate).map(take);
      built.set(gate, bdd.keep(c === undefined ? bdd.and(a, b) : bdd.ite(a, b, c)));
    }
    return roots.map(take);
  } finally {
    for (const f of built.values()) bdd.release(f);
  }
}

/** A wire that is high where some values of `inputs` make `wire` high. */
export function eliminate(circuit: Circuit, wire: Wire, inputs: readonly number[], poll: Poll): Wire {
  if (inputs.length === 0) return wire;
  const bdd = new BddManager({ poll, maxNodes: 1 << 23, autoReorder: false });
  bdd.addVariables(circuit.inputCount);
  const root = bdd.exists(toBdd(bdd, circuit, wire), bdd.variableSet(inputs));
  return toWire(bdd, circuit, root);
}

/** A multiplexer for each node. Calls may share `wires` as long as there is no safe point between them. */
export function toWire(
  bdd: BddManager,
  circuit: Circuit,
  root: Bdd,
  wires = new Map<Bdd, Wire>(),
  inputFor = (variable: number) => variable,
): Wire {
  wires.set(TRUE, HIGH).set(FALSE, LOW);
  const pending = [root];
  while (pending.length > 0) {
    const f = pending.at(-1)!;
    if (wires.has(f)) {
      pending.pop();
      continue;
    }
    const { variable, high, low } = bdd.top(f);
    if (wires.has(high) && wires.has(low)) {
      wires.set(f, circuit.mux(inputWire(inputFor(variable)), wires.get(high)!, wires.get(low)!));
    } else pending.push(high, low);
  }
  return wires.get(root)!;
}
