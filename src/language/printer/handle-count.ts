// The counter of a handle is ours. To a modeller, it says which handles have been issued.

import { type Expr, OPPOSITES } from '../../model/expr.ts';
import { suppliesIn } from '../../model/handle-supply.ts';
import type { Model } from '../../model/model.ts';
import type { EnumType } from '../../model/types.ts';

type Comparison = Expr & { kind: 'compare' };

/** The type of the handles that an expression counts, if it is a counter. */
export function typeCountedBy(model: Model, expr: Expr): EnumType | undefined {
  if (expr.kind !== 'variable' || model.variables[expr.id].role !== 'bookkeeping') return undefined;
  return suppliesIn(model).find(({ counter }) => counter === model.variables[expr.id])?.type;
}

/** A counter compared with a number, as statements about single handles. All of them hold, or with `isEither`, one. */
export function statementsOn(
  { values }: EnumType,
  op: Comparison['op'],
  count: number,
): { statements: string[]; isEither: boolean } | undefined {
  const isEither = op === '!=';
  const asked = isEither ? OPPOSITES[op] : op;
  const least = asked === '>' ? count + 1 : asked.startsWith('<') ? 0 : count;
  const most = asked === '<' ? count - 1 : asked.startsWith('>') ? values.length : count;
  if (least > values.length || most < 0) return undefined;
  const about = (handle: string | undefined, isIssued: boolean): string[] =>
    handle === undefined ? [] : [`${handle} is ${isIssued === isEither ? 'not ' : ''}issued`];
  const statements = [...about(values[least - 1], true), ...about(values[most], false)];
  return statements.length > 0 ? { statements, isEither } : undefined;
}
