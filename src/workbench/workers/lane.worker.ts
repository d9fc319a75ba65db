import { expose } from 'comlink';
import { type LaneRequest, openLane } from '../../jobs/lane.ts';

// Runs one engine of the model checker, beside the others.

let lane: ReturnType<typeof openLane>;

const api = {
  open(request: LaneRequest): void {
    lane = openLane(request);
  },
  attempt: (index: number, effort: number) => lane.attempt(index, effort),
};

export type LaneApi = typeof api;

expose(api);
