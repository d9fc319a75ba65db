import { clocksOf } from '../model/deadlines.ts';
import { childrenOf, type Expr, nodesOf } from '../model/expr.ts';
import type { Clause, Model } from '../model/model.ts';
import { ruleGroups } from '../model/queries.ts';
import { type Bounds, boundsOf } from '../model/types.ts';
import { bitsNeeded, type Field } from './field.ts';
import { hasLongWaits, timelineOf } from './timeline.ts';

/** Which circuit input holds which bit. The numbering is also the first variable order of the BDDs. */
export interface Layout {
  current: Field[];
  /** The value after a step. Only stored variables have one; for the others this is `current` again. */
  next: Field[];
  /** For each action. */
  parameters: Field[][];
  /** For each machine: which of its rules for the call it takes. */
  selectors: Field[];
  /** Which action is called. */
  action: Field;
  /** The sizes of the runs of inputs that must stay together. */
  blocks: number[];
}

interface Item {
  field: Field;
  next?: Field;
  width: number;
  /** Items that meet in arithmetic, this one included. */
  cluster: Item[];
}

interface Items {
  variables: Item[];
  parameters: Item[][];
  selectors: Item[];
}

/** Expressions, and the action whose arguments they may read. */
interface Usage {
  exprs: Expr[];
  action: number | null;
}

/** The items in some expressions, by the way that they are used. */
type Mentions = Record<'indices' | 'read' | 'written', Item[]>;

/** A rule over more variables than this, such as a reset, says little about which belong together. */
const LOCAL_RULE = 8;

/** With `isWhole`, every variable that is part of a state has a value after the step, not only the stored ones. */
export function layOut(model: Model, isWhole = false): Layout {
  const mostRules = mostRulesOf(model);
  const items: Items = {
    variables: model.variables.map(({ type, stored, isTransient }) =>
      newItem(boundsOf(type), stored || (isWhole && !isTransient)),
    ),
    parameters: model.actions.map((action) => action.parameters.map(({ type }) => newItem(boundsOf(type)))),
    selectors: mostRules.map((count) => newItem({ min: 0, max: count - 1 })),
  };
  model.variables.forEach(({ beside, role, recalls }, id) => {
    const isCopy = beside !== undefined && (role !== 'bookkeeping' || recalls);
    if (isCopy && items.variables[id].width > NARROW) merge(items.variables[beside], items.variables[id]);
  });
  const action = newItem({ min: 0, max: Math.max(0, model.actions.length - 1) });
  const order = withCompanions(model, items, sequence(model, items));
  const clocks = joinClocks(model, items);
  const blocks = allocate(
    [...order.filter((item) => !clocks.includes(item)), ...clocks, action],
    clocks[0]?.cluster,
  );
  return {
    current: items.variables.map((item) => item.field),
    next: items.variables.map((item) => item.next ?? item.field),
    parameters: items.parameters.map((list) => list.map((item) => item.field)),
    selectors: items.selectors.map((item) => item.field),
    action: action.field,
    blocks,
  };
}

/** One wait is added to every clock that runs, so they go bit beside bit, and after all that decides which of them do. */
function joinClocks(model: Model, items: Items): Item[] {
  if (!hasLongWaits(model)) return [];
  const wait = model.timeline.happenings.wait!;
  const clocks = [...items.parameters[wait], ...clocksOf(model).map(([{ clock }]) => items.variables[clock])];
  for (const clock of clocks) merge(clocks[0], clock);
  return clocks;
}

/** For each machine, the most rules that it has for one call. */
export function mostRulesOf(model: Model): number[] {
  const mostRules = model.machines.map(() => 1);
  for (const group of ruleGroups(model).flat()) {
    const machine = group[0].transition?.machine;
    if (machine !== undefined) mostRules[machine] = Math.max(mostRules[machine], group.length);
  }
  return mostRules;
}

function newItem({ min, max }: Bounds, stored = false): Item {
  const item: Item = { field: { min, max, inputs: [] }, width: bitsNeeded({ min, max }), cluster: [] };
  if (stored) item.next = { min, max, inputs: [] };
  item.cluster.push(item);
  return item;
}

function itemAt(items: Items, node: Expr, action: number | null): Item | undefined {
  if (node.kind === 'variable') return items.variables[node.id];
  return node.kind === 'argument' ? items.parameters[action!][node.index] : undefined;
}

/** It also joins the clusters that meet in them. */
function mentionsIn(items: Items, { exprs, action }: Usage): Mentions {
  const nodes = nodesOf(exprs);
  joinClusters(nodes, (node) => itemAt(items, node, action));
  const itemsAt = (some: Expr[]): Item[] => [
    ...new Set(some.flatMap((node) => itemAt(items, node, action) ?? [])),
  ];
  return {
    indices: itemsAt(nodesOf(nodes.filter((node) => node.kind === 'select').map(({ index }) => index))),
    read: itemsAt(
      nodes.filter((node) => node.kind === 'argument' || (node.kind === 'variable' && !node.next)),
    ),
    written: itemsAt(nodes.filter((node) => node.kind === 'variable' && node.next)),
  };
}

function inOrderOfUse(mentions: readonly Mentions[]): Item[] {
  const uses = ['indices', 'read', 'written'] as const;
  return [...new Set(uses.flatMap((use) => mentions.flatMap((each) => each[use])))];
}

