import type { Span } from '../../model/diagnostic.ts';
import {
  allOf,
  compared,
  constant,
  equality,
  type Expr,
  negation,
  rewriter,
  variable,
} from '../../model/expr.ts';
import type { Clause } from '../../model/model.ts';
import { LAST_CALL } from '../../model/queries.ts';
import { BOOL, plainestCode, type ScalarType } from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import type { Name } from '../syntax/tree.ts';
import { type Bookkeeping, bookkeeping } from './bookkeeping.ts';
import type { Context } from './context.ts';
import type { Env } from './env.ts';
import { type EntityOf, namesOf } from './scope.ts';
import { scalar, type Scalar, type Typed, withLeaves } from './typed.ts';

// `called(Op)`, `Op.argument` and values before the last call become ordinary stored variables, so no engine needs to know of them.

function lastCall(context: Context, span: Span): Expr {
  const type: ScalarType = { kind: 'range', min: 0, max: context.actions.length };
  return record(context, { name: LAST_CALL, type, span }, (each) => constant(each + 1));
}

export function wasCalled(context: Context, action: number, span: Span): Expr {
  return equality(lastCall(context, span), constant(action + 1));
}

/** A clause with primes is about the step that led to a state: in it, a name without one is the value before. */
export function aboutLastStep(context: Context, clause: Clause): Clause {
  const { span } = clause;
  const recall = (text: string, type: ScalarType, recalls: Expr, beside?: number): Expr =>
    record(context, { name: `before(${text})`, type, span, recalls, beside }, () => recalls);
  const afterStep = rewriter((node) => {
    if (node.kind === 'enabled') return recall(`enabled(${context.actions[node.action].name})`, BOOL, node);
    if (node.kind !== 'variable') return undefined;
    const { name, type, role, result } = context.variables[node.id];
    const isAsItIs = node.next || role === 'bookkeeping' || result || context.frozen.has(node.id);
    return isAsItIs ? variable(node.id) : recall(name, type, node, node.id);
  });
  const hasStepped = compared('!=', lastCall(context, span), constant(0));
  return { ...clause, expr: allOf([hasStepped, afterStep(clause.expr)]) };
}

/** `Op.argument` or `Op.result`. After any other call it is undefined. */
export function lastValue({ context }: Env, action: EntityOf<'action'>, name: Name): Typed {
  const { slots, parameters, results } = action.signature();
  const members = [...parameters, ...results.map(({ local }) => local)];
  const member = members.find((candidate) => candidate.name.text === name.text);
  if (!member) {
    const noun = results.length > 0 ? 'parameter or result' : 'parameter';
    const message = `${quoted(action.name.text)} has no ${noun} ${quoted(name.text)}.`;
    throw context.unknown(name, message, namesOf(members));
  }
  context.mention(name.span, member);
  const notCalled = negation(wasCalled(context, action.index, name.span));

  function kept({ type, expr }: Scalar): Expr {
    if (expr.kind !== 'argument') return expr;
    const label = `${context.actions[action.index].name}.${slots[expr.index].name}`;
    const valueAfter = (each: number): Expr => (each === action.index ? expr : constant(plainestCode(type)));
    return record(context, { name: label, type, span: name.span }, valueAfter);
  }

  const value = results.find(({ local }) => local === member)?.stored ?? member.value;
  return withLeaves(value, (leaf) => {
    if (leaf.kind === 'quantity') throw problem('type', name.span, 'This cannot be read after the call.');
    return scalar(leaf.type, { kind: 'select', index: notCalled, options: [kept(leaf)] });
  });
}

function record(context: Context, about: Bookkeeping, valueAfter: (action: number) => Expr): Expr {
  const isNew = !context.bookkeeping.has(about.name);
  const id = bookkeeping(context, about);
  if (isNew) {
    context.spend(about.span, context.actions.length);
    context.actions.forEach((action, index) =>
      action.records.push({ variable: id, value: valueAfter(index) }),
    );
  }
  return variable(id);
}
