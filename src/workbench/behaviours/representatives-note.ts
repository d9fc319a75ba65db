import { listOf } from '../../model/wording.ts';
import type { Simulated } from '../store/behaviours.ts';

/** For the end of a footer. */
export function describeRepresentatives({ model, representatives }: Simulated): string {
  return [...representatives]
    .map(([id, codes]) => ` ${model.variables[id].name} is tried only at ${listOf(codes.map(String))}.`)
    .join('');
}
