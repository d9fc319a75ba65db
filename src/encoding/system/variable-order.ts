import { inputWire, type Wire } from '../../solvers/circuit/circuit.ts';
import { SupportFinder } from './netlists.ts';
import type { System } from './system.ts';

const ROUNDS = 60;

/**
 * The groups of a cone, with those that meet in a conjunct near each other. Starting from the order of the text, each
 * is drawn to the centres of its conjuncts, as in FORCE (Aloul, Markov and Sakallah, 2003).
 */
export function orderOf(system: System, cone: ReadonlySet<number>, extras: readonly Wire[]): number[][] {
  const groups = system.groups
    .map((group) => group.filter((input) => cone.has(input)))
    .filter((group) => group.length > 0);
  const groupOf = new Map(groups.flatMap((group, i) => group.map((input) => [input, i] as const)));
  const top = groupOf.get(system.selector[0]);
  const supports = new SupportFinder(system.netlist);
  const edgeOf = (...wires: Wire[]): number[] =>
    [...new Set(wires.flatMap((wire) => supports.of(wire)).map((input) => groupOf.get(input)!))]
      .filter((group) => group !== top)
      .sort((a, b) => a - b);
  const all = [
    ...system.latches.flatMap(({ next, definition }) =>
      cone.has(next) && definition !== undefined ? [edgeOf(inputWire(next), definition)] : [],
    ),
    ...[...system.steps, ...extras].map((wire) => edgeOf(wire)),
  ];
  const edges = [
    ...new Map(all.filter((edge) => edge.length > 1).map((edge) => [edge.join(), edge])).values(),
  ];

  let order = [...groups.keys()];
  let best = { order, span: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    const positions: number[] = [];
    order.forEach((group, position) => (positions[group] = position));
    const pulls = positions.map((position) => ({ sum: position * 1e-6, weight: 1e-6 }));
    let span = 0;
    for (const edge of edges) {
      const places = edge.map((group) => positions[group]);
      const centre = places.reduce((sum, place) => sum + place, 0) / edge.length;
      span += places.reduce((a, b) => Math.max(a, b)) - places.reduce((a, b) => Math.min(a, b));
      for (const group of edge) {
        pulls[group].sum += centre / edge.length;
        pulls[group].weight += 1 / edge.length;
      }
    }
    if (span < best.span) best = { order, span };
    order = order.toSorted((a, b) => pulls[a].sum / pulls[a].weight - pulls[b].sum / pulls[b].weight);
  }
  return [...best.order.filter((group) => group === top), ...best.order.filter((group) => group !== top)].map(
    (group) => groups[group],
  );
}
