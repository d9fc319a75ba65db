import type { Poll } from '../../solvers/limit.ts';
import { countNodes, type Graph, ROOT } from './move-graph.ts';

/** A walk that always goes for the nearest edge with an aim that it has not met. `pick` chooses among those. */
export function greedyWalk(
  graph: Graph,
  aims: readonly number[],
  pick: (count: number) => number,
  poll: Poll,
): number[] {
  const { firstEdge, sources, targets, labels } = graph;
  const unmet = new Set(aims);
  const walk: number[] = [];
  const arrival = new Int32Array(countNodes(graph));
  const seenAt = new Int32Array(countNodes(graph)).fill(-1);

  function nearestFrom(here: number): number[] {
    const found: number[] = [];
    let layer = [...new Set([here, ROOT])];
    layer.forEach((node) => (seenAt[node] = walk.length));
    while (found.length === 0) {
      const next: number[] = [];
      for (const node of layer) {
        for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
          if (labels[edge].some((aim) => unmet.has(aim))) found.push(edge);
          if (seenAt[targets[edge]] === walk.length) continue;
          seenAt[targets[edge]] = walk.length;
          arrival[targets[edge]] = edge;
          next.push(targets[edge]);
        }
      }
      layer = next;
    }
    return found;
  }

  for (let here = ROOT; unmet.size > 0; here = targets[walk.at(-1)!]) {
    poll();
    const nearest = nearestFrom(here);
    const way = [nearest[pick(nearest.length)]];
    while (![here, ROOT].includes(sources[way.at(-1)!])) way.push(arrival[sources[way.at(-1)!]]);
    labels[way[0]].forEach((aim) => unmet.delete(aim));
    for (const edge of way.reverse()) walk.push(edge);
  }
  return walk;
}

/** Some edges of a walk that meet all its aims. With `fromEnd`, each is the last that meets its aim. */
export function essentialEdges({ labels }: Graph, walk: readonly number[], fromEnd: boolean): number[] {
  const met = new Set<number>();
  return (fromEnd ? walk.toReversed() : walk).filter((edge) => {
    const count = met.size;
    labels[edge].forEach((aim) => met.add(aim));
    return met.size > count;
  });
}