/** Puts what decides before what it decides about, and what is used together side by side. */
function sequence(model: Model, items: Items): Item[] {
  const selectorOf = new Map(
    model.machines.map(({ variable }, i) => [items.variables[variable], items.selectors[i]]),
  );
  const order: Item[] = [];
  const placed = new Set<Item>();

  const itemsIn = (usage: Usage): Item[] => inOrderOfUse([mentionsIn(items, usage)]);
  const ofGuards = new Map<number | null, Map<Clause, Mentions>>();

  /** In a product, all the rules of a call have one guard that is as large as the model. */
  function mentionsInGuard(guard: Clause, action: number | null): Mentions {
    if (!ofGuards.has(action)) ofGuards.set(action, new Map());
    const known = ofGuards.get(action)!;
    if (!known.has(guard)) known.set(guard, mentionsIn(items, { exprs: [guard.expr], action }));
    return known.get(guard)!;
  }

  function place(wanted: Item[], position = order.length): void {
    const fresh = wanted.filter((item) => !placed.has(item));
    const withSelectors = fresh.flatMap((item) =>
      selectorOf.has(item) ? [item, selectorOf.get(item)!] : [item],
    );
    for (const item of withSelectors) placed.add(item);
    order.splice(position, 0, ...withSelectors);
  }

  function placeBesideKnown(wanted: Item[]): void {
    if (wanted.every((item) => placed.has(item))) return;
    const known = new Set(wanted.filter((item) => placed.has(item)));
    place(wanted, known.size > 0 ? order.findLastIndex((item) => known.has(item)) + 1 : order.length);
  }

  place(items.parameters[timelineOf(model)?.happenings.wait ?? -1] ?? []);
  const ofRules = model.rules.map(({ guards, effects, action }) =>
    inOrderOfUse([
      ...guards.map((guard) => mentionsInGuard(guard, action)),
      mentionsIn(items, { exprs: effects.map(({ expr }) => expr), action }),
    ]),
  );
  model.rules.forEach(({ transition }, i) => {
    if (transition) place([items.variables[model.machines[transition.machine].variable]]);
    if (ofRules[i].length <= LOCAL_RULE) place(ofRules[i]);
  });
  for (const { expr } of model.constraints) placeBesideKnown(itemsIn({ exprs: [expr], action: null }));
  for (const wanted of ofRules) place(wanted);
  model.actions.forEach(({ records }, action) => {
    for (const { variable, value } of records) {
      const target = items.variables[variable];
      if (value.kind === 'argument') merge(target, items.parameters[action][value.index]);
      placeBesideKnown([...itemsIn({ exprs: [value], action }), target]);
    }
  });
  const purposes = model.goals.flatMap((goal) => [...goal.target, ...goal.assuming, ...goal.via]);
  for (const { expr } of [...model.initial, ...purposes]) {
    placeBesideKnown(itemsIn({ exprs: [expr], action: null }));
  }
  place([...items.variables, ...items.parameters.flat()]);
  return order;
}

/** Moves each slot that is about a variable to just after it. */
function withCompanions(model: Model, items: Items, order: readonly Item[]): Item[] {
  const slots = [...model.variables, ...model.actions.flatMap((action) => action.parameters)];
  const companions = new Map(order.map((item): [Item, Item[]] => [item, []]));
  const moved = new Set<Item>();
  [...items.variables, ...items.parameters.flat()].forEach((item, i) => {
    const { beside } = slots[i];
    if (beside === undefined) return;
    companions.get(items.variables[beside])!.push(item);
    moved.add(item);
  });
  const group = (item: Item): Item[] => [item, ...companions.get(item)!.flatMap(group)];
  return order.filter((item) => !moved.has(item)).flatMap(group);
}

const NARROW = 3;

/** Joins the wide items that flow into one comparison. Conditions and indices on the way do not. */
function joinClusters(nodes: readonly Expr[], itemOf: (node: Expr) => Item | undefined): void {
  for (const root of nodes.filter((node) => node.kind === 'compare')) {
    const operands = new Set(childrenOf(root));
    for (const node of operands) {
      const children = childrenOf(node);
      if (node.kind === 'choice' || node.kind === 'select') {
        children.slice(1).forEach((child) => operands.add(child));
      }
      if (node.kind === 'arithmetic' || node.kind === 'shared' || node.kind === 'bits') {
        children.forEach((child) => operands.add(child));
      }
    }
    const wide = [...operands]
      .map(itemOf)
      .filter((item): item is Item => item !== undefined && item.width > NARROW);
    for (const item of wide) merge(wide[0], item);
  }
}

function merge(a: Item, b: Item): void {
  if (a.cluster === b.cluster) return;
  for (const item of b.cluster) {
    a.cluster.push(item);
    item.cluster = a.cluster;
  }
}

/** Side by side, a sum costs 2^width nodes. Interleaved, independent values cost 2^count. */
function shouldInterleave(cluster: readonly Item[]): boolean {
  const widest = cluster.reduce((width, item) => Math.max(width, item.width), 0);
  const storedCount = cluster.filter((item) => item.next).length;
  return widest >= Math.min(storedCount + 2, 11);
}

function allocate(order: readonly Item[], interleaved?: readonly Item[]): number[] {
  const blocks: number[] = [];
  const positions = new Map(order.map((item, i) => [item, i]));
  const done = new Set<Item>();
  let input = 0;
  for (const item of order) {
    if (done.has(item)) continue;
    const together = item.cluster === interleaved || shouldInterleave(item.cluster) ? item.cluster : [item];
    const members = together.toSorted((a, b) => positions.get(a)! - positions.get(b)!);
    const widest = members.reduce((width, member) => Math.max(width, member.width), 0);
    for (let bit = widest - 1; bit >= 0; bit--) {
      for (const { field, next } of members.filter((member) => member.width > bit)) {
        field.inputs.push(input++);
        next?.inputs.push(input++);
        blocks.push(next ? 2 : 1);
      }
    }
    for (const member of members) done.add(member);
  }
  return blocks;
}
