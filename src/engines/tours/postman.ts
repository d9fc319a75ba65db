import type { Poll } from '../../solvers/limit.ts';
import { cheapestFlow, type Network } from './flow.ts';
import { countNodes, type Graph, ROOT, shortestWalks } from './move-graph.ts';

export interface Round {
  walk: number[];
  /** No walk with the required edges is shorter. */
  isShortest: boolean;
}

/**
 * The directed postman's walk over some edges, of which one must be a start. The cheapest flow adds edges until every
 * node is left as often as it is entered. If the edges then fall apart, the parts are linked, which may not be cheapest.
 */
export function postmanWalk(graph: Graph, required: Iterable<number>, poll: Poll): Round {
  const network = withRestarts(graph);
  const needed = new Set(required);
  const walkTo = shortestWalks(graph);
  for (let isShortest = true; ; isShortest = false) {
    const surplus = new Int32Array(network.nodes);
    for (const edge of needed) {
      surplus[graph.targets[edge]] += 1;
      surplus[graph.sources[edge]] -= 1;
    }
    const uses = cheapestFlow(network, surplus, poll);
    for (const edge of needed) uses[edge] += 1;
    const walk = circuit(network, uses).filter((arc) => arc < graph.targets.length);
    const apart = [...needed].filter((edge) => uses[edge] > 0);
    if (apart.length === 0) return { walk, isShortest };

    // The walk so far is kept as it is, so that each round links more.
    const linked = new Set(walk.map((edge) => graph.targets[edge]));
    walk.forEach((edge) => needed.add(edge));
    for (const part of partsOf(graph, apart)) {
      const way = walkTo(part);
      const fork = way.findLastIndex((edge) => linked.has(graph.sources[edge]));
      way.slice(Math.max(0, fork)).forEach((edge) => needed.add(edge));
    }
  }
}

/** The restarts come after the edges. */
function withRestarts(graph: Graph): Network {
  const { sources, targets } = graph;
  const others = Array.from({ length: countNodes(graph) - 1 }, (_, i) => i + 1);
  return {
    nodes: countNodes(graph),
    from: sources.concat(others),
    to: targets.concat(others.map(() => ROOT)),
    cost: (arc) => (arc < targets.length ? 1 : 0),
  };
}

/** By Hierholzer. It uses up all that hangs together with the root. */
function circuit({ nodes, from, to }: Network, uses: Int32Array): number[] {
  const leaving = Array.from({ length: nodes }, (): number[] => []);
  for (let arc = uses.length - 1; arc >= 0; arc--) if (uses[arc] > 0) leaving[from[arc]].push(arc);
  const [open, done]: number[][] = [[], []];
  for (let node = ROOT; leaving[node].length > 0 || open.length > 0;) {
    const arc = leaving[node].at(-1);
    if (arc === undefined) {
      done.push(open.pop()!);
      node = from[done.at(-1)!];
      continue;
    }
    uses[arc] -= 1;
    if (uses[arc] === 0) leaving[node].pop();
    open.push(arc);
    node = to[arc];
  }
  return done.reverse();
}

/** Of each group of edges that hang together, the one nearest to the start. */
function partsOf({ sources, targets }: Graph, edges: readonly number[]): number[] {
  const leaders = new Map<number, number>();
  function leaderOf(node: number): number {
    let leader = node;
    while (leaders.has(leader)) leader = leaders.get(leader)!;
    if (leader !== node) leaders.set(node, leader);
    return leader;
  }
  for (const edge of edges) {
    const [one, other] = [leaderOf(sources[edge]), leaderOf(targets[edge])];
    if (one !== other) leaders.set(other, one);
  }
  const fromFarthest = edges.toSorted((a, b) => b - a);
  return [...new Map(fromFarthest.map((edge) => [leaderOf(sources[edge]), edge])).values()];
}
