import type { StateGraph } from '../engines/qualitative/graph.ts';
import type { Ending } from '../engines/qualitative/prospects.ts';
import type { TreeNode } from '../engines/qualitative/tree.ts';
import type { Direction, TraceStep } from '../engines/replay.ts';
import type { Model } from '../model/model.ts';
import { idsWhere } from '../model/queries.ts';
import { type Value, valueOf } from '../model/types.ts';
import { describeCause, typeIn } from './describe-trace.ts';

/** A way from a root of the tree to where it ends. */
export interface Behaviour {
  /** The nodes, without the last of a cycle, which only repeats an earlier one. */
  path: number[];
  end: number;
}

/** Depth first, so that neighbours share the most. Nothing below a folded node is listed. */
export function behavioursOf(
  nodes: readonly TreeNode[],
  folded: ReadonlySet<number> = new Set(),
): Behaviour[] {
  const behaviours: Behaviour[] = [];
  const pending = [...nodes.keys()]
    .filter((index) => nodes[index].parent === undefined)
    .map((index) => [index])
    .reverse();
  for (let path = pending.pop(); path; path = pending.pop()) {
    const end = path.at(-1)!;
    const { ending, children } = nodes[end];
    if (ending || folded.has(end)) {
      behaviours.push({ path: ending === 'cycle' ? path.slice(0, -1) : path, end });
    }
    for (const child of folded.has(end) ? [] : children.toReversed()) pending.push([...path, child]);
  }
  return behaviours;
}

type StateAsJson = Record<string, { value: Value; direction?: Direction; held?: true }>;

interface BehaviourAsJson {
  ending: Ending;
  loop?: number;
  reason?: string;
  causes: string[];
  states: StateAsJson[];
}

function stateAsJson(model: Model, step: TraceStep): StateAsJson {
  const ids = idsWhere(model, ({ role }) => role !== 'bookkeeping');
  return Object.fromEntries(
    ids.map((id) => [
      model.variables[id].name,
      {
        value: valueOf(typeIn(model, step, id), step.state[id]),
        direction: step.moment?.directions[id],
        held: step.moment?.held.includes(id) || undefined,
      },
    ]),
  );
}

export function behavioursAsJson(model: Model, nodes: readonly TreeNode[]): BehaviourAsJson[] {
  return behavioursOf(nodes).map(({ path, end }) => {
    const { ending, loop, reason } = nodes[end];
    const steps = path.map((index) => nodes[index].step);
    return {
      ending: ending!,
      loop,
      reason: reason?.text,
      causes: steps.map((step) => describeCause(model, step)),
      states: steps.map((step) => stateAsJson(model, step)),
    };
  });
}

export function graphAsJson(model: Model, { states, edges }: StateGraph): object {
  return {
    states: states.map((step) => ({
      first: step.isFirst || undefined,
      point: step.moment?.isPoint,
      ending: step.ending,
      values: stateAsJson(model, step),
    })),
    edges,
  };
}
