import type { Analysis } from '../../language/analyse.ts';
import { variablesOf } from '../../language/edits/variables.ts';
import { declarationsOf } from '../../language/syntax/tree.ts';
import { type Expr, variablesIn } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import { isDerived } from '../../model/queries.ts';
import type { Selection } from '../store/selection.ts';
import {
  type Diagram,
  type DiagramEdge,
  type DiagramNode,
  edgeLabelled,
  nodeLabelled,
  type Shape,
} from './diagram.ts';

export function variableNodeId(name: string): string {
  return `variable ${name}`;
}

export function callNodeId(name: string): string {
  return `call ${name}`;
}

/** What acts on what: calls, machines and variables, with an array as one node. */
export function overviewDiagram({ entry }: Analysis, model: Model): Diagram {
  const nodes = new Map<string, DiagramNode>();
  const variableNames = variablesOf(entry).map(({ name }) => name.text);
  const eventNames = declarationsOf(entry.declarations, 'event').map(({ name }) => name.text);
  function addNode(id: string, name: string, shape: Shape, selection: Selection): void {
    if (!nodes.has(id)) {
      nodes.set(id, {
        id,
        ...nodeLabelled(name),
        shape,
        selection: selection.index < 0 ? undefined : selection,
      });
    }
  }
  for (const { name, kind } of model.actions) {
    if (kind !== 'tick') {
      addNode(callNodeId(name), name, 'call', { kind: 'event', index: eventNames.indexOf(name) });
    }
  }
  const machines = new Set(model.machines.map(({ variable }) => variable));
  model.variables.forEach(({ base, role }, id) => {
    if (role === 'bookkeeping') return;
    addNode(variableNodeId(base), base, machines.has(id) ? 'machine' : role, {
      kind: 'variable',
      index: variableNames.indexOf(base),
    });
  });

  const edges = new Map<string, DiagramEdge>();
  for (const [source, target] of influences(model)) {
    const id = JSON.stringify([source, target]);
    const isDrawn =
      source !== target &&
      nodes.has(source) &&
      nodes.has(target) &&
      !edges.has(JSON.stringify([target, source]));
    if (isDrawn) edges.set(id, { id, source, target, ...edgeLabelled([]) });
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()], direction: 'LR' };
}

/** Writes come before reads, so that a variable that is both written and read shows as an effect. */
function* influences(model: Model): Generator<[source: string, target: string]> {
  const nodeOf = (id: number): string => variableNodeId(model.variables[id].base);
  const rules = model.rules.map((rule) => {
    const call = callNodeId(model.actions[rule.action ?? -1]?.name ?? '');
    return {
      ...rule,
      call,
      owner: rule.transition ? nodeOf(model.machines[rule.transition.machine].variable) : call,
    };
  });
  for (const { call, owner, writes } of rules) {
    yield [call, owner];
    for (const { variable } of writes) yield [owner, nodeOf(variable)];
  }
  for (const { owner, guards, effects } of rules) {
    for (const id of variablesIn([...guards, ...effects].map(({ expr }) => expr))) yield [nodeOf(id), owner];
  }
  for (const { expr } of model.constraints) {
    const effect = effectOf(model, expr);
    if (effect !== undefined) for (const id of variablesIn([expr])) yield [nodeOf(id), nodeOf(effect)];
  }
}

/** The left side of `==`, or else the last derived variable, as in a table's last column. */
function effectOf(model: Model, expr: Expr): number | undefined {
  const side = expr.kind === 'compare' && expr.op === '==' ? expr.left : expr;
  return [...variablesIn([expr]), ...variablesIn([side])].findLast((id) => isDerived(model.variables[id]));
}
