import { type MessagePort, workerData } from 'node:worker_threads';
import { type LaneRequest, openLane } from '../jobs/lane.ts';

// The worker that runs one engine of the model checker.

const { request, port } = workerData as { request: LaneRequest; port: MessagePort };
const lane = openLane(request);
port.on('message', ([index, effort]: [number, number]) => port.postMessage(lane.attempt(index, effort)));
