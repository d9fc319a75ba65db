import {
  allOf,
  ALWAYS,
  compared,
  constant,
  type Expr,
  fails,
  primedIn,
  variable,
  withoutPrimes,
} from './expr.ts';
import type { Clause, Deadline, Model, Rule } from './model.ts';
import { conjunction } from './queries.ts';

/** What the clock has counted. A break makes it start again. */
export function elapsedOn({ clock, unbroken }: Pick<Deadline, 'clock' | 'unbroken'>): Expr {
  if (unbroken === undefined) return variable(clock);
  return { kind: 'choice', condition: variable(unbroken), ifTrue: variable(clock), ifFalse: constant(0) };
}

export function isRunning({ running }: Deadline): Expr {
  return { kind: 'holds', operand: running };
}

export function isPending(deadline: Deadline): Expr {
  return allOf([isRunning(deadline), compared('<', elapsedOn(deadline), constant(deadline.due))]);
}

/** The different deadlines of each clock, the earliest first. */
export function clocksOf({ rules }: Pick<Model, 'rules'>): Deadline[][] {
  const clocks = new Map<number, Deadline[]>();
  for (const deadline of new Set(rules.flatMap((rule) => rule.deadlines ?? []))) {
    clocks.set(deadline.clock, [...(clocks.get(deadline.clock) ?? []), deadline]);
  }
  return [...clocks.values()].map((deadlines) => deadlines.sort((a, b) => a.due - b.due));
}

/** In real time, a transition that changes nothing is skipped. Starting clocks again counts only for one that waits. */
export function changesSomething({ variables }: Pick<Model, 'variables'>, rule: Rule): Expr {
  if (rule.deadlines || rule.transition?.source !== rule.transition?.target) return ALWAYS;
  const isBookkeeping = ({ expr }: Clause): boolean =>
    primedIn(expr).some((id) => variables[id].role === 'bookkeeping');
  return fails(withoutPrimes(conjunction(rule.effects.filter((effect) => !isBookkeeping(effect)))));
}
