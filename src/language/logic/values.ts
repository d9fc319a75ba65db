import { type GateKind, type LogicGraph, type Wire, withoutNegations } from './graph.ts';

const MEANINGS: Record<GateKind, (inputs: boolean[]) => boolean | undefined> = {
  AND: (inputs) => !inputs.includes(false),
  OR: (inputs) => inputs.includes(true),
  NAND: (inputs) => inputs.includes(false),
  NOR: (inputs) => !inputs.includes(true),
  XOR: ([a, b]) => a !== b,
  XNOR: ([a, b]) => a === b,
  IMPLIES: ([a, b]) => !a || b,
  PLAIN: ([a]) => a,
  OTHER: () => undefined,
};

/**
 * Adds to the known values those of the gates that a checked model has no variable for. Where there is none to
 * give, as in a loop, it is undefined.
 */
export function valuesIn(
  { nodes, wires, masks }: LogicGraph,
  known: ReadonlyMap<string, boolean>,
): Map<string, boolean | undefined> {
  const values = new Map<string, boolean | undefined>(known);
  const byOperand = new Map<object | undefined, Wire>(wires.map((wire) => [wire.operand, wire]));

  function valueOf(id: string): boolean | undefined {
    if (!values.has(id)) values.set(id, undefined).set(id, workOut(id));
    return values.get(id);
  }

  function workOut(id: string): boolean | undefined {
    const { gate } = nodes.get(id)!;
    if (!gate) return undefined;
    const masking = masks.filter(({ target }) => target === id).map(({ source }) => valueOf(source));
    if (masking.includes(true)) return false;
    const inputs = gate.operands.map((operand) => {
      const { core, isNegated } = withoutNegations(operand);
      const value = core.kind === 'boolean' ? core.value : valueOf(byOperand.get(operand)!.source);
      return value === undefined ? undefined : value !== isNegated;
    });
    const areKnown = inputs.every((input) => input !== undefined);
    return areKnown && !masking.includes(undefined) ? MEANINGS[gate.kind](inputs) : undefined;
  }

  for (const id of nodes.keys()) valueOf(id);
  return values;
}
