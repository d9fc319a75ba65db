import { valueOf } from '../../model/types.ts';
import { markedValueIn } from '../../suites/describe-trace.ts';
import { arrowId } from '../diagram/machine-diagram.ts';
import { callNodeId, variableNodeId } from '../diagram/overview-diagram.ts';
import { faultyValuesIn } from '../faults/faulty-values.ts';
import type { Trace } from '../store/playback.ts';

/** What a step of a trace puts on a diagram, by the ids of its nodes and edges. */
export interface Paint {
  nodes: Set<string>;
  edges: Set<string>;
  values: Map<string, string>;
  /** The nodes that have another value with the fault in view, or what is drawn for a constraint that is broken. */
  faulty?: Set<string>;
}

/** Without a machine, it is the overview that is painted. */
export function paintOf(trace: Trace | undefined, machine?: string): Paint {
  const paint: Paint = { nodes: new Set(), edges: new Set(), values: new Map(), faulty: new Set() };
  if (!trace) return paint;
  const { model, steps, step } = trace;
  const { call, state, rules } = steps[step];
  if (machine === undefined) {
    if (call) paint.nodes.add(callNodeId(model.actions[call.action].name));
    const faulty = faultyValuesIn(trace, step);
    model.variables.forEach(({ base }, id) => {
      const node = variableNodeId(base);
      const value =
        markedValueIn(model, steps[step], id) + (faulty[id] === undefined ? '' : ` / ${faulty[id]}`);
      if (faulty[id] !== undefined) paint.faulty!.add(node);
      paint.values.set(node, [paint.values.get(node) ?? [], value].flat().join(', '));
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
