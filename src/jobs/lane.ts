import { Lane, type LaneName } from '../engines/checking/lanes.ts';
import type { Problem } from '../engines/checking/question.ts';
import { clock } from './control.ts';

/** What a worker needs to run one engine of the model checker. */
export interface LaneRequest {
  name: LaneName;
  problem: Problem;
  timeoutSeconds?: number;
}

export function openLane({ name, problem, timeoutSeconds }: LaneRequest): Lane {
  return new Lane(name, problem, clock(timeoutSeconds));
}
