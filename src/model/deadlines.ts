import { evaluate, holds } from './evaluate.ts';
import {
  allOf,
  ALWAYS,
  anyOf,
  compared,
  constant,
  type Expr,
  fails,
  primedIn,
  share,
  variable,
  withoutPrimes,
} from './expr.ts';
import { groupBy } from './group-by.ts';
import type { Action, Clause, Deadline, Model, Rule, State } from './model.ts';
import { conjunction } from './queries.ts';
import { Reference } from './reference.ts';
import { plainestCode } from './types.ts';

interface HasRules {
  rules: readonly Rule[];
}

/** What the clock has counted. A break makes it start again. */
export function elapsedOn({ clock, unbroken }: Pick<Deadline, 'clock' | 'unbroken'>): Expr {
  if (unbroken === undefined) return variable(clock);
  return { kind: 'choice', condition: variable(unbroken), ifTrue: variable(clock), ifFalse: constant(0) };
}

export function isRunning({ running }: Deadline): Expr {
  return { kind: 'holds', operand: running };
}

/** For the deadlines of one clock: what it has counted, or 0 where it does not run. */
export function countedOn(deadlines: readonly Deadline[]): Expr {
  return {
    kind: 'choice',
    condition: anyOf(deadlines.map(isRunning)),
    ifTrue: elapsedOn(deadlines[0]),
    ifFalse: constant(0),
  };
}

export function isPending(deadline: Deadline): Expr {
  return allOf([isRunning(deadline), compared('<', elapsedOn(deadline), constant(deadline.due))]);
}

/** The deadlines of each clock, the earliest first. */
export function clocksOf({ rules }: HasRules): Deadline[][] {
  const all = rules.flatMap((rule) => rule.deadlines ?? []);
  return groupBy(all, ({ clock }) => clock).map((deadlines) => deadlines.sort((a, b) => a.due - b.due));
}

/** In real time, a transition that changes nothing is skipped. Starting clocks again counts only for one that waits. */
export function changesSomething({ variables }: Pick<Model, 'variables'>, rule: Rule): Expr {
  if (rule.deadlines || rule.transition?.source !== rule.transition?.target) return ALWAYS;
  const isBookkeeping = ({ expr }: Clause): boolean =>
    primedIn(expr).some((id) => variables[id].role === 'bookkeeping');
  return fails(withoutPrimes(conjunction(rule.effects.filter((effect) => !isBookkeeping(effect)))));
}

/** The rule with its guards, and what its clocks run under, put another way. */
export function withConditions(rule: Rule, change: (condition: Expr) => Expr): Rule {
  return {
    ...rule,
    guards: rule.guards.map((guard) => ({ ...guard, expr: change(guard.expr) })),
    deadlines: rule.deadlines?.map((deadline) => ({ ...deadline, running: change(deadline.running) })),
  };
}

export function isWaitingIn(model: HasRules): Expr {
  return share(anyOf(clocksOf(model).flat().map(isPending)));
}

/** What a step records of the conditions that must hold for a time. Only time can make one count. */
export function recordsOfBreaks(model: HasRules, passesTime: boolean): Action['records'] {
  return clocksOf(model).flatMap((deadlines) => {
    const [{ unbroken }] = deadlines;
    if (unbroken === undefined) return [];
    const holds = anyOf(deadlines.map(isRunning));
    return { variable: unbroken, value: passesTime ? holds : allOf([variable(unbroken), holds]) };
  });
}

/** What the model knows of the last call, as it is where there was none. */
export function recordsOfNoCall({ variables, actions }: Model): Action['records'] {
  const recorded = new Set(actions.flatMap(({ records }) => records.map((record) => record.variable)));
  return variables.flatMap(({ result, type }, id) =>
    result || recorded.has(id) ? { variable: id, value: constant(plainestCode(type)) } : [],
  );
}

/** In milliseconds, if any clock is on its way to one. */
export function millisecondsToDeadline(reference: Reference, state: State): number | undefined {
  const valuation = reference.valuation(state);
  const times = clocksOf(reference.model)
    .flat()
    .filter((deadline) => holds(isPending(deadline), valuation))
    .map((deadline) => deadline.due - Number(evaluate(elapsedOn(deadline), valuation)));
  return times.length > 0 ? Math.min(...times) : undefined;
}

/** By their form: the most clocks that can run together. */
export function mostClocksAtOnce({ rules }: HasRules): number {
  const timed = rules.filter(({ deadlines }) => deadlines);
  const inMachines = groupBy(timed, ({ transition }) => transition!.machine).map((own) =>
    Math.max(
      ...groupBy(own, ({ transition }) => transition!.source).map(
        (inState) => clocksOf({ rules: inState }).length,
      ),
    ),
  );
  return inMachines.reduce((sum, count) => sum + count, 0);
}
