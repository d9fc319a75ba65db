import type { StateGraph } from '../engines/qualitative/graph.ts';
import type { Ending } from '../engines/qualitative/prospects.ts';
import type { TreeNode } from '../engines/qualitative/tree.ts';
import type { Direction, TraceStep } from '../engines/replay.ts';
import type { Model } from '../model/model.ts';
import { idsWhere } from '../model/queries.ts';
import { type Value, valueOf } from '../model/types.ts';
import { countOf, listOf, withCommas } from '../model/wording.ts';
import { describeCause, typeIn } from './describe-trace.ts';

/** A way from a root of the tree to where it ends. */
export interface Behaviour {
  /** The nodes, without the last of a cycle, which only repeats an earlier one. */
  path: number[];
  end: number;
}

/** What a behaviour does at each kind of end. */
export const ENDINGS: Record<Ending, string> = {
  quiescent: 'comes to rest',
  cycle: 'returns to an earlier state',
  exit: 'leaves the landmarks of a quantity',
  divergent: 'grows without bound',
  'dead-end': 'has no state to go on to',
  truncated: 'is cut off, which proves nothing',
};

export function describeEndings(endings: readonly string[]): string {
  const tally = [...new Set(endings)].map(
    (ending) => `${withCommas(endings.filter((each) => each === ending).length)} ${ending}`,
  );
  return `${countOf(endings.length, 'behaviour')}: ${listOf(tally)}.`;
}

export function describeRepresentatives(model: Model, representatives?: Map<number, number[]>): string {
  return [...(representatives ?? [])]
    .map(([id, codes]) => `${model.variables[id].name} is tried only at ${listOf(codes.map(String))}.`)
    .join(' ');
}

export function describeGraphState({ states, edges }: StateGraph, index: number): string {
  const { isFirst, moment, ending } = states[index];
  const onward = edges.filter(({ from }) => from === index).map(({ to }) => to + 1);
  const notes = [
    isFirst && 'first',
    moment && (moment.isPoint ? 'point' : 'interval'),
    ending,
    onward.length > 0 && `-> ${onward.join(', ')}`,
  ];
  return `State ${index + 1}: ${notes.filter(Boolean).join(', ')}`;
}

export function behaviourAt(nodes: readonly TreeNode[], end: number): Behaviour {
  const path: number[] = [];
  for (let at: number | undefined = end; at !== undefined; at = nodes[at].parent) path.push(at);
  return { path: path.slice(nodes[end].ending === 'cycle' ? 1 : 0).reverse(), end };
}

/** Depth first, so that neighbours share the most. Nothing below a folded node is listed. */
export function behavioursOf(
  nodes: readonly TreeNode[],
  folded: ReadonlySet<number> = new Set(),
): Behaviour[] {
  const behaviours: Behaviour[] = [];
  const pending = [...nodes.keys()].filter((index) => nodes[index].parent === undefined).reverse();
  for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
    const { ending, children } = nodes[index];
    if (ending || folded.has(index)) behaviours.push(behaviourAt(nodes, index));
    if (!folded.has(index)) pending.push(...children.toReversed());
  }
  return behaviours;
}

type StateAsJson = Record<string, { value: Value; direction?: Direction; held?: true }>;

export interface BehaviourAsJson {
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

export interface GraphAsJson extends Pick<StateGraph, 'edges'> {
  states: { first?: true; point?: boolean; ending?: Ending; values: StateAsJson }[];
}

export function graphAsJson(model: Model, { states, edges }: StateGraph): GraphAsJson {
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
