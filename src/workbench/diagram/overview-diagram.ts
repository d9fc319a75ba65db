import type { Analysis } from '../../language/analyse.ts';
import { constraintsOf } from '../../language/edits/relations.ts';
import { variablesOf } from '../../language/edits/variables.ts';
import { pathOf } from '../../language/printer/names.ts';
import { declarationsOf } from '../../language/syntax/tree.ts';
import { qualitativesIn, quantitiesIn, variablesIn } from '../../model/expr.ts';
import type { Model, Variable } from '../../model/model.ts';
import { isDerived, wholeOf } from '../../model/queries.ts';
import type { Selection } from '../store/selection.ts';
import {
  type Diagram,
  type DiagramEdge,
  type DiagramNode,
  edgeLabelled,
  nodeLabelled,
  type Shape,
  withDetails,
} from './diagram.ts';
import { readConstraint } from './relation-arrows.ts';

export function variableNodeId(name: string): string {
  return `variable ${name}`;
}

export function callNodeId(name: string): string {
  return `call ${name}`;
}

/** An array or a record is one node, and a result is a part of its operation. */
export function nodeIdOf({ actions }: Model, variable: Variable): string {
  return variable.result
    ? callNodeId(actions[variable.result.action].name)
    : variableNodeId(wholeOf(variable));
}

/** What acts on what: calls, machines and variables. */
export function overviewDiagram(analysis: Analysis, model: Model): Diagram {
  const nodes = nodesOf(analysis, model);
  const nodeOf = (id: number): string => nodeIdOf(model, model.variables[id]);
  const edges = new Map<string, DiagramEdge>();
  function addEdge(source: string, target: string, lines: string[] = [], selection?: Selection): void {
    const id = JSON.stringify([source, target, ...lines]);
    const isLoop = source === target && lines.length === 0;
    if (!isLoop && nodes.has(source) && nodes.has(target) && !edges.has(id)) {
      edges.set(id, { id, source, target, ...edgeLabelled(lines), selection });
    }
  }

  for (const [source, target] of stepInfluences(model)) {
    if (!edges.has(JSON.stringify([target, source]))) addEdge(source, target);
  }
  for (const [source, target] of injections(model)) addEdge(source, target, ['breaks']);
  const written = new Map(
    analysis.files.flatMap((file) =>
      constraintsOf(file).map((syntax, index) => [
        `${syntax.declaration.span.start} ${file.path}`,
        { file, syntax, index },
      ]),
    ),
  );
  for (const { expr, span } of model.constraints) {
    const { file, syntax, index } = written.get(`${span.start} ${span.file}`)!;
    const selection = span.file === analysis.entry.path ? ({ kind: 'relation', index } as const) : undefined;
    const { arrows, note } = readConstraint(model, expr, file, syntax);
    for (const { cause, effect, lines } of arrows) addEdge(nodeOf(cause), nodeOf(effect), lines, selection);
    const noted = note && nodes.get(nodeOf(note.variable));
    if (noted) noted.note = [noted.note, note.text].filter(Boolean).join(', ');
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()] };
}

function nodesOf({ entry, context }: Analysis, model: Model): Map<string, DiagramNode> {
  const nodes = new Map<string, DiagramNode>();
  const variableNames = variablesOf(entry).map(({ name }) => name.text);
  function addNode(
    id: string,
    name: string,
    shape: Shape,
    selection: Selection & { index: number },
    { details = [], ...more }: Pick<DiagramNode, 'variable' | 'note' | 'details'>,
  ): void {
    if (nodes.has(id)) return;
    const path = pathOf(context.root, name);
    nodes.set(id, {
      id,
      ...withDetails(nodeLabelled(name), details),
      path,
      shape,
      ...more,
      selection: selection.index < 0 ? undefined : selection,
    });
  }
  for (const [action, { name, kind, injects }] of model.actions.entries()) {
    if (kind === 'tick') continue;
    const index = declarationsOf(entry.declarations, kind).findIndex((each) => each.name.text === name);
    const look = { note: injects && 'fault', details: resultLines(model, action) };
    addNode(callNodeId(name), name, 'call', { kind, index }, look);
  }
  const machines = new Set(model.machines.map(({ variable }) => variable));
  model.variables.forEach((variable, id) => {
    const { role, indices, within, result } = variable;
    if (role === 'bookkeeping' || result) return;
    const name = wholeOf(variable);
    const selection = { kind: 'variable', index: variableNames.indexOf(name) } as const;
    addNode(variableNodeId(name), name, machines.has(id) ? 'machine' : role, selection, {
      variable: indices.length === 0 && !within ? id : undefined,
    });
  });
  return nodes;
}

function resultLines({ variables, actions }: Model, action: number): string[] {
  const prefix = `${actions[action].name}.`;
  const lines = variables
    .filter(({ result }) => result?.action === action)
    .map((each) => `returns ${each.result!.isFresh ? 'fresh ' : ''}${wholeOf(each).slice(prefix.length)}`);
  return [...new Set(lines)];
}

/** From the call that switches a fault on, to what that fault replaces the behaviour of. */
function* injections(model: Model): Generator<[source: string, target: string]> {
  for (const { name, added, removed, stuck } of model.faults) {
    if (!model.actions.some((action) => action.injects && action.name === name)) continue;
    const constraints = [...added.constraints, ...removed.constraints.map((i) => model.constraints[i])];
    const rules = [...added.rules, ...removed.rules.map((i) => model.rules[i])];
    const affected = [
      ...(stuck ? [stuck.variable] : []),
      ...[...variablesIn(constraints.map(({ expr }) => expr))].filter((id) => isDerived(model.variables[id])),
      ...rules.flatMap(({ writes }) => writes.map(({ variable }) => variable)),
    ];
    for (const id of affected) yield [callNodeId(name), nodeIdOf(model, model.variables[id])];
  }
}

/** Writes come before reads, so that a variable that is both written and read shows as an effect. */
function* stepInfluences(model: Model): Generator<[source: string, target: string]> {
  const nodeOf = (id: number): string => nodeIdOf(model, model.variables[id]);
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
    const exprs = [...guards, ...effects].map(({ expr }) => expr);
    const quantities = qualitativesIn(exprs).flatMap(({ operands }) => operands.flatMap(quantitiesIn));
    for (const id of [...variablesIn(exprs), ...quantities]) yield [nodeOf(id), owner];
  }
}
