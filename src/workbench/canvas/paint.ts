import { valueOf } from '../../model/types.ts';
import { markedValueIn } from '../../suites/describe-trace.ts';
import { arrowId } from '../diagram/machine-diagram.ts';
import { callNodeId, variableNodeId } from '../diagram/overview-diagram.ts';
import type { Trace } from '../store/playback.ts';

/** What a step of a trace puts on a diagram, by the ids of its nodes and edges. */
export interface Paint {
  nodes: Set<string>;
  edges: Set<string>;
  values: Map<string, string>;
}

/** Without a machine, it is the overview that is painted. */
export function paintOf(trace: Trace | undefined, machine?: string): Paint {
  const paint: Paint = { nodes: new Set(), edges: new Set(), values: new Map() };
  if (!trace) return paint;
  const { model, steps, step } = trace;
  const { call, state, rules } = steps[step];
  if (machine === undefined) {
    if (call) paint.nodes.add(callNodeId(model.actions[call.action].name));
    model.variables.forEach(({ base }, id) => {
      const node = variableNodeId(base);
      paint.values.set(
        node,
        [paint.values.get(node) ?? [], markedValueIn(model, steps[step], id)].flat().join(', '),
      );
    });
    return paint;
  }
  const index = model.machines.findIndex(({ name }) => name === machine);
  const id = model.machines[index]?.variable;
  if (id !== undefined) paint.nodes.add(String(valueOf(model.variables[id].type, state[id])));
  for (const { transition } of rules.map((position) => model.rules[position])) {
    if (transition?.machine === index) paint.edges.add(arrowId(transition.index, transition.source));
  }
  return paint;
}
