import { type CallRelation, StateSpace } from '../../encoding/state-space.ts';
import { hasDurations } from '../../encoding/timeline.ts';
import type { Model } from '../../model/model.ts';
import { type Bounds, hullOf } from '../../model/types.ts';
import type { Predicate } from '../../solvers/logic.ts';

/**
 * The smallest of the arguments in the set, except with durations. There an input is set to its default or else left as it
 * is in `from`, and a wait that may have several lengths gets one far from both ends, which a real clock can meet.
 */
export function chooseArguments(
  space: StateSpace,
  call: CallRelation,
  options: Predicate,
  from: Predicate,
): number[] {
  const { logic, sets, encoding } = space;
  const { model, layout } = encoding;
  if (!hasDurations(model)) return sets.choose(options, call.parameters);
  if (call.action === model.timeline.happenings.wait) {
    const [lengths] = sets.valuesIn(logic.exists(options, space.everyVariable), call.parameters);
    return sets.choose(options, call.parameters, [roundMiddlesOf(hullOf(lengths))]);
  }
  const present = (id: number): number | undefined => sets.onlyValuesIn(from, [layout.current[id]])[0];
  return sets.choose(options, call.parameters, favouriteArguments(model, call.action, present));
}

/** For an argument that sets an input: its default, and then the value that it has. */
export function favouriteArguments(
  model: Model,
  action: number,
  present: (id: number) => number | undefined,
): number[][] {
  return model.actions[action].parameters.map(({ beside }) =>
    beside === undefined
      ? []
      : [model.variables[beside].default, present(beside)].filter((code) => code !== undefined),
  );
}

/** Numbers in the middle half of a range, the roundest first. */
function roundMiddlesOf({ min, max }: Bounds): number[] {
  const middle = (min + max) / 2;
  const rounded = [3_600_000, 60_000, 1000, 100, 10].map((unit) => Math.round(middle / unit) * unit);
  return [...rounded.filter((each) => Math.abs(each - middle) <= (max - min) / 4), Math.round(middle)];
}
