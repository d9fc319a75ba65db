import { parentPort, workerData } from 'node:worker_threads';
import { type LaneRequest, openLane } from '../jobs/lane.ts';

// The worker that runs one engine of the model checker.

const lane = openLane(workerData as LaneRequest);
parentPort!.on('message', ([index, effort]: [number, number]) =>
  parentPort!.postMessage(lane.attempt(index, effort)),
);
