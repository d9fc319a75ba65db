import type { TraceStep } from '../replay.ts';
import { mostStatesOf } from '../room.ts';
import { asTraceStep, type Explorer, type Situation } from './explorer.ts';
import { type Ending, prospectOf } from './prospects.ts';
import { restingInputs } from './tree.ts';

/** Each state once, with what follows it if nobody interferes. */
export interface StateGraph {
  states: (TraceStep & { isFirst: boolean; ending?: Ending })[];
  edges: { from: number; to: number }[];
  isTruncated: boolean;
}

/** Once the graph is cut off, so many steps for each state are enough. Wide arguments would give thousands. */
const STEPS_PER_STATE = 3;

export function stateGraph(explorer: Explorer, wanted: number): StateGraph {
  const room = mostStatesOf(explorer.model);
  const limit = Math.min(wanted, room);
  const graph: StateGraph = { states: [], edges: [], isTruncated: false };
  const positions = new Map<string, number>();
  const edges = new Set<string>();
  const queue: Situation[] = [];

  /** A point that is reached in a new way is looked at again, because it may have other successors. */
  function meet(situation: Situation, from?: number): void {
    const isNew = !positions.has(situation.key);
    if (isNew) {
      graph.isTruncated ||= positions.size === limit;
      if (positions.size === limit) return;
      positions.set(
        situation.key,
        graph.states.push({ ...asTraceStep(situation), isFirst: from === undefined }) - 1,
      );
    }
    const to = positions.get(situation.key)!;
    if (edges.has(`${from} ${to}`)) return;
    edges.add(`${from} ${to}`);
    if (from !== undefined) graph.edges.push({ from, to });
    if (isNew || situation.moment) queue.push(situation);
  }

  for (const root of explorer.first(limit, restingInputs(explorer))) meet(root);
  let steps = 0;
  for (const situation of queue) {
    const from = positions.get(situation.key)!;
    if (graph.isTruncated && steps > STEPS_PER_STATE * limit) {
      graph.states[from].ending ??= 'truncated';
      continue;
    }
    const { successors, ending } = prospectOf(explorer, situation, limit);
    steps += successors.length;
    successors.forEach((successor) => meet(successor, from));
    const lacksSome = successors.length > room || successors.some(({ key }) => !positions.has(key));
    graph.isTruncated ||= lacksSome;
    graph.states[from].ending ??= lacksSome ? 'truncated' : ending;
  }
  return graph;
}
