import { withRecord } from '../../model/bookkeeping.ts';
import { clocksOf, elapsedOn, isPending } from '../../model/deadlines.ts';
import { anyOf, constant, equality, negation, variable } from '../../model/expr.ts';
import type { Property } from '../../model/model.ts';
import { BOOL } from '../../model/types.ts';
import type { TimedModel } from '../timeline.ts';

/**
 * LTL and CTL speak only of runs in which time goes on. Then no clock is for ever on its way to a deadline. Saying that
 * too spares the engines finding it out, one millisecond after another.
 */
export function withTimePassing(model: TimedModel): TimedModel {
  if (!model.properties.some(({ kind }) => kind === 'ltl' || kind === 'ctl')) return model;
  const { span } = model.machines[0];
  const hasWaited = variable(model.variables.length);
  const flagged = withRecord(model, { name: 'waited(…)', type: BOOL, span }, (action) =>
    constant(Number(action === model.timeline.happenings.wait)),
  );
  const isOver = clocksOf(model).map((deadlines) =>
    anyOf([negation(anyOf(deadlines.map(isPending))), equality(elapsedOn(deadlines[0]), constant(0))]),
  );
  const fairness = [hasWaited, ...isOver].map((expr): Property => ({
    kind: 'fair',
    name: 'time passes',
    requirements: [],
    span,
    formula: { op: 'atom', operands: [], expr, span },
  }));
  return { ...model, ...flagged, properties: [...model.properties, ...fairness] };
}
