import { sourceOf } from '../../encoding/timeline.ts';
import type { Model } from '../../model/model.ts';
import { type Aim, joinedByName } from './aim.ts';
import { stateAims } from './states.ts';
import { transitionAims } from './transitions.ts';

/** One aim for each tag of a transition, an operation, a state or an event. Any of its bearers meets it. */
export function requirementAims(model: Model): Aim[] {
  const { actions, rules } = sourceOf(model);
  const events = actions.flatMap(({ name, requirements, span }, action): Aim[] => {
    if (!requirements?.length) return [];
    const steps = rules.flatMap((rule, position) => (rule.action === action ? { rule: position } : []));
    return [{ name, requirements, span, steps }];
  });
  const bearers = [...transitionAims(model), ...stateAims(model), ...events];
  return joinedByName(
    bearers.flatMap(({ requirements, span, steps, state, subject }) =>
      requirements.map((tag) => ({
        name: `requirement ${tag}`,
        requirements: [tag],
        span,
        steps,
        state,
        subject,
      })),
    ),
  );
}
