import { type MessagePort, workerData } from 'node:worker_threads';
import { type LaneRequest, openLane } from '../jobs/lane.ts';
import { watchHeap } from './heap.ts';

// The worker that runs one engine of the model checker.

watchHeap();
const { request, port } = workerData as { request: LaneRequest; port: MessagePort };
const lane = openLane(request);
port.on('message', ([index, effort]: [number, number]) => port.postMessage(lane.attempt(index, effort)));
