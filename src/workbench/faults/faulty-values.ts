import { differingValues } from '../../suites/describe-faults.ts';
import type { Trace } from '../store/playback.ts';

/** By variable: what the fault in view has in a step, where that is something else. */
export function faultyValuesIn({ model, steps, rival }: Trace, index: number): (string | undefined)[] {
  const step = rival?.steps.at(index);
  return step ? differingValues(model, steps[index], rival!.model, step) : [];
}
