import { sourceOf } from '../../encoding/timeline.ts';
import { elapsedOn, isRunning } from '../../model/deadlines.ts';
import { allOf, constant, equality } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import { describeDuration } from '../../model/wording.ts';
import { aimAbout, type Coverage, joinedByName } from './aim.ts';

/** For each deadline: a millisecond before it, where nothing may have happened, and the transition right at it. */
export function deadlineCoverage(model: Model): Coverage {
  const own = model.rules.slice(0, sourceOf(model).rules.length);
  const aims = own.flatMap(({ name, deadlines = [] }, rule) =>
    deadlines.flatMap((deadline) => {
      const duration = describeDuration(deadline.milliseconds / 1000);
      const [isNear, isDue] = [deadline.due - 1, deadline.due].map((count) =>
        equality(elapsedOn(deadline), constant(count)),
      );
      return [
        aimAbout(model, rule, `${name} just before ${duration}`, {
          state: allOf([isRunning(deadline), isNear]),
        }),
        aimAbout(model, rule, `${name} at ${duration}`, { steps: [{ rule, condition: isDue }] }),
      ];
    }),
  );
  return { model, aims: joinedByName(aims), stopsShort: true };
}
