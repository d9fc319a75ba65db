import type { Encoding } from '../../encoding/encoding.ts';
import type { CallRelation } from '../../encoding/state-space.ts';
import { unroll } from '../../encoding/solvers.ts';
import { timelineOf } from '../../encoding/timeline.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { type Expr, nodesOf, primedIn, variablesIn } from '../../model/expr.ts';
import type { Call, Clause, Model, Rule, State, Step } from '../../model/model.ts';
import { describeCall, describeValue, LAST_CALL } from '../../model/queries.ts';
import { describeType } from '../../model/types.ts';
import { listOf, quoted, quotedTexts } from '../../model/wording.ts';
import { type Predicate, TRUE } from '../../solvers/logic.ts';
import type { Poll } from '../../solvers/limit.ts';
import type { Arena } from './arena.ts';
import { Course } from './course.ts';
import { shortestRoute } from './route.ts';
import { NO_CLAUSES } from './task.ts';

/** An error in the model: a permitted call with no outcome, and the steps that lead to it. */
export interface Flaw {
  diagnostic: Diagnostic & { blamesConstraint?: boolean };
  /** The one that is called, in a clocked model. */
  action?: number;
  steps: Step[];
}

/** A shortest run to some of the states, which must be held. */
export function runTo(arena: Arena, states: Predicate): Step[] | undefined {
  const route = arena.space.logic.isEmpty(states) ? undefined : shortestRoute(arena, TRUE, states).route;
  const stages = route?.map((move) => ({ ...move, assumed: NO_CLAUSES, required: NO_CLAUSES }));
  return stages && new Course(arena, stages).runEndingIn(states);
}

export function findFlaw(arena: Arena, calls: readonly CallRelation[]): Flaw | undefined {
  const { logic, sets, encoding } = arena.space;
  const { poll } = arena.monitor;
  const selectors = sets.variablesOf(encoding.layout.selectors);
  const stuckStates = sets.hold(
    sets.union(calls.map(({ stuck, args }) => logic.exists(logic.exists(stuck, selectors), args))),
  );
  const steps = runTo(arena, stuckStates);
  if (!steps) return undefined;

  const { state } = steps.at(-1)!;
  const here = sets.having(encoding.layout.current, state);
  const { action, parameters, stuck } = calls.find((call) => logic.intersects(call.stuck, here))!;
  const codes = sets.choose(logic.and(stuck, here), [...parameters, ...encoding.layout.selectors]);
  const call = { action, args: codes.slice(0, parameters.length) };
  const rules = rulesSelected(encoding, action, codes.slice(parameters.length));
  return { steps, action, diagnostic: explainNoOutcome(encoding, poll, state, call, rules) };
}

/** From the code of each machine's selector. */
export function rulesSelected({ groups }: Encoding, action: number, selected: readonly number[]): Rule[] {
  return groups[action].flatMap(
    (group) => group[group.length === 1 ? 0 : selected[group[0].transition!.machine]] ?? [],
  );
}

/** Of the proposed rules, the enabled ones have no outcome together. */
export function explainNoOutcome(
  encoding: Encoding,
  poll: Poll,
  state: State,
  call: Call,
  proposed: Rule[],
): Flaw['diagnostic'] {
  const { model, layout } = encoding;
  const solver = unroll(encoding, poll);
  const facts = [...solver.having(0, layout.current, state), ...solver.calling(0, call)];
  const holdsNow = (clauses: Clause[]): number => solver.at(0, encoding.allHold(clauses, call.action));
  const rules = proposed.filter((rule) => solver.isPossible([...facts, holdsNow(rule.guards)]));
  const written = new Set(
    [...rules.flatMap((rule) => rule.writes), ...model.actions[call.action].records].map(
      (each) => each.variable,
    ),
  );
  const kept = encoding.ids.stored.filter((id) => !written.has(id)).map((id) => layout.current[id]);
  facts.push(solver.agreeing(0, 1, kept), solver.at(1, encoding.withinBounds(layout.current)));

  const effects = rules.flatMap((rule) => rule.effects);
  const litOf = (clause: Clause): number =>
    effects.includes(clause) ? holdsNow([clause]) : solver.at(1, encoding.holds(clause.expr));
  const conflict = solver.conflictAmong(facts, [...effects, ...model.constraints], litOf) ?? effects;
  const ids = [...variablesIn(conflict.map(({ expr }) => expr))];
  const ranges = ids
    .filter((id) => written.has(id) && model.variables[id].type.kind === 'range')
    .map((id) => `${quoted(model.variables[id].name)} within ${describeType(model.variables[id].type)}`);
  const values = ids
    .filter((id) => hasMeaning(model, state, id))
    .map((id) => describeValue(model.variables[id], state[id]));

  const when = values.length > 0 ? ` when ${listOf(values)}` : '';
  const failure = conflict.length === 1 ? 'cannot be done' : 'cannot all be met';
  const detail = `${quotedTexts(conflict)} ${failure}${ranges.length > 0 ? ` with ${listOf(ranges)}` : ''}`;
  const names = namesOfStep(model, call, rules, conflict).map(quoted);
  const [is, has] = names.length === 1 ? ['is', 'has'] : ['are', 'together have'];
  const message = `${listOf(names)} ${is} permitted${when}, but ${has} no outcome: ${detail}.${hintFor(conflict, effects)}`;
  return {
    code: 'no-outcome',
    severity: 'error',
    span: (conflict[0] ?? model.actions[call.action]).span,
    message,
    blamesConstraint: conflict.some((clause) => model.constraints.includes(clause)),
  };
}

/** A result means something only straight after its call. */
function hasMeaning({ variables }: Model, state: State, id: number): boolean {
  const { role, result } = variables[id];
  if (role === 'bookkeeping') return false;
  return !result || state[variables.findIndex(({ name }) => name === LAST_CALL)] === result.action + 1;
}

/** Nobody calls a transition that fires by itself, so those with a part in the conflict are named. */
function namesOfStep(
  model: Model,
  call: Call,
  rules: readonly Rule[],
  conflict: readonly Clause[],
): string[] {
  const isFiring = call.action === timelineOf(model)?.happenings.fire;
  if (!isFiring || rules.length === 0) return [describeCall(model, call)];
  const blamed = rules.filter(({ effects }) => effects.some((effect) => conflict.includes(effect)));
  return (blamed.length > 0 ? blamed : rules).map(({ name }) => name);
}

function hintFor([culprit, ...others]: readonly Clause[], effects: readonly Clause[]): string {
  if (others.length > 0 || !effects.includes(culprit)) return '';
  if (primedIn(culprit.expr).length === 0) {
    return " A value after the step is written with a prime, as in x'.";
  }
  const isPartial = (node: Expr): boolean =>
    node.kind === 'select' || (node.kind === 'arithmetic' && '/%'.includes(node.op));
  return nodesOf([culprit.expr]).some(isPartial)
    ? ' An index outside its array or a division by zero has that effect too.'
    : '';
}
