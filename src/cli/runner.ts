import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { CheckHost, LaneRequest, Listener, Runner } from '../jobs/check.ts';

function startRunner(request: LaneRequest, { onAnswer, onError }: Listener): Runner {
  const { port1: own, port2: port } = new MessageChannel();
  const worker = new Worker(join(import.meta.dirname, 'lane.cjs'), {
    workerData: { request, port },
    transferList: [port],
  });
  own.on('message', onAnswer);
  worker.on('error', onError);
  return {
    ask: (index, effort) => own.postMessage([index, effort]),
    collect() {
      const received = receiveMessageOnPort(own);
      if (received) onAnswer(received.message);
    },
    stop() {
      own.close();
      void worker.terminate();
    },
  };
}

export const THREADS: CheckHost = { startRunner, cores: availableParallelism(), canCollect: true };
