import type { Poll } from '../../solvers/limit.ts';

/** Arcs without capacities, and with no negative costs. */
export interface Network {
  nodes: number;
  from: readonly number[];
  to: readonly number[];
  cost: (arc: number) => number;
}

/**
 * The cheapest flow on each arc that takes every node's surplus to where it is lacking, by successive shortest paths.
 * Every node must be able to reach every other.
 */
export function cheapestFlow(network: Network, surplus: Int32Array, poll: Poll): Int32Array {
  const residual = new Residual(network);
  const left = surplus.slice();
  for (;;) {
    poll();
    const sources = [...left.keys()].filter((node) => left[node] > 0);
    if (sources.length === 0) return residual.flow;
    residual.measureFrom(sources);
    for (const source of sources) while (left[source] > 0 && residual.augment(source, left));
  }
}

/** Half-arc `2a` goes along arc `a`, and `2a + 1` takes back some of its flow. */
class Residual {
  readonly flow: Int32Array;
  private readonly heads: Int32Array;
  private readonly costs: Int32Array;
  private readonly first: Int32Array;
  private readonly following: Int32Array;
  private readonly distance: Float64Array;
  private readonly isMarked: Uint8Array;
  /** For each node, the first half-arc that has not turned out to be of no use since distances were measured. */
  private untried: Int32Array;

  constructor({ nodes, from, to, cost }: Network) {
    this.flow = new Int32Array(from.length);
    this.heads = new Int32Array(2 * from.length);
    this.costs = new Int32Array(2 * from.length);
    this.following = new Int32Array(2 * from.length);
    this.first = new Int32Array(nodes).fill(-1);
    this.untried = this.first;
    this.distance = new Float64Array(nodes);
    this.isMarked = new Uint8Array(nodes);
    for (let half = 2 * from.length - 1; half >= 0; half--) {
      const arc = half >> 1;
      const isForward = half % 2 === 0;
      const tail = isForward ? from[arc] : to[arc];
      this.heads[half] = isForward ? to[arc] : from[arc];
      this.costs[half] = isForward ? cost(arc) : -cost(arc);
      this.following[half] = this.first[tail];
      this.first[tail] = half;
    }
  }

  /** By Bellman and Ford, since taking flow back has a negative cost. */
  measureFrom(sources: readonly number[]): void {
    const { distance, heads, costs, isMarked: isQueued } = this;
    distance.fill(Infinity);
    sources.forEach((node) => (distance[node] = 0));
    const queue = [...sources];
    for (const node of queue) {
      isQueued[node] = 0;
      for (let half = this.first[node]; half >= 0; half = this.following[half]) {
        const head = heads[half];
        if (this.roomOn(half) === 0 || distance[node] + costs[half] >= distance[head]) continue;
        distance[head] = distance[node] + costs[half];
        if (!isQueued[head]) queue.push(head);
        isQueued[head] = 1;
      }
    }
    this.untried = this.first.slice();
  }

  /** Sends what it can along one shortest path to any node that lacks something. */
  augment(source: number, surplus: Int32Array): boolean {
    const { distance, heads, costs, untried, isMarked: isOnPath } = this;
    const path: number[] = [];
    let node = source;
    isOnPath[source] = 1;
    while (surplus[node] >= 0) {
      const half = untried[node];
      if (half < 0) {
        isOnPath[node] = 0;
        if (path.length === 0) return false;
        node = heads[path.pop()! ^ 1];
        untried[node] = this.following[untried[node]];
      } else if (
        this.roomOn(half) > 0 &&
        !isOnPath[heads[half]] &&
        distance[node] + costs[half] === distance[heads[half]]
      ) {
        path.push(half);
        node = heads[half];
        isOnPath[node] = 1;
      } else untried[node] = this.following[half];
    }

    const amount = path.reduce(
      (least, half) => Math.min(least, this.roomOn(half)),
      Math.min(surplus[source], -surplus[node]),
    );
    for (const half of path) {
      this.flow[half >> 1] += half % 2 === 0 ? amount : -amount;
      isOnPath[heads[half]] = 0;
    }
    isOnPath[source] = 0;
    surplus[source] -= amount;
    surplus[node] += amount;
    return true;
  }

  private roomOn(half: number): number {
    return half % 2 === 0 ? Infinity : this.flow[half >> 1];
  }
}
