import { HIGH, inputWire, invert, LOW, type Wire } from '../../solvers/circuit/circuit.ts';
import type { Slice } from './cone.ts';
import { conjunctsOf, copier, equationIn } from './netlists.ts';

/** Some of a system's steps. */
export interface Alternative {
  conjuncts: Wire[];
  /** The positions of the latches that it may change. It does not speak of the next values of the others. */
  changed: number[];
  /** The values of the selector's bits, if it has been split on. */
  selection?: boolean[];
}

const MOST_SELECTOR_BITS = 7;
/** Splitting pays only if the alternatives leave at least this share of the latches alone, on average. */
const LEAST_SHARE_KEPT = 0.3;

/** The steps of a system as alternatives that each change little, as those of processes do; or else as one. */
export function alternativesOf({ circuit, system }: Slice): Alternative[] {
  const { latches, selector } = system;
  const equations = latches.flatMap(({ next, definition }) =>
    definition === undefined ? [] : invert(circuit.xor(inputWire(next), definition)),
  );
  const conjuncts = [...equations, ...system.steps, ...system.domains];
  const frames = new Map(
    latches.map(({ current, next }, i) => [
      [inputWire(current), inputWire(next)].sort((a, b) => a - b).join(),
      i,
    ]),
  );

  function alternative(wires: readonly Wire[], selection?: boolean[]): Alternative[] {
    const parts = conjunctsOf(circuit.netlist, wires);
    if (parts.includes(LOW)) return [];
    const { netlist } = circuit;
    const frameIn = (wire: Wire): number | undefined => {
      const [a, b] = equationIn(netlist, wire) ?? [LOW, HIGH];
      return frames.get(`${a & ~1},${b ^ (a & 1)}`);
    };
    const kept = new Set(parts.flatMap((wire) => frameIn(wire) ?? []));
    const asNow = new Map([...kept].map((i) => [latches[i].next, latches[i].current]));
    const copy = copier(netlist, circuit, (input) => inputWire(asNow.get(input) ?? input));
    const rest = parts.filter((wire) => frameIn(wire) === undefined).map(copy);
    return [
      {
        conjuncts: conjunctsOf(circuit.netlist, rest),
        changed: [...latches.keys()].filter((i) => !kept.has(i)),
        selection,
      },
    ];
  }

  function bySelector(): Alternative[] {
    const count = selector.length === 0 || selector.length > MOST_SELECTOR_BITS ? 0 : 2 ** selector.length;
    return Array.from({ length: count }, (_, code) => {
      const selection = selector.map((__, i) => ((code >> (selector.length - 1 - i)) & 1) === 1);
      const values = new Map(selector.map((input, i) => [input, selection[i] ? HIGH : LOW]));
      return alternative(
        conjuncts.map(copier(circuit.netlist, circuit, (input) => values.get(input) ?? inputWire(input))),
        selection,
      );
    }).flat();
  }

  function byDisjuncts(): Alternative[] {
    const options = system.steps.map((wire) => conjunctsOf(circuit.netlist, [invert(wire)]).map(invert));
    const widest = options.reduce((best, each, i) => (each.length > options[best].length ? i : best), 0);
    const others = conjuncts.filter((wire) => wire !== system.steps[widest]);
    return (options[widest]?.length > 1 ? options[widest] : []).flatMap((wire) =>
      alternative([wire, ...others]),
    );
  }

  const whole = alternative(conjuncts);
  const pays = (split: Alternative[]): boolean =>
    split.length > 1 &&
    split.reduce((sum, { changed }) => sum + changed.length, 0) <
      (1 - LEAST_SHARE_KEPT) * split.length * whole[0].changed.length;
  for (const way of whole.length === 0 ? [] : [bySelector, byDisjuncts]) {
    const split = way();
    if (pays(split)) return split;
  }
  return whole;
}
