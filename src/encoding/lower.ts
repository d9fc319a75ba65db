import type { Model } from '../model/model.ts';
import { lowerDurations } from './durations/lower.ts';
import { lowerQuantities } from './qualitative/lower.ts';
import { withoutMonotoneEnums } from './qualitative/monotone.ts';

/** The model as the engines take it: finite and clocked, with steps for the passing of time. */
export function lower(model: Model, exactGoals = true): Model {
  const plain = withoutMonotoneEnums(model);
  if (model.timing === 'durations') return lowerDurations(plain);
  return model.timing === 'clocked' ? plain : lowerQuantities(plain, exactGoals);
}
