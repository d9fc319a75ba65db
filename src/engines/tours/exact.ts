import type { Poll } from '../../solvers/limit.ts';
import { countNodes, type Graph, ROOT } from './move-graph.ts';

const MOST_POINTS = 4_000_000;
const MOST_COMPARISONS = 400_000_000;

/**
 * A shortest walk that meets a few aims, by a breadth-first search of points: a node, and the aims met so far. A point
 * is skipped if its node was reached before with those aims or more. Undefined if there are too many points.
 */
export function exactWalk(graph: Graph, aims: readonly number[], poll: Poll): number[] | undefined {
  const { firstEdge, targets, labels } = graph;
  const maskOf = (label: readonly number[]): number =>
    label.reduce((mask, aim) => mask | (1 << aims.indexOf(aim)), 0);
  const gains = labels.map(maskOf);
  const everything = maskOf(aims);
  const latestAt = new Int32Array(countNodes(graph)).fill(-1);
  const [masks, edges, parents, earlier]: number[][] = [[], [], [], []];
  const restarted = new Set<number>();
  let comparisons = 0;

  function isOutdone(node: number, mask: number): boolean {
    for (let point = latestAt[node]; point >= 0; point = earlier[point]) {
      comparisons += 1;
      if ((masks[point] & mask) === mask) return true;
    }
    return false;
  }

  function expand(parent: number, node: number, before: number): void {
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      const mask = before | gains[edge];
      if (isOutdone(targets[edge], mask)) continue;
      earlier.push(latestAt[targets[edge]]);
      latestAt[targets[edge]] = masks.push(mask) - 1;
      edges.push(edge);
      parents.push(parent);
    }
  }

  expand(-1, ROOT, 0);
  for (let point = 0; masks.length < MOST_POINTS && comparisons < MOST_COMPARISONS; point++) {
    if (point % 1024 === 0) poll();
    const mask = masks[point];
    if (mask === everything) {
      const walk: number[] = [];
      for (let on = point; on >= 0; on = parents[on]) walk.push(edges[on]);
      return walk.reverse();
    }
    expand(point, targets[edges[point]], mask);
    if (!restarted.has(mask)) expand(point, ROOT, mask);
    restarted.add(mask);
  }
  return undefined;
}
