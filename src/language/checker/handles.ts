// A handle is an enum whose values are issued in order, so a counter says which of them exist.

import type { Span } from '../../model/diagnostic.ts';
import { compared, variable } from '../../model/expr.ts';
import type { Clause } from '../../model/model.ts';
import { isHandle, nameOfCounter } from '../../model/queries.ts';
import { type EnumType, type ScalarType, sizeOf } from '../../model/types.ts';
import { LIMITS, pastLimit } from '../limits.ts';
import { problem } from '../problem.ts';
import type { TypeSyntax } from '../syntax/tree.ts';
import { bookkeeping } from './bookkeeping.ts';
import { Context } from './context.ts';
import type { Env } from './env.ts';
import { checkConstant } from './expressions.ts';
import { declareEnum } from './types.ts';

export function checkHandleType(
  env: Env,
  { count: syntax, span }: Extract<TypeSyntax, { kind: 'handle' }>,
  name?: string,
): EnumType {
  if (name === undefined) throw problem('type', span, 'Give a handle a name, as in type Id = handle(3).');
  const count = checkConstant(env, syntax);
  if (count < 1) throw problem('type', syntax.span, 'A test needs at least one handle of a type.');
  if (count > LIMITS.handles) throw pastLimit(syntax.span, LIMITS.handles, 'handles of one type');
  const stem = name.replace(/^./u, (first) => first.toLowerCase());
  const nowhere = { ...span, end: span.start };
  const names = Array.from({ length: count }, (_, i) => ({ text: `${stem}${i + 1}`, span: nowhere }));
  const type = declareEnum(env.context, names, { name, sort: 'handle', source: span });
  type.isHandle = true;
  return type;
}

/** It stands where the type is declared, so that an answer can point at the bound. */
export function counterOf(context: Context, type: ScalarType, use: Span): number {
  const name = nameOfCounter(type);
  const [first] = (type.kind === 'enum' && context.valuesOf.get(type)?.values()) || [];
  const span = first?.source ?? use;
  return bookkeeping(context, { name, type: { kind: 'range', min: 0, max: sizeOf(type) }, span });
}

/** Only a handle that has been issued can be an argument. */
export function argumentsAreIssued(context: Context, action: number): Clause[] {
  return context.actions[action].parameters.flatMap(({ name, type, span }, index) => {
    if (!isHandle(type)) return [];
    const expr = compared('<', { kind: 'argument', index }, variable(counterOf(context, type, span)));
    return { expr, text: `${name} has been issued`, span };
  });
}
