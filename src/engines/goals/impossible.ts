import type { Encoding } from '../../encoding/encoding.ts';
import { unroll } from '../../encoding/solvers.ts';
import { sourceOf, timelineOf } from '../../encoding/timeline.ts';
import type { Explanation } from '../../model/diagnostic.ts';
import { variablesIn } from '../../model/expr.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Clause } from '../../model/model.ts';
import { causeOf, idsWithRole } from '../../model/queries.ts';
import { countOf, quotedTexts } from '../../model/wording.ts';
import { type Poll, unlessLimited } from '../../solvers/limit.ts';
import { type Predicate, TRUE } from '../../solvers/logic.ts';
import type { Unreachable } from '../answer.ts';
import type { Arena } from './arena.ts';
import { writes } from './doubt.ts';
import type { GoalTask } from './task.ts';

// Why a goal is unreachable, once an engine has proved that it is.

const MAX_CONFLICTS = 20_000;
const EFFORT_TO_EXPLAIN = 1_000_000;
const MOST_WRITERS = 6;

/** The fewest of the clauses that no state satisfies, not even one that breaks the other constraints. */
function conflictIn(
  encoding: Encoding,
  poll: Poll,
  clauses: Clause[],
  action: number | null = null,
): Clause[] | undefined {
  const solver = unroll(encoding, poll, MAX_CONFLICTS);
  const { current, parameters } = encoding.layout;
  const inBounds = solver.at(
    0,
    encoding.withinBounds([...current, ...(action === null ? [] : parameters[action])]),
  );
  return unlessLimited(() =>
    solver.conflictAmong([inBounds], clauses, ({ expr }) => solver.at(0, encoding.holds(expr, action))),
  );
}

function cannotHold(clauses: readonly Clause[]): string {
  return `${quotedTexts(clauses)} ${clauses.length === 1 ? 'can never hold' : 'cannot hold together'}`;
}

export function explainNoStart(encoding: Encoding, poll: Poll): Unreachable {
  const { initial, constraints } = encoding.model;
  const found = conflictIn(encoding, poll, [...initial, ...constraints]) ?? [];
  // A law of quantities is two clauses with one text.
  const conflict = [...new Map(found.map((clause) => [clause.text, clause])).values()];
  const detail = conflict.length > 0 ? `: ${cannotHold(conflict)}` : '';
  const reason = { text: `The model has no first state${detail}.`, causes: conflict.map(causeOf) };
  return { status: 'unreachable', reason, vacuous: true };
}

/** A reason that needs no look at the steps, if there is one. */
export function explainContradiction(
  encoding: Encoding,
  poll: Poll,
  task: GoalTask,
): Explanation | undefined {
  const { initial, constraints } = encoding.model;
  const { assuming, via } = task.goal;
  const { clauses, action } = conditionsOf(task);
  const atStart =
    assuming.length > 0 && conflictIn(encoding, poll, [...assuming, ...initial, ...constraints]);
  if (atStart) {
    return {
      text: `The assumption fails in the first state: ${cannotHold(atStart)}.`,
      causes: atStart.map(causeOf),
    };
  }
  for (const wanted of [clauses, ...via.map((point) => [point])]) {
    const conflict = conflictIn(encoding, poll, [...wanted, ...assuming, ...constraints], action);
    if (!conflict) continue;
    const broken = conflict.filter((clause) => constraints.includes(clause));
    const because = broken.length > 0 ? `, because of ${quotedTexts(broken)}` : '';
    const text = `${cannotHold(conflict.filter((clause) => !broken.includes(clause)))}${because}.`;
    return { text, causes: conflict.map(causeOf) };
  }
  return undefined;
}

export function explainUnreachable(arena: Arena, task: GoalTask): Explanation {
  const { sets, encoding } = arena.space;
  const reachable = (): Predicate => arena.layers(arena.where(task.goal.assuming)).complete();
  return (
    explainContradiction(encoding, arena.monitor.poll, task) ??
    sets.attempt(EFFORT_TO_EXPLAIN, () => explainNeverMet(arena, reachable(), task)) ??
    explainNoWay(task)
  );
}

/** Narrows the blame to the conditions that no reachable state meets. `reached` is all of them, and is kept. */
function explainNeverMet(arena: Arena, reached: Predicate, task: GoalTask): Explanation {
  const { space } = arena;
  const { logic, sets, encoding } = space;
  const { clauses, action } = conditionsOf(task);
  const setOf = new Map(
    [...clauses, ...task.goal.via].map((clause) => [clause, space.where([clause], action)]),
  );
  const argumentsFit =
    action === null ? TRUE : sets.of(encoding.withinBounds(encoding.layout.parameters[action]));
  const isMet = (wanted: Clause[]): boolean =>
    logic.intersects(
      reached,
      wanted.reduce((all, clause) => logic.and(all, setOf.get(clause)!), argumentsFit),
    );

  let blamed = [clauses, ...task.goal.via.map((point) => [point])].find((wanted) => !isMet(wanted));
  if (!blamed) return explainNoWay(task);
  for (const clause of blamed) {
    const others: Clause[] = blamed.filter((other) => other !== clause);
    if (others.length > 0 && !isMet(others)) blamed = others;
  }
  const bookkeeping = idsWithRole(task.model, 'bookkeeping').map((id) => encoding.layout.current[id]);
  const visible = encoding.layout.current.filter((field) => !bookkeeping.includes(field));
  const count = sets.count(logic.exists(reached, sets.variablesOf(bookkeeping)), visible);
  const never = blamed.length === 1 ? 'never holds' : 'never hold together';
  const states =
    timelineOf(task.model) || count === undefined ? 'any state' : `the ${countOf(count, 'state')}`;
  const text = `${quotedTexts(blamed)} ${never} in ${states} that can be reached${whileAssuming(task)}.`;
  return { text, causes: withWriters(task, blamed) };
}

export function explainNoWay(task: GoalTask): Explanation {
  const { clauses } = conditionsOf(task);
  const { via } = task.goal;
  const through = via.length > 0 ? ` by way of ${quotedTexts(via, 'and then')}` : '';
  const text = `No run leads to ${quotedTexts(clauses)}${through}${whileAssuming(task)}.`;
  return { text, causes: withWriters(task, [...clauses, ...via]) };
}

function conditionsOf({ goal, rule }: GoalTask): { clauses: Clause[]; action: number | null } {
  return rule ? { clauses: rule.guards, action: rule.action } : { clauses: goal.target, action: null };
}

function whileAssuming({ goal: { assuming } }: GoalTask): string {
  return assuming.length > 0 ? `, assuming ${quotedTexts(assuming)}` : '';
}

function withWriters({ model, goal }: GoalTask, blamed: Clause[]): Explanation['causes'] {
  const ids = [...variablesIn(blamed.map(({ expr }) => expr))].filter(
    (id) => model.variables[id].role !== 'bookkeeping',
  );
  const writing = sourceOf(model).rules.filter((rule) => ids.some((id) => writes(rule, id)));
  const writers = groupBy(writing, ({ name }) => name).slice(0, MOST_WRITERS);
  return [
    ...[...blamed, ...goal.assuming].map(causeOf),
    ...writers.map(([{ name, span }]) => ({ text: name, span })),
  ];
}
