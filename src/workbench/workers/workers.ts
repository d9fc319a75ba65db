import { WorkerHost } from './host.ts';
import type { Jobs } from './jobs.worker.ts';
import type { LayoutApi } from './layout.worker.ts';

const startJobs = (): Worker => new Worker(new URL('./jobs.worker.ts', import.meta.url), { type: 'module' });

export const searchWorker = new WorkerHost<Jobs>(startJobs);

export const checkWorker = new WorkerHost<Jobs>(startJobs);

export const reviewWorker = new WorkerHost<Jobs>(startJobs);

export const replayWorker = new WorkerHost<Jobs>(startJobs);

export const diagramWorker = new WorkerHost<Jobs>(startJobs);

export const derivationWorker = new WorkerHost<Jobs>(startJobs);

export const faultWorker = new WorkerHost<Jobs>(startJobs);

export const mutationWorker = new WorkerHost<Jobs>(startJobs);

export const rivalWorker = new WorkerHost<Jobs>(startJobs);

export const simulationWorker = new WorkerHost<Jobs>(startJobs);

export const formulaWorker = new WorkerHost<Jobs>(startJobs);

/** For stepping and export, which must not wait for a long search. */
export const quickWorker = new WorkerHost<Jobs>(startJobs);

export const layoutWorker = new WorkerHost<LayoutApi>(
  () => new Worker(new URL('./layout.worker.ts', import.meta.url), { type: 'module' }),
);
