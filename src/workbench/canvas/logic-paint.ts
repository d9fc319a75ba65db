import type { Analysis } from '../../language/analyse.ts';
import { contains } from '../../language/edits/text.ts';
import { membershipId } from '../../language/logic/graph.ts';
import { logicGraphOf } from '../../language/logic/read-graph.ts';
import { valuesIn } from '../../language/logic/values.ts';
import { writeName } from '../../language/syntax/lexer.ts';
import { causeGraphOf, isGraph, restrictionsBrokenBy, settle } from '../../model/cause-graph.ts';
import type { Clause, Model } from '../../model/model.ts';
import type { Trace } from '../store/playback.ts';
import type { Paint } from './paint.ts';

export interface Flowed {
  paint: Paint;
  /** The constraints that do not allow these causes. */
  broken: Clause[];
}

/** By name. A cause that has no value yet is at its default. */
export function causesInView(
  { variables }: Model,
  byHand?: ReadonlyMap<string, boolean>,
  trace?: Trace,
): Map<string, boolean> {
  const given =
    byHand ??
    new Map(trace?.model.variables.map(({ name }, id) => [name, trace.steps[trace.step].state[id] === 1]));
  const causes = variables.filter(({ role }) => role === 'input');
  return new Map(causes.map(({ name, default: usual }) => [name, given.get(name) ?? usual === 1]));
}

/** What the causes make of every node and edge. An edge is lit if it brings `true` to its gate. */
export function flowFrom({ entry }: Analysis, model: Model, causes: ReadonlyMap<string, boolean>): Flowed {
  const drawn = logicGraphOf(entry);
  const known = new Map([...causes].map(([name, value]) => [writeName(name), value]));
  const graph = causeGraphOf(model);
  let broken: Clause[] = [];
  if (isGraph(graph)) {
    const state = settle(graph, [...causes.values()].map(Number));
    model.variables.forEach(({ name }, id) => known.set(writeName(name), state[id] === 1));
    broken = restrictionsBrokenBy(graph, state);
  }

  const values = valuesIn(drawn, known);
  const lit = [
    ...drawn.wires.filter(({ source, isNegated }) => values.get(source) === !isNegated),
    ...drawn.masks.filter(({ source }) => values.get(source)),
  ];
  const isBroken = ({ start }: Clause['span']): boolean =>
    broken.some(({ span }) => span.file === entry.path && contains(span, start));
  const faulty = drawn.rules
    .filter(({ expression }) => isBroken(expression.span))
    .flatMap((rule) => [rule.id, ...rule.members.map((member) => membershipId(rule, member))]);
  const paint: Paint = {
    nodes: new Set([...values.keys()].filter((id) => values.get(id))),
    edges: new Set(lit.map(({ id }) => id)),
    values: new Map(
      [...values].flatMap(([id, value]) => (value === undefined ? [] : [[id, value ? 'T' : 'F']])),
    ),
    faulty: new Set(faulty),
  };
  return { paint, broken: [...new Map(broken.map((clause) => [clause.span, clause])).values()] };
}
