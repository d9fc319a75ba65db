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
import type { Clause, Variable } from '../../model/model.ts';
import { LAST_CALL } from '../../model/queries.ts';
import { BOOL, plainestCode, type ScalarType } from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import type { Name } from '../syntax/tree.ts';
import type { Context } from './context.ts';
import type { Env } from './env.ts';
import { type EntityOf, namesOf } from './scope.ts';
import { scalar, type Typed } from './typed.ts';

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
    const { name, type, role } = context.variables[node.id];
    const isAsItIs = node.next || role === 'bookkeeping' || context.frozen.has(node.id);
    return isAsItIs ? variable(node.id) : recall(name, type, node, node.id);
  });
  const hasStepped = compared('!=', lastCall(context, span), constant(0));
  return { ...clause, expr: allOf([hasStepped, afterStep(clause.expr)]) };
}

export function lastArgument({ context }: Env, action: EntityOf<'action'>, name: Name): Typed {
  const { slots, parameters } = action.signature();
  const parameter = parameters.find((candidate) => candidate.name.text === name.text);
  if (!parameter) {
    const message = `${quoted(action.name.text)} has no parameter ${quoted(name.text)}.`;
    throw context.unknown(name, message, namesOf(parameters));
  }
  context.mention(name.span, parameter);
  const notCalled = negation(wasCalled(context, action.index, name.span));

  function recall(value: Typed): Typed {
    if (value.kind === 'list') return { kind: 'list', elements: value.elements.map(recall) };
    if (value.kind === 'quantity' || value.expr.kind !== 'argument') {
      throw problem('type', name.span, 'This argument cannot be read after the call.');
    }
    const { type, expr } = value;
    const label = `${context.actions[action.index].name}.${slots[expr.index].name}`;
    const valueAfter = (each: number): Expr => (each === action.index ? expr : constant(plainestCode(type)));
    const stored = record(context, { name: label, type, span: name.span }, valueAfter);
    // After any other call the index is 1, so the argument is undefined.
    return scalar(type, { kind: 'select', index: notCalled, options: [stored] });
  }
  return recall(parameter.value);
}

function record(
  context: Context,
  about: Pick<Variable, 'name' | 'type' | 'span' | 'recalls' | 'beside'>,
  valueAfter: (action: number) => Expr,
): Expr {
  const { name } = about;
  if (!context.bookkeeping.has(name)) {
    const id = context.variables.length;
    context.variables.push({ ...about, base: name, indices: [], role: 'bookkeeping', stored: true });
    context.bookkeeping.set(name, id);
    context.actions.forEach((action, index) =>
      action.records.push({ variable: id, value: valueAfter(index) }),
    );
  }
  return variable(context.bookkeeping.get(name)!);
}

export function initialBookkeeping(context: Context): Clause[] {
  return [...context.bookkeeping.values()].map((id) => {
    const { type, span } = context.variables[id];
    return {
      expr: equality(variable(id), constant(plainestCode(type))),
      text: 'no call has been made',
      span,
    };
  });
}
