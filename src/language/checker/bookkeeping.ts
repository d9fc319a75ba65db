import type { Cause } from '../../model/diagnostic.ts';
import { ALWAYS, constant, equality, type Expr, variable } from '../../model/expr.ts';
import type { Clause, Rule, Variable } from '../../model/model.ts';
import { causeOf } from '../../model/queries.ts';
import { plainestCode } from '../../model/types.ts';
import { Context } from './context.ts';

export type Bookkeeping = Pick<Variable, 'name' | 'type' | 'span' | 'recalls' | 'beside'>;

/** A stored variable that the user has not declared. There is one for each name. */
export function bookkeeping(context: Context, about: Bookkeeping): number {
  const { name } = about;
  if (!context.bookkeeping.has(name)) {
    context.bookkeeping.set(name, context.variables.length);
    context.variables.push({ ...about, base: name, indices: [], role: 'bookkeeping', stored: true });
  }
  return context.bookkeeping.get(name)!;
}

/** Bookkeeping and results start at their plainest values. */
export function initialBookkeeping({ variables }: Context): Clause[] {
  return variables.flatMap(({ role, result, type, span }, id) => {
    if (role !== 'bookkeeping' && !result) return [];
    return {
      expr: equality(variable(id), constant(plainestCode(type))),
      text: 'no call has been made',
      span,
    };
  });
}

/** What a step does to some variables. */
export type Change = Pick<Rule, 'effects' | 'writes'>;

export function setting(id: number, value: Expr, cause: Cause): Change {
  return {
    effects: [{ ...causeOf(cause), expr: equality(variable(id, true), value) }],
    writes: [{ variable: id, when: ALWAYS }],
  };
}

export function together(changes: readonly Change[]): Change {
  return {
    effects: changes.flatMap(({ effects }) => effects),
    writes: changes.flatMap(({ writes }) => writes),
  };
}
