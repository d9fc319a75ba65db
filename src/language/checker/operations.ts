import { isError, warning } from '../../model/diagnostic.ts';
import {
  allOf,
  ALWAYS,
  compared,
  constant,
  type Expr,
  implication,
  negation,
  plus,
  primedIn,
  share,
} from '../../model/expr.ts';
import type { Clause, Rule } from '../../model/model.ts';
import { conjunction } from '../../model/queries.ts';
import { describeType, sizeOf } from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import type { Assignment, DeclarationOf } from '../syntax/tree.ts';
import { type Change, setting, together } from './bookkeeping.ts';
import { checkAssignments, checkEffects, onlyIf } from './changes.ts';
import { Context } from './context.ts';
import type { Env } from './env.ts';
import { checkClause, checkClauses } from './expressions.ts';
import { argumentsAreIssued, counterOf } from './handles.ts';
import type { EntityOf } from './scope.ts';
import { idOf, withParameters } from './signatures.ts';
import { leavesOf, type Scalar } from './typed.ts';

export function checkOperation(
  env: Env,
  syntax: DeclarationOf<'operation'>,
  action: EntityOf<'action'>,
): Rule {
  const { context } = env;
  const [before, after] = [withParameters(env, action), withParameters(env, action, true)];
  const guards = argumentsAreIssued(context, action.index);
  const refusals: Clause[] = [];
  const changes: Change[] = [];
  // A pre-condition is tried only where those with an `else` before it have held.
  const passed: Expr[] = [];
  const onceThrough = (clause: Clause): Clause =>
    passed.length === 0 ? clause : { ...clause, expr: implication(allOf([...passed]), clause.expr) };

  for (const { condition, otherwise } of syntax.requires) {
    if (!otherwise) {
      guards.push(...checkClauses(before, condition).map(onceThrough));
      continue;
    }
    const refusal = context.attempt(() => checkClause(before, condition));
    const answer = checkRefusal(after, otherwise);
    if (!refusal) continue;
    const holds = share({ kind: 'holds', operand: refusal.expr });
    changes.push(onlyIf(allOf([...passed, negation(holds)]), answer));
    refusals.push(refusal);
    context.spend(condition.span, passed.push(holds));
  }

  const issue = issuing(context, action);
  guards.push(...issue.guards.map(onceThrough));
  const success = together([checkEffects(after, syntax), issue]);
  changes.push(passed.length === 0 ? success : onlyIf(allOf(passed), success));
  if (passed.length > 0) changes.push(onlyIf(negation(allOf(passed)), issue.refused));
  const { effects, writes } = together(changes);
  const results = new Set(idsOfResults(action));
  warnOfMissingResults(context, action, effects);
  return {
    name: context.actions[action.index].name,
    action: action.index,
    guards,
    refusals: refusals.length > 0 ? refusals : undefined,
    effects,
    // A result that a case does not give is open there, and never that of an earlier call.
    writes: [
      ...writes.filter((write) => !results.has(write.variable)),
      ...Array.from(results, (id) => ({ variable: id, when: ALWAYS })),
    ],
    requirements: syntax.requirements,
    span: syntax.span,
  };
}

function idsOfResults(action: EntityOf<'action'>): number[] {
  return action.signature().results.flatMap(({ stored }) => leavesOf(stored).map(idOf));
}

function checkRefusal(env: Env, assignments: readonly Assignment[]): Change {
  const changes = checkAssignments(env, assignments);
  const stray = changes.find(({ writes }) =>
    writes.some((write) => !env.context.variables[write.variable].result),
  );
  if (stray) {
    const message = 'A call that is refused changes nothing, so ‘else’ can only give results.';
    env.context.report(problem('not-writable', stray.effects[0].span, message));
  }
  return together(changes);
}

/** What it takes to make the fresh handles, and what becomes of them where the call is refused. */
function issuing(
  context: Context,
  action: EntityOf<'action'>,
): Change & { guards: Clause[]; refused: Change } {
  const fresh = action.signature().results.flatMap(({ local, stored, isFresh }) => {
    const cause = { text: `${local.name.text} is fresh`, span: local.source };
    return isFresh ? { ...(local.value as Scalar), id: idOf(stored as Scalar), cause } : [];
  });
  const lastOfEachType = [...new Map(fresh.map((handle) => [handle.type, handle])).values()];
  return {
    guards: lastOfEachType.map(({ type, expr, cause: { span } }) => ({
      expr: compared('<', expr, constant(sizeOf(type))),
      text: `a test has at most ${sizeOf(type)} of ${describeType(type)}`,
      span,
    })),
    ...together([
      ...fresh.map(({ id, expr, cause }) => setting(id, expr, cause)),
      ...lastOfEachType.map(({ type, expr, cause }) =>
        setting(counterOf(context, type, cause.span), plus(expr, 1), cause),
      ),
    ]),
    refused: together(fresh.map(({ id, cause }) => setting(id, constant(0), cause))),
  };
}

function warnOfMissingResults(
  context: Context,
  action: EntityOf<'action'>,
  effects: readonly Clause[],
): void {
  const given = new Set(primedIn(conjunction(effects)));
  for (const { local, stored } of action.signature().results) {
    if (context.diagnostics.some(isError) || leavesOf(stored).some((leaf) => given.has(idOf(leaf)))) continue;
    const message = `Nothing gives ${quoted(local.name.text)} a value, so no test checks it.`;
    context.report({ diagnostic: warning('open-result', local.name.span, message) });
  }
}
