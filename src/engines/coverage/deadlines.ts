import { elapsedOn, isRunning } from '../../model/deadlines.ts';
import { allOf, constant, equality, type Expr, variablesIn } from '../../model/expr.ts';
import { describeDuration } from '../../model/wording.ts';
import { type Aim, aimAbout, joinedByName, type Ways } from './aim.ts';
import type { Trials } from './trials.ts';

/** For each deadline: a millisecond before it, where nothing may happen yet, and the transition right at it. */
export function deadlineAims({ source, model, sideRulesOf }: Trials): Aim[] {
  const aims = source.rules.flatMap(({ name, action }, rule) => {
    const { guards, deadlines = [] } = model.rules[rule];
    return deadlines.flatMap((deadline) => {
      const hasCounted = (count: number): Expr => equality(elapsedOn(deadline), constant(count));
      const isNear = allOf([isRunning(deadline), hasCounted(deadline.due - 1)]);
      // A transition on an event shows that it is not due only if the event is tried, and nothing else stops it.
      const others = guards
        .map(({ expr }) => expr)
        .filter((expr) => !variablesIn([expr]).has(deadline.clock));
      const early: Partial<Ways> =
        action === null
          ? { state: isNear }
          : {
              steps: sideRulesOf(action).map((side) => ({
                rule: side,
                condition: allOf([isNear, ...others]),
              })),
            };
      const duration = describeDuration(deadline.milliseconds / 1000);
      return [
        aimAbout(model, rule, `${name} just before ${duration}`, early),
        aimAbout(model, rule, `${name} at ${duration}`, {
          steps: [{ rule, condition: hasCounted(deadline.due) }],
        }),
      ];
    });
  });
  return joinedByName(aims);
}
