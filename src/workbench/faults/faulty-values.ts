import { differingValues } from '../../suites/describe-faults.ts';
import type { Trace } from '../store/playback.ts';

type Trial = Pick<Trace, 'model' | 'steps' | 'rival'>;

/** By variable: what the fault in view has in a step, where that is something else. */
export function faultyValuesIn({ model, steps, rival }: Trial, index: number): (string | undefined)[] {
  const step = rival?.steps.at(index);
  return step ? differingValues(model, steps[index], rival!.model, step) : [];
}

/** Those that have another value with the fault in some step. */
export function faultyVariables(trial: Trial): Set<number> {
  const steps = trial.steps.slice(0, trial.rival?.steps.length ?? 0);
  return new Set(
    steps.flatMap((_, index) =>
      faultyValuesIn(trial, index).flatMap((value, id) => (value === undefined ? [] : id)),
    ),
  );
}
