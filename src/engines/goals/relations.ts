import {
  type Condition,
  conditionOf,
  connected,
  type Knowledge,
  literal,
  operator,
  readsIn,
} from '../../model/condition.ts';
import { conjunctsIn, equality, type Expr, variable } from '../../model/expr.ts';
import type { Call, Clause, Rule } from '../../model/model.ts';
import { countCodes } from '../../model/types.ts';
import { type Predicate, TRUE } from '../../solvers/logic.ts';
import type { Reading } from '../answer.ts';
import type { Arena } from './arena.ts';

// What a test can say about several values at once, which lists of values for each variable cannot.

/** The clauses that do not follow from what is known and that a test can read, with what is known once they hold. */
export function unsettled(
  arena: Arena,
  clauses: readonly Clause[],
  known: Predicate,
  mayRead: (name: string) => boolean,
): { condition?: Condition; narrowed: Predicate } {
  const { logic, encoding } = arena.space;
  const conditions: Condition[] = [];
  let narrowed = known;
  for (const clause of clauses) {
    const holding = arena.whereClause(clause);
    const condition = logic.implies(narrowed, holding)
      ? undefined
      : conditionOf(encoding.model, clause.expr, knowledgeOf(arena, known));
    if (!condition || !readsIn(condition).every(({ name }) => mayRead(name))) continue;
    conditions.push(condition);
    narrowed = logic.and(narrowed, holding);
  }
  return { condition: conditions.length > 0 ? connected('&&', conditions) : undefined, narrowed };
}

/** What the constraints and the call's effects say beyond the readings. Whatever cannot be read is left out. */
export function relationsToCheck(
  arena: Arena,
  readings: readonly Reading[],
  now: Predicate,
  before: Predicate,
  call?: Call,
): Condition | undefined {
  const { model, groups } = arena.space.encoding;
  const open = readings.filter(({ allowed }) => countCodes(allowed) > 1);
  if (!open.some((reading) => model.variables[reading.variable].role === 'output')) return undefined;
  const inState = knowledgeOf(arena, now);
  const facts = model.constraints
    .flatMap(({ expr }) => conjunctsIn(expr))
    .flatMap((expr) => conditionOf(model, expr, inState) ?? []);

  if (call) {
    const earlier = knowledgeOf(arena, before);
    const inStep: Knowledge = {
      codeOf: (node) => (node.next ? inState : earlier).codeOf(node),
      args: call.args,
      isAboutStep: true,
    };
    const readable = (exprs: Expr[]): Condition[] =>
      exprs.flatMap(conjunctsIn).flatMap((expr) => conditionOf(model, expr, inStep) ?? []);
    const { written } = arena.space.encoding.call(call.action);
    const kept = open
      .map((reading) => reading.variable)
      .filter((id) => model.variables[id].stored && !written.includes(id));
    facts.push(...readable(kept.map((id) => equality(variable(id, true), variable(id)))));
    const mayAllIdle = groups[call.action].length > 1 || model.actions[call.action].kind === 'tick';
    for (const group of groups[call.action]) facts.push(...someRuleIsTaken(group, mayAllIdle, readable));
  }

  const inexact = new Set(
    open
      .filter(({ allowed }) => !Array.isArray(allowed))
      .map((reading) => model.variables[reading.variable].name),
  );
  const telling = facts.filter((fact) => {
    const reads = readsIn(fact);
    return reads.length > 1 || (reads.length === 1 && inexact.has(reads[0].name) && !isBound(fact));
  });
  return telling.length > 0 ? connected('&&', telling) : undefined;
}

function someRuleIsTaken(
  group: readonly Rule[],
  mayIdle: boolean,
  readable: (exprs: Expr[]) => Condition[],
): Condition[] {
  const exprsOf = (clauses: readonly Clause[]): Expr[] => clauses.map(({ expr }) => expr);
  const rules = group
    .map((rule) => ({ rule, guards: readable(exprsOf(rule.guards)) }))
    .filter(({ guards }) => !guards.some((guard) => guard.kind === 'value' && !guard.value));
  const surelyEnabled = rules.filter(
    ({ rule, guards }) => guards.length === exprsOf(rule.guards).flatMap(conjunctsIn).length,
  );
  const isIdle = ({ guards }: (typeof rules)[number]): Condition => {
    const enabled = connected('&&', guards);
    return enabled.kind === 'value' ? literal(false) : operator('!', enabled);
  };
  const idle = mayIdle ? connected('&&', surelyEnabled.map(isIdle)) : literal(false);
  if (rules.length === 1 && idle.kind === 'value' && !idle.value) {
    return readable(exprsOf(rules[0].rule.effects));
  }
  const taken = rules.map(({ rule, guards }) =>
    connected('&&', [...guards, ...readable(exprsOf(rule.effects))]),
  );
  return [connected('||', [...taken, idle])];
}

/** A range of allowed values already says this. */
function isBound(condition: Condition): boolean {
  return (
    condition.kind === 'operator' &&
    /^[<>]=?$/.test(condition.op) &&
    condition.operands.every(({ kind }) => kind !== 'operator')
  );
}

function knowledgeOf({ space: { sets, encoding } }: Arena, states: Predicate): Knowledge {
  let codes: (number | undefined)[] | undefined;
  return {
    codeOf: ({ id }) =>
      (codes ??= states === TRUE ? [] : sets.onlyValuesIn(states, encoding.layout.current))[id],
  };
}
