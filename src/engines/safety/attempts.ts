import { withRecord } from '../../model/bookkeeping.ts';
import { type Expr, negation, share, variable } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import { permission } from '../../model/renumber.ts';
import { BOOL } from '../../model/types.ts';
import { underTest } from '../faults/rival.ts';

/** A model that takes every call. One that it does not permit is refused, and leaves no trace but `refused`. */
export interface Tolerant {
  model: Model;
  /** The variable that is true after a call that was refused. */
  refused: number;
}

export function tolerating(strict: Model): Tolerant {
  const idling = underTest(strict);
  const own = { ...idling, rules: idling.rules.slice(0, strict.rules.length) };
  const permitted = strict.actions.map((_, action) => share(permission(own, action)));
  const actions = idling.actions.map((action, i) => ({
    ...action,
    records: action.records.map(({ variable: id, value }) => ({
      variable: id,
      value: { kind: 'choice', condition: permitted[i], ifTrue: value, ifFalse: variable(id) } satisfies Expr,
    })),
  }));
  const flag = { name: 'refused(…)', type: BOOL, span: strict.goals[0].span };
  const model = withRecord({ ...idling, actions }, flag, (action) => negation(permitted[action]));
  return { model, refused: idling.variables.length };
}
