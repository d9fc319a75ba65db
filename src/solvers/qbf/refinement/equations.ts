import { invert, isInverted, nodeOf, type Wire } from '../../circuit/circuit.ts';
import type { Structure } from '../structure.ts';
import type { Play } from './play.ts';

/**
 * Finds inputs at one depth that the reasons why the wires are high equate with other wires. A move that
 * follows these equations answers many plays, where its present values would answer one.
 */
export function equationsBehind(
  structure: Structure,
  wires: readonly Wire[],
  depth: number,
  play: Play,
): Map<number, Wire> {
  const { circuit } = structure;
  const equations = new Map<number, Wire>();

  function equate(wire: Wire, other: Wire): boolean {
    const node = nodeOf(wire);
    if (structure.isGate(node) || structure.depthOf(node) !== depth || equations.has(node - 1)) return false;
    equations.set(node - 1, isInverted(wire) ? invert(other) : other);
    return true;
  }

  const seen = new Set<Wire>();
  const pending = [...wires];
  for (let wire = pending.pop(); wire !== undefined; wire = pending.pop()) {
    const node = nodeOf(wire);
    if (!structure.isGate(node) || structure.depthOf(node) < depth || seen.has(wire)) continue;
    seen.add(wire);
    const [a, b, c] = circuit.operandsOf(node);
    if (c === invert(b)) {
      const equalToA = isInverted(wire) ? c : b;
      if (!equate(a, equalToA)) equate(equalToA, a);
    } else if (isInverted(wire)) {
      const left = circuit.leftOf(node);
      pending.push(invert(play.isHigh(left) ? circuit.rightOf(node) : left));
    } else pending.push(circuit.leftOf(node), circuit.rightOf(node));
  }
  return equations;
}
