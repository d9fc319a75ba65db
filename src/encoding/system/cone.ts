import type { Poll } from '../../solvers/limit.ts';
import { Circuit, inputWire, type Wire } from '../../solvers/circuit/circuit.ts';
import { copier, SupportFinder } from './netlists.ts';
import type { System } from './system.ts';

/**
 * The inputs that have a say in some wires, at any time. Whatever can block a step has a say in everything,
 * so only variables that follow definitions, or are free, are ever left out.
 */
export function coneOf(system: System, roots: readonly Wire[]): Set<number> {
  const supports = new SupportFinder(system.netlist);
  const latchOf = new Map(
    system.latches.flatMap((latch) => [[latch.current, latch] as const, [latch.next, latch] as const]),
  );
  const domainsOf = new Map<number, Wire[]>();
  for (const wire of system.domains) {
    for (const input of supports.of(wire)) domainsOf.set(input, [...(domainsOf.get(input) ?? []), wire]);
  }
  const fresh = new SupportFinder(system.netlist);
  const cone = new Set([...roots, ...system.steps].flatMap((wire) => fresh.newUnder(wire)));
  for (const input of cone) {
    const latch = latchOf.get(input);
    const wires = [
      ...(domainsOf.get(input) ?? []),
      ...(latch?.definition === undefined ? [] : [latch.definition]),
    ];
    if (latch) cone.add(latch.current).add(latch.next);
    for (const wire of wires) fresh.newUnder(wire).forEach((each) => cone.add(each));
  }
  return cone;
}

/** A system cut down to a cone, in a circuit of its own whose inputs are numbered in the given order. */
export class Slice {
  readonly circuit: Circuit;
  /** The original of each input. After those of the cone come any that only the first state ties to it. */
  readonly originals: number[];
  readonly size: number;
  readonly system: Omit<System, 'netlist' | 'groups'>;
  /** From the original circuit. */
  readonly copy: (wire: Wire) => Wire;
  private readonly positions: Map<number, number>;

  /** With `isFunctional`, next values are replaced by their definitions wherever they are read. */
  constructor(whole: System, order: readonly number[], poll: Poll, isFunctional = false) {
    const supports = new SupportFinder(whole.netlist);
    const cone = new Set(order);
    const { tied, outsiders } = tiedTo(cone, whole.initial, supports);
    this.originals = [...order, ...outsiders];
    this.size = order.length;
    this.positions = new Map(this.originals.map((input, position) => [input, position]));
    this.circuit = new Circuit(this.originals.length, poll);

    const latches = whole.latches.filter(({ current }) => cone.has(current));
    const definitions = new Map(
      isFunctional ? latches.map(({ next, definition }) => [next, definition]) : [],
    );
    this.copy = copier(whole.netlist, this.circuit, (input) => {
      const source = definitions.get(input);
      return source === undefined ? inputWire(this.positionOf(input)) : { source };
    });
    const within = (wires: readonly Wire[]): Wire[] =>
      wires.filter((wire) => supports.of(wire).every((input) => cone.has(input))).map(this.copy);
    this.system = {
      latches: latches.map(({ current, next, definition }) => ({
        current: this.positionOf(current),
        next: this.positionOf(next),
        definition: definition === undefined ? undefined : this.copy(definition),
      })),
      initial: tied.map(this.copy),
      steps: whole.steps.map(this.copy),
      justice: within(whole.justice),
      domains: within(whole.domains),
      facts: within(whole.facts),
      selector: whole.selector.every((input) => cone.has(input))
        ? whole.selector.map((input) => this.positionOf(input))
        : [],
    };
  }

  has(original: number): boolean {
    return (this.positions.get(original) ?? Infinity) < this.size;
  }

  positionOf(original: number): number {
    return this.positions.get(original)!;
  }
}

/** The conjuncts that are linked to the cone through shared inputs. The others can be met by themselves, if at all. */
function tiedTo(
  cone: ReadonlySet<number>,
  wires: readonly Wire[],
  supports: SupportFinder,
): { tied: Wire[]; outsiders: number[] } {
  const inputsOf = wires.map((wire) => supports.of(wire));
  const users = new Map<number, number[]>();
  inputsOf.forEach((inputs, i) =>
    inputs.forEach((input) =>
      users
        .set(input, users.get(input) ?? [])
        .get(input)!
        .push(i),
    ),
  );
  const inputs = new Set(cone);
  const tied = new Set<number>();
  for (const input of inputs) {
    for (const i of users.get(input) ?? []) {
      if (!tied.has(i)) inputsOf[i].forEach((each) => inputs.add(each));
      tied.add(i);
    }
  }
  return { tied: wires.filter((_, i) => tied.has(i)), outsiders: [...inputs].slice(cone.size) };
}
