import { type LaneRequest, openLane } from '../../jobs/lane.ts';

// Runs one engine of the model checker, beside the others. The first message is the problem, and the rest are questions.

let lane: ReturnType<typeof openLane>;

addEventListener('message', ({ data }: MessageEvent<LaneRequest | [index: number, effort: number]>) => {
  if (Array.isArray(data)) postMessage(lane.attempt(...data));
  else lane = openLane(data);
});
