import type { Direction, TraceStep } from '../engines/replay.ts';
import type { Model } from '../model/model.ts';
import { describeCall, describeValue, idsWhere } from '../model/queries.ts';
import { type ScalarType, valueOf } from '../model/types.ts';
import { describeDuration } from '../model/wording.ts';

// Traces in words, for the terminal and the page alike.

export const DIRECTION_MARKS: Record<Direction, string> = {
  rising: '↑',
  steady: '○',
  falling: '↓',
  any: '↕',
};

export const NO_RESULT = '–';

export const CAUSES = {
  start: 'start',
  time: 'time passes',
  transition: 'transition',
  call: 'call',
  inputs: 'inputs change',
  environment: 'environment changes',
};

export function typeIn(model: Model, { moment }: TraceStep, id: number): ScalarType {
  return moment?.types?.[id] ?? model.variables[id].type;
}

export function valueIn(model: Model, step: TraceStep, id: number): string {
  const { result } = model.variables[id];
  if (result && result.action !== step.call?.action) return NO_RESULT;
  return String(valueOf(typeIn(model, step, id), step.state[id]));
}

/** With its direction, for a quantity. */
export function markedValueIn(model: Model, step: TraceStep, id: number): string {
  const direction = step.moment?.directions[id];
  const marks = [direction && DIRECTION_MARKS[direction], step.moment?.held.includes(id) && 'held'];
  return [valueIn(model, step, id), ...marks].filter(Boolean).join(' ');
}

export function describeCause(model: Model, { call, rules, moment }: TraceStep): string {
  if (call) return describeCall(model, call);
  if (moment?.milliseconds) return `wait ${describeDuration(moment.milliseconds / 1000)}`;
  if (moment?.cause === 'transition' && rules.length > 0) {
    return rules.map((position) => model.rules[position].name).join(', ');
  }
  return moment?.cause === 'time'
    ? moment.isPoint
      ? 'point'
      : 'interval'
    : CAUSES[moment?.cause ?? 'start'];
}

export function describeDifferences(model: Model, step: TraceStep, before?: TraceStep): string {
  const changed = idsWhere(model, ({ role }) => role !== 'bookkeeping').filter((id) =>
    model.variables[id].result
      ? valueIn(model, step, id) !== NO_RESULT
      : !before || markedValueIn(model, step, id) !== markedValueIn(model, before, id),
  );
  return changed.map((id) => `${model.variables[id].name} is ${markedValueIn(model, step, id)}`).join(', ');
}

/** What the tester and the environment do along a run, which is what tells two runs with durations apart. */
export function describeMoves(model: Model, steps: readonly TraceStep[]): string {
  const outside = idsWhere(model, ({ role }) => role === 'input' || role === 'uncontrolled');
  const moves = steps.slice(1).map((step, i) => {
    if (step.call) return describeCall(model, step.call);
    const changed = outside.filter((id) => step.state[id] !== steps[i].state[id]);
    return changed.map((id) => describeValue(model.variables[id], step.state[id])).join(', ');
  });
  return moves.filter(Boolean).join('; ');
}

/** For a step in real time in which a test has nothing to do. */
export function describeCourse(model: Model, trace: readonly TraceStep[], index: number): string {
  const differences = trace[index].moment && describeDifferences(model, trace[index], trace[index - 1]);
  return differences ? `in the model, ${differences}` : '';
}
