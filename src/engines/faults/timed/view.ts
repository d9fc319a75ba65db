import { lower } from '../../../encoding/lower.ts';
import type { TimedModel } from '../../../encoding/timeline.ts';
import type { Model, Variable } from '../../../model/model.ts';
import type { Branch } from '../telling.ts';

/** What a test reads. One that ignores the environment needs no branch for each change in it. */
export type View = 'outputs' | 'everything';

/** The lowered model. Its states and steps are the same in either view. */
export function seenAs(source: Model, view: View): TimedModel {
  const model = lower(source) as TimedModel;
  if (view === 'everything') return model;
  const { timeline } = model;
  const variables = timeline.source.variables.map((each): Variable =>
    each.role === 'uncontrolled' ? { ...each, role: 'hidden' } : each,
  );
  return { ...model, timeline: { ...timeline, source: { ...timeline.source, variables } } };
}

export function viewOf({ variables }: Model, branches: readonly Branch[]): View {
  const readings = branches.flatMap(({ steps }) => steps.flatMap((step) => step.readings));
  return readings.some(({ variable }) => variables[variable].role === 'uncontrolled')
    ? 'everything'
    : 'outputs';
}
