import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { LaneRequest, Runner } from '../jobs/check.ts';

type Attempt = Awaited<ReturnType<Runner['attempt']>>;

export function startRunner(request: LaneRequest): Runner {
  const worker = new Worker(join(import.meta.dirname, 'lane.cjs'), { workerData: request });
  let waiting: { resolve: (attempt: Attempt) => void; reject: (error: Error) => void };
  worker.on('message', (attempt: Attempt) => waiting.resolve(attempt));
  worker.on('error', (error) => waiting.reject(error));
  return {
    attempt: (index, effort) =>
      new Promise((resolve, reject) => {
        waiting = { resolve, reject };
        worker.postMessage([index, effort]);
      }),
    stop: () => void worker.terminate(),
  };
}
