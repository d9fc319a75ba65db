import { withBookkeeping } from '../../model/bookkeeping.ts';
import { ALWAYS, equality, type Expr, negation, NEVER, share, variable } from '../../model/expr.ts';
import type { Action, Model, Rule } from '../../model/model.ts';
import { permission } from '../../model/renumber.ts';
import { withSideMachine } from '../../model/side-machine.ts';
import { BOOL } from '../../model/types.ts';
import { selfContained } from '../faults/rival.ts';

export const REFUSED = 'refused(…)';

/** A model that takes every call. One that it does not permit is refused, and leaves no trace but `refused`. */
export interface Tolerant {
  model: Model;
  /** The variable that is true after a call that was refused. */
  refused: number;
}

export function tolerating(strict: Model, mayBeRefused: (action: Action) => boolean = () => true): Tolerant {
  const { model: base, transition } = withSideMachine(selfContained(strict));
  const refused = base.variables.length;
  const model = withBookkeeping(base, { name: REFUSED, type: BOOL, span: base.variables.at(-1)!.span });

  // Rules set the flag, because a record cannot speak of quantities.
  const flagging = model.actions.flatMap(({ name, span }, action) => {
    const permitted = share(permission(model, action));
    const rule = (guard: Expr, flag: Expr): Rule => ({
      name,
      action,
      transition,
      guards: [{ expr: guard, text: name, span }],
      effects: [{ expr: equality(variable(refused, true), flag), text: name, span }],
      writes: [{ variable: refused, when: ALWAYS }],
      requirements: [],
      span,
    });
    return [
      rule(permitted, NEVER),
      ...(mayBeRefused(model.actions[action]) ? [rule(negation(permitted), ALWAYS)] : []),
    ];
  });
  const unlessRefused = ({ variable: id, value }: Action['records'][number]): Action['records'][number] => ({
    variable: id,
    value: { kind: 'choice', condition: variable(refused, true), ifTrue: variable(id), ifFalse: value },
  });
  const actions = model.actions.map((action) => ({ ...action, records: action.records.map(unlessRefused) }));
  return { model: { ...model, actions, rules: [...model.rules, ...flagging] }, refused };
}
