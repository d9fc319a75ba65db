import { valueOf } from '../../model/types.ts';
import { markedValueIn } from '../../suites/describe-trace.ts';
import { arrowId } from '../diagram/machine-diagram.ts';
import type { Nesting } from '../diagram/nesting.ts';
import { callNodeId, nodeIdOf } from '../diagram/overview-diagram.ts';
import { faultyValuesIn } from '../faults/faulty-values.ts';
import type { Trace } from '../store/playback.ts';
import type { Covering } from './coverage-paint.ts';

/** What a step of a trace puts on a diagram, by the ids of its nodes and edges. */
export interface Paint {
  nodes: Set<string>;
  edges: Set<string>;
  values: Map<string, string>;
  /** For a node that stands for several variables: each value with its name. */
  parts?: Map<string, string[]>;
  /** The nodes that have another value with the fault in view, or what is drawn for a constraint that is broken. */
  faulty?: Set<string>;
  /** What the tests cover, whichever step is in view. */
  coverage?: Map<string, Covering>;
}

function blankPaint(): Paint {
  return { nodes: new Set(), edges: new Set(), values: new Map(), parts: new Map(), faulty: new Set() };
}

/** For the overview. */
export function paintOf(trace: Trace | undefined): Paint {
  const paint = blankPaint();
  if (!trace) return paint;
  const { model, steps, step } = trace;
  const { call } = steps[step];
  if (call) paint.nodes.add(callNodeId(model.actions[call.action].name));
  const faulty = faultyValuesIn(trace, step);
  model.variables.forEach((variable, id) => {
    const { name, result, within } = variable;
    // A fresh handle is the system's to make, and a refused call makes none.
    if (result && (result.action !== call?.action || result.isFresh)) return;
    const node = nodeIdOf(model, variable);
    const value =
      markedValueIn(model, steps[step], id) + (faulty[id] === undefined ? '' : ` / ${faulty[id]}`);
    if (faulty[id] !== undefined) paint.faulty!.add(node);
    paint.values.set(node, [paint.values.get(node) ?? [], value].flat().join(', '));
    if (result ?? within) {
      paint.parts!.set(node, (paint.parts!.get(node) ?? []).concat(`${name} is ${value}`));
    }
  });
  return paint;
}

/** The groups around the current state are current too, and say which it is in case they are folded. */
export function paintOfMachine(trace: Trace | undefined, machine: string, nesting: Nesting): Paint {
  const paint = blankPaint();
  const index = trace?.model.machines.findIndex(({ name }) => name === machine) ?? -1;
  if (!trace || index < 0) return paint;
  const { model, steps, step } = trace;
  const { state, rules } = steps[step];
  const id = model.machines[index].variable;
  const current = String(valueOf(model.variables[id].type, state[id]));
  for (const node of nesting.lineOf(current)) paint.nodes.add(node);
  for (const group of nesting.around(current)) paint.values.set(group, current);
  for (const { transition } of rules.map((position) => model.rules[position])) {
    if (transition?.machine !== index) continue;
    paint.edges.add(arrowId(transition.index, transition.arrow?.from ?? transition.source));
  }
  return paint;
}
