import { timelineOf } from '../../encoding/timeline.ts';
import { withBookkeeping, withRecord } from '../../model/bookkeeping.ts';
import {
  allOf,
  ALWAYS,
  anyOf,
  arithmetic,
  constant,
  equality,
  type Expr,
  variable,
} from '../../model/expr.ts';
import type { Clause, Model, Rule } from '../../model/model.ts';
import { BOOL } from '../../model/types.ts';
import type { GoalTask } from '../goals/task.ts';
import type { Aim, Coverage } from './aim.ts';

/** The aim for the engines that search sets of states. */
export function taskFor(coverage: Coverage, aim: Aim): GoalTask {
  if (aim.task) return aim.task;
  const { name, requirements, span } = aim;
  const flagged = withFlag(coverage, aim);
  const { model, isMet } = aim.lasting ? withStopwatch(flagged.model, aim) : flagged;
  const target = [{ expr: isMet, text: name, span }];
  return { model, goal: { kind: 'goal', name, requirements, span, target, assuming: [], via: [] }, target };
}

interface Watched {
  model: Model;
  isMet: Expr;
}

/** The flag remembers that one of the steps was taken. No event is refused but where the aim wants it. */
function withFlag({ model, refusals }: Coverage, { name, span, steps, state }: Aim): Watched {
  const flag = model.variables.length;
  const clause = (expr: Expr): Clause => ({ expr, text: name, span });
  const flagging = (rule: Rule, position: number): Rule => {
    const own = steps.filter((step) => step.rule === position);
    const isAimed = anyOf(own.map(({ condition = ALWAYS }): Expr => ({ kind: 'holds', operand: condition })));
    const guards = refusals?.has(position) ? [...rule.guards, clause(isAimed)] : rule.guards;
    if (own.length === 0) return { ...rule, guards };
    return {
      ...rule,
      guards,
      effects: [...rule.effects, clause(equality(variable(flag, true), anyOf([variable(flag), isAimed])))],
      writes: [...rule.writes, { variable: flag, when: ALWAYS }],
    };
  };
  const isMet = anyOf([...(steps.length > 0 ? [variable(flag)] : []), ...(state ? [state] : [])]);
  if (steps.length === 0 && !refusals) return { model, isMet };
  const rules = model.rules.map(flagging);
  return { model: { ...withBookkeeping(model, { name: 'met(…)', type: BOOL, span }), rules }, isMet };
}

function withStopwatch(model: Model, { lasting, span }: Aim): Watched {
  const { condition, milliseconds } = lasting!;
  const watch = variable(model.variables.length);
  const advanced = arithmetic(
    'min',
    arithmetic('+', watch, { kind: 'argument', index: 0 }),
    constant(milliseconds),
  );
  const type = { kind: 'range', min: 0, max: milliseconds } as const;
  return {
    model: withRecord(model, { name: 'lasted(…)', type, span }, (action) => ({
      kind: 'choice',
      condition: { kind: 'holds', operand: condition },
      ifTrue: action === timelineOf(model)!.happenings.wait ? advanced : watch,
      ifFalse: constant(0),
    })),
    isMet: allOf([condition, equality(watch, constant(milliseconds))]),
  };
}
