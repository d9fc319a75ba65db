import type { Model, State } from '../../model/model.ts';
import { boundsOf, sizeOf } from '../../model/types.ts';
import type { Poll } from '../../solvers/limit.ts';
import type { Coverage } from '../coverage/aim.ts';
import type { Mover } from './mover.ts';

/** Before any test. Its edges are the ways to start, and from every node a restart leads back to it for free. */
export const ROOT = 0;

/** Nodes are numbered breadth first, and the edges of each are together. Every edge costs one step. */
export interface Graph {
  /** The edges of node `n` are those from `firstEdge[n]` up to `firstEdge[n + 1]`. */
  firstEdge: number[];
  sources: number[];
  targets: number[];
  /** For each edge, the aims that it meets. */
  labels: (readonly number[])[];
}

export interface MoveGraph extends Graph {
  /** For each edge, its position among the moves from its source. */
  moves: number[];
  /** Every run of fewer steps than this is in the graph, if the mover is exhaustive. */
  depth: number;
}

const MOST_NODES = 400_000;
const MOST_MOVES = 3_000_000;
/** In the states that wait to be visited, and in the keys of all. */
const MOST_VALUES_HELD = 50_000_000;

/** Once every aim has been met, further states can only shorten the tour, so the graph grows by no more than this. */
const GROWTH = 4;
const FEW_MOVES = 50_000;

export function explore(mover: Mover, { model, aims }: Coverage, poll: Poll): MoveGraph {
  const graph: MoveGraph = { firstEdge: [], sources: [], targets: [], labels: [], moves: [], depth: 0 };
  const keyOf = keying(model, mover.remembered);
  const nodes = new Map<number | string, number>();
  const states: (State | undefined)[] = [undefined];
  const labels = new Map<number | string, number[]>();
  const unmet = new Set(aims.keys());
  let [tried, mostMoves, endOfLayer] = [0, MOST_MOVES, 1];

  function labelOf(met: number[]): number[] {
    const key = met.length === 1 ? met[0] : met.join();
    if (!labels.has(key)) {
      labels.set(key, [...new Set(met)]);
      const hadUnmet = unmet.size > 0;
      met.forEach((aim) => unmet.delete(aim));
      if (hadUnmet && unmet.size === 0) mostMoves = Math.min(MOST_MOVES, Math.max(FEW_MOVES, GROWTH * tried));
    }
    return labels.get(key)!;
  }

  function hasEdge(from: number, target: number, label: readonly number[]): boolean {
    for (let edge = graph.firstEdge[from]; edge < graph.targets.length; edge++) {
      if (graph.targets[edge] === target && graph.labels[edge] === label) return true;
    }
    return false;
  }

  let node = ROOT;
  const valuesHeld = (): number =>
    (states.length - node) * model.variables.length + states.length * mover.remembered.length;
  for (; node < states.length && states.length < MOST_NODES && tried < mostMoves; node++) {
    if (valuesHeld() > MOST_VALUES_HELD) break;
    if (node % 64 === 0) poll();
    if (node === endOfLayer) [graph.depth, endOfLayer] = [graph.depth + 1, states.length];
    graph.firstEdge.push(graph.targets.length);
    const outcomes = mover.movesFrom(states[node]);
    states[node] = undefined;
    tried += outcomes.length;
    for (let move = 0; move < outcomes.length; move++) {
      const { state, met } = outcomes[move];
      const key = keyOf(state);
      let target = nodes.get(key);
      if (target === undefined) nodes.set(key, (target = states.push(state) - 1));
      const label = labelOf(met);
      if (hasEdge(node, target, label)) continue;
      graph.sources.push(node);
      graph.targets.push(target);
      graph.labels.push(label);
      graph.moves.push(move);
    }
  }
  if (node === states.length) graph.depth = Infinity;
  while (graph.firstEdge.length <= states.length) graph.firstEdge.push(graph.targets.length);
  return graph;
}

function keying({ variables }: Model, ids: readonly number[]): (state: State) => number | string {
  const sizes = ids.map((id) => sizeOf(variables[id].type));
  if (!Number.isSafeInteger(sizes.reduce((product, size) => product * size, 1))) {
    return (state) => ids.map((id) => state[id]).join();
  }
  const least = ids.map((id) => boundsOf(variables[id].type).min);
  return (state) => {
    let key = 0;
    for (let i = 0; i < ids.length; i++) key = key * sizes[i] + (state[ids[i]] - least[i]);
    return key;
  };
}

export function countNodes({ firstEdge }: Graph): number {
  return firstEdge.length - 1;
}

/** For each aim that any edge meets, the one nearest to the start. */
export function firstEdges({ labels }: Graph): Map<number, number> {
  const first = new Map<number, number>();
  const seen = new Set<readonly number[]>();
  labels.forEach((label, edge) => {
    if (seen.has(label)) return;
    seen.add(label);
    for (const aim of label) if (!first.has(aim)) first.set(aim, edge);
  });
  return first;
}

/** Makes a function that gives a shortest walk from the start that ends with an edge. */
export function shortestWalks(graph: Graph): (edge: number) => number[] {
  const { sources, targets } = graph;
  const arrival = new Int32Array(countNodes(graph));
  for (let edge = targets.length - 1; edge >= 0; edge--) arrival[targets[edge]] = edge;
  return (last) => {
    const walk = [last];
    while (sources[walk.at(-1)!] !== ROOT) walk.push(arrival[sources[walk.at(-1)!]]);
    return walk.reverse();
  };
}
