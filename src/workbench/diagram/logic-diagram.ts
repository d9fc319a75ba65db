import type { Analysis } from '../../language/analyse.ts';
import { sourceOf } from '../../language/edits/text.ts';
import { variablesOf } from '../../language/edits/variables.ts';
import {
  type CauseRule,
  type LogicGraph,
  type LogicNode,
  membershipId,
  type RuleKind,
  withoutNegations,
} from '../../language/logic/graph.ts';
import { logicGraphOf } from '../../language/logic/read-graph.ts';
import type { ParsedFile } from '../../language/syntax/tree.ts';
import { whyNotBoolean } from '../../model/cause-graph.ts';
import { dependencyOrder } from '../../model/dependency-order.ts';
import {
  type Diagram,
  type DiagramEdge,
  type DiagramNode,
  edgeLabelled,
  nodeLabelled,
  type Shape,
} from './diagram.ts';

export const RULE_WORDS: Record<RuleKind | 'M', { name: string; meaning: string }> = {
  E: { name: 'Exclusive', meaning: 'at most one is true' },
  I: { name: 'Inclusive', meaning: 'at least one is true' },
  O: { name: 'One only', meaning: 'exactly one is true' },
  R: { name: 'Requires', meaning: 'the first is true only if the second is' },
  M: { name: 'Masks', meaning: 'the first forces the second to be false' },
  C: { name: 'Constraint', meaning: 'it is changed in the text' },
};

const SHAPES: Record<LogicNode['role'], Shape> = {
  cause: 'input',
  effect: 'output',
  intermediate: 'hidden',
  nested: 'gate',
};

const RULE_SIZE = { width: 36, height: 36 };

/** Whether all its variables are yes-or-no, have no memory, and are declared one by one in the open file. */
export function isDrawnAsGates({ model, entry }: Analysis): boolean {
  if (!model || whyNotBoolean(model)) return false;
  const declared = new Set(variablesOf(entry).map(({ name }) => name.text));
  return model.variables.every(({ name }) => declared.has(name));
}

/** Myers' notation: a node carries its gate, an edge its negation, and constraints are dashed. */
export function logicDiagram({ entry: file }: Analysis): Diagram {
  const graph = logicGraphOf(file);
  const { nodes, wires, masks, rules } = graph;
  const ranks = ranksIn(graph);
  const positions = new Map(variablesOf(file).map(({ name }, index) => [name.text, index]));
  const drawn = [...nodes.values()].map((node): DiagramNode => {
    const { id, path, role, variable } = node;
    return {
      id,
      path,
      shape: SHAPES[role],
      ...labelOf(file, node),
      isWired: true,
      rank: ranks.get(id),
      selection: variable ? { kind: 'variable', index: positions.get(path[0])! } : { kind: 'logic', id },
    };
  });
  const groups = rules.filter(({ kind }) => kind !== 'R');
  return {
    direction: 'LR',
    isDense: true,
    nodes: [...drawn, ...groups.map(hubOf)],
    edges: [
      ...wires.map(({ id, source, target, isNegated }) => edge(id, source, target, isNegated ? ['NOT'] : [])),
      ...groups.flatMap((rule) =>
        rule.members.map((member): DiagramEdge => ({
          ...edge(membershipId(rule, member), rule.id, member, []),
          stroke: 'tie',
        })),
      ),
      ...rules.flatMap(({ id, kind, members: [a, b] }) => (kind === 'R' ? dashed(id, a, b, kind) : [])),
      ...masks.map(({ id, source, target }) => dashed(id, source, target, 'M')),
    ],
  };
}

/** Causes stand in the first layer, each gate after its inputs, and effects that feed nothing in the last. */
function ranksIn({ nodes, wires }: LogicGraph): Map<string, number> {
  const ids = [...nodes.keys()];
  const positions = new Map(ids.map((id, i) => [id, i]));
  const inputs = ids.map((): number[] => []);
  for (const { source, target } of wires) inputs[positions.get(target)!].push(positions.get(source)!);
  const ranks = ids.map(() => 0);
  for (const i of dependencyOrder(inputs).order) {
    ranks[i] = Math.max(0, ...inputs[i].map((input) => ranks[input] + 1));
  }
  const last = Math.max(0, ...ranks);
  const feeding = new Set(wires.map(({ source }) => source));
  return new Map(
    ids.map((id, i) => [id, nodes.get(id)!.role === 'effect' && !feeding.has(id) ? last : ranks[i]]),
  );
}

function labelOf(
  file: ParsedFile,
  { role, path, gate }: LogicNode,
): Pick<DiagramNode, 'label' | 'note' | 'width' | 'height'> {
  if (role === 'nested') {
    if (gate!.kind === 'OTHER') return nodeLabelled(sourceOf(file, gate!.whole));
    return { label: gate!.kind, width: gate!.kind.length > 4 ? 84 : 60, height: 36 };
  }
  const named = nodeLabelled(path[0]);
  if (!gate) return named;
  if (gate.kind !== 'PLAIN') return { ...named, note: gate.kind === 'OTHER' ? 'formula' : gate.kind };
  // Once it has an input, the edge says so.
  const { core, isNegated } = withoutNegations(gate.whole);
  return { ...named, note: isNegated && core.kind === 'boolean' ? 'NOT' : undefined };
}

function hubOf({ id, path, kind }: CauseRule): DiagramNode {
  const selection = { kind: 'logic', id } as const;
  return { id, path, label: kind, shape: 'constraint', ...RULE_SIZE, isWired: kind !== 'C', selection };
}

function edge(id: string, source: string, target: string, lines: string[]): DiagramEdge {
  return { id, source, target, ...edgeLabelled(lines), selection: { kind: 'logic', id } };
}

function dashed(id: string, source: string, target: string, letter: string): DiagramEdge {
  return { ...edge(id, source, target, [letter]), stroke: 'dashed' };
}
