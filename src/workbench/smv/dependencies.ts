import { SELECTOR } from '../../formats/smv/compile.ts';
import type { Signal } from '../../formats/smv/signals.ts';
import { childrenOf, conjunctsIn, type Expr, nodesOf, primedIn } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import {
  type Diagram,
  type DiagramEdge,
  type DiagramNode,
  edgeLabelled,
  nodeLabelled,
} from '../diagram/diagram.ts';
import { variableNodeId } from '../diagram/overview-diagram.ts';

/** With more variables than this, an instance or an array is drawn as one node. */
const MOST_UNFOLDED = 24;
/** A picture with more would show nothing. */
const MOST = { nodes: 120, edges: 300 };

/** Pairs of variable ids: what an assignment or a constraint reads, and what it settles. */
function* influencesIn({ rules, constraints }: Model): Generator<[cause: number, effect: number]> {
  const idsIn = (expr: Expr): number[] =>
    nodesOf([expr]).flatMap((node) => (node.kind === 'variable' ? node.id : []));
  for (const expr of [...rules[0].effects, ...constraints].flatMap((clause) => conjunctsIn(clause.expr))) {
    const [left] = childrenOf(expr);
    const read = new Set(idsIn(expr));
    const effects =
      expr.kind === 'compare' && expr.op === '==' && left.kind === 'variable' ? [left.id] : primedIn(expr);
    for (const effect of new Set(effects)) for (const cause of read) yield [cause, effect];
  }
}

/** The instances and arrays that can be looked into, each with the dot or bracket that its members' names go on with. */
export function scopesOf(signals: readonly Signal[]): string[] {
  if (signals.length <= MOST_UNFOLDED) return [];
  const prefixes = signals.flatMap(({ name }) =>
    [...name.matchAll(/[.[]/g)].map(({ index }) => name.slice(0, index + 1)),
  );
  return [...new Set(prefixes)];
}

/** The node that stands for a variable: itself, or the instance or array around it that is folded. */
function holderOf(name: string, scope: string, isUnfolded: (prefix: string) => boolean): string {
  for (const { index } of name.matchAll(/[.[]/g)) {
    const prefix = name.slice(0, index + 1);
    if (!scope.startsWith(prefix) && !isUnfolded(prefix)) return name.slice(0, index);
  }
  return name;
}

/** What depends on what, within a scope and across its border. `hidden` counts the nodes that did not fit. */
export function dependencyDiagram(
  model: Model,
  all: readonly Signal[],
  scope: string,
): { diagram: Diagram; hidden: number } {
  const signals = all.filter(({ name }) => name !== SELECTOR);
  const isSmall = signals.filter(({ name }) => name.startsWith(scope)).length <= MOST_UNFOLDED;
  const nodes = new Map<string, DiagramNode>();
  const holders = new Map<number, string>();
  for (const { name, ids } of signals) {
    const holder = holderOf(name, scope, (prefix) => isSmall && prefix.startsWith(scope));
    const id = variableNodeId(holder);
    const { role } = model.variables[ids[0]];
    const label = holder.startsWith(scope) && scope.endsWith('.') ? holder.slice(scope.length) : holder;
    const shape = holder !== name || role === 'bookkeeping' ? 'machine' : role;
    nodes.set(id, {
      id,
      ...nodeLabelled(label),
      shape,
      path: [holder],
      selection: { kind: 'signal', name: holder },
    });
    for (const each of ids) holders.set(each, id);
  }

  const isInside = (id: string): boolean => nodes.get(id)!.path[0].startsWith(scope);
  const edges = new Map<string, DiagramEdge>();
  for (const [cause, effect] of influencesIn(model)) {
    const [source, target] = [holders.get(cause), holders.get(effect)];
    if (!source || !target || source === target || !(isInside(source) || isInside(target))) continue;
    edges.set(`${source} ${target}`, { id: `${source} ${target}`, source, target, ...edgeLabelled([]) });
  }
  const linked = new Set([...edges.values()].flatMap(({ source, target }) => [source, target]));
  return fitted(
    [...nodes.values()].filter(({ id }) => isInside(id) || linked.has(id)),
    [...edges.values()],
  );
}

function fitted(nodes: DiagramNode[], edges: DiagramEdge[]): { diagram: Diagram; hidden: number } {
  for (let count = Math.min(nodes.length, MOST.nodes); ; count = Math.floor(0.8 * count)) {
    const kept = new Set(nodes.slice(0, count).map(({ id }) => id));
    const among = edges.filter(({ source, target }) => kept.has(source) && kept.has(target));
    if (among.length <= MOST.edges) {
      return { diagram: { nodes: nodes.slice(0, count), edges: among }, hidden: nodes.length - count };
    }
  }
}

export function neighboursOf(
  model: Model,
  signals: readonly Signal[],
  { ids }: Signal,
): { causes: string[]; effects: string[] } {
  const influences = [...influencesIn(model)];
  const namesOf = (found: number[]): string[] => {
    const others = new Set(found.filter((id) => !ids.includes(id)));
    return signals.flatMap((signal) => (signal.ids.some((id) => others.has(id)) ? signal.name : []));
  };
  return {
    causes: namesOf(influences.flatMap(([cause, effect]) => (ids.includes(effect) ? cause : []))),
    effects: namesOf(influences.flatMap(([cause, effect]) => (ids.includes(cause) ? effect : []))),
  };
}
