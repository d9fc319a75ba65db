import { dependencyOrder } from './dependency-order.ts';
import type { Cause, Explanation } from './diagnostic.ts';
import { holds } from './evaluate.ts';
import { conjunctsIn, type Expr, nodesOf, variablesIn } from './expr.ts';
import type { Clause, Model, State } from './model.ts';
import { idsWithRole, isDerived } from './queries.ts';
import { listOf, quoted } from './wording.ts';

export interface Gate {
  variable: number;
  value: Expr;
}

/** A model without memory in which yes-or-no inputs settle everything else. */
export interface CauseGraph {
  model: Model;
  causes: number[];
  effects: number[];
  /** Each after those that it reads. */
  gates: Gate[];
  /** The conditions that rule out combinations of causes. */
  restrictions: Clause[];
}

/**
 * Gives each node the first equation that can define it. One such as `x == y` can define either side, so it
 * chooses after the others.
 */
export function chooseGates<Node, Option extends { node: Node }>(
  equations: readonly (readonly Option[])[],
): Map<Node, Option> {
  const chosen = new Map<Node, Option>();
  for (const options of equations.toSorted((a, b) => a.length - b.length)) {
    const option = options.find(({ node }) => !chosen.has(node));
    if (option) chosen.set(option.node, option);
  }
  return chosen;
}

/** The graph, or why the model is none. */
export function causeGraphOf(model: Model): CauseGraph | Explanation {
  if (!readings.has(model)) readings.set(model, readCauseGraph(model));
  return readings.get(model)!;
}

const readings = new WeakMap<Model, CauseGraph | Explanation>();

function readCauseGraph(model: Model): CauseGraph | Explanation {
  const misfit = whyNotBoolean(model);
  if (misfit) return misfit;
  const { variables } = model;
  const about = (id: number, text: string): Explanation =>
    refusal(text, { text: variables[id].name, span: variables[id].span });

  const parts = model.constraints.flatMap((clause) =>
    conjunctsIn(clause.expr).map((expr) => ({ ...clause, expr })),
  );
  const chosen = chooseGates(parts.map((part) => gatesThatCouldBe(model, part)));
  const open = variables.findIndex((variable, id) => isDerived(variable) && !chosen.has(id));
  if (open >= 0) {
    const name = variables[open].name;
    return about(open, `${quoted(name)} has no gate, which is a constraint of the form ${name} == (…)`);
  }
  const { order, loop } = dependencyOrder(
    variables.map((_, id) => (chosen.has(id) ? [...variablesIn([chosen.get(id)!.value])] : [])),
  );
  if (loop) {
    const names = listOf(loop.map((id) => quoted(variables[id].name)));
    return about(loop[0], `its gates form a loop through ${names}`);
  }
  const [causes, effects] = [idsWithRole(model, 'input'), idsWithRole(model, 'output')];
  if (causes.length === 0) return refusal('it has no cause, which is an input of the type bool');
  if (effects.length === 0) return refusal('it has no effect, which is an output of the type bool');

  // Where a gate has no value its constraint does not hold, so such a gate restricts the causes too.
  const total = new Set([...chosen.values()].flatMap(({ part, value }) => (isTotal(value) ? part : [])));
  return {
    model,
    causes,
    effects,
    gates: order.flatMap((id) => (chosen.has(id) ? { variable: id, value: chosen.get(id)!.value } : [])),
    restrictions: [...parts.filter((part) => !total.has(part)), ...model.initial],
  };
}

export function isGraph(reading: CauseGraph | Explanation): reading is CauseGraph {
  return 'gates' in reading;
}

/** Why no gates could make a cause-effect graph of the model. */
export function whyNotBoolean(model: Model): Explanation | undefined {
  if (model.allowsDeadlock) return refusal('it is an SMV file');
  const call = model.actions.find(({ kind }) => kind !== 'tick') ?? model.machines.at(0);
  if (call) return refusal(`it takes steps, by ${quoted(call.name)}`, { text: call.name, span: call.span });
  for (const { name, span, type, role, stored } of model.variables) {
    const flaw =
      (type.kind !== 'bool' && 'is not of the type bool') ||
      (role === 'uncontrolled' && 'cannot be set by a test') ||
      (stored && 'keeps its value from step to step');
    if (flaw) return refusal(`${quoted(name)} ${flaw}`, { text: name, span });
  }
  return undefined;
}

/** The value of every variable, from one for each cause. The restrictions may not hold in it. */
export function settle({ model, causes, gates }: CauseGraph, values: ArrayLike<number>): State {
  const state = model.variables.map(() => 0);
  causes.forEach((id, i) => (state[id] = values[i]));
  const valuation = { state, known: new Map(), isEnabled: () => true };
  for (const { variable, value } of gates) state[variable] = Number(holds(value, valuation));
  return state;
}

export function restrictionsBrokenBy({ restrictions }: CauseGraph, state: State): Clause[] {
  const valuation = { state, known: new Map(), isEnabled: () => true };
  return restrictions.filter(({ expr }) => !holds(expr, valuation));
}

function refusal(text: string, ...causes: Cause[]): Explanation {
  return { text: `This model is no Boolean cause-effect graph: ${text}.`, causes };
}

function gatesThatCouldBe(model: Model, part: Clause): { node: number; value: Expr; part: Clause }[] {
  const { expr } = part;
  if (expr.kind !== 'compare' || expr.op !== '==') return [];
  return [
    [expr.left, expr.right],
    [expr.right, expr.left],
  ].flatMap(([side, value]) =>
    side.kind === 'variable' && isDerived(model.variables[side.id]) ? { node: side.id, value, part } : [],
  );
}

function isTotal(expr: Expr): boolean {
  return !nodesOf([expr]).some(
    (node) => node.kind === 'select' || (node.kind === 'arithmetic' && (node.op === '/' || node.op === '%')),
  );
}
