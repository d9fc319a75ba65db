import { constant, equality, type Expr, variable } from './expr.ts';
import type { Model, Variable } from './model.ts';
import { plainestCode } from './types.ts';

type Added = Pick<Variable, 'name' | 'type' | 'span' | 'recalls'>;

/** Adds a stored variable that starts at its plainest value. */
export function withBookkeeping(model: Model, added: Added): Model {
  const { name, span } = added;
  const startsPlain = equality(variable(model.variables.length), constant(plainestCode(added.type)));
  return {
    ...model,
    variables: [...model.variables, { ...added, base: name, indices: [], role: 'bookkeeping', stored: true }],
    initial: [...model.initial, { expr: startsPlain, text: 'no call has been made', span }],
  };
}

/** Adds one that each call sets. */
export function withRecord(model: Model, added: Added, valueAfter: (action: number) => Expr): Model {
  const actions = model.actions.map((action, index) => ({
    ...action,
    records: [...action.records, { variable: model.variables.length, value: valueAfter(index) }],
  }));
  return { ...withBookkeeping(model, added), actions };
}
