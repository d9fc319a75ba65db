import type { Remote } from 'comlink';
import { useEffect, useState } from 'react';
import { describeFailure } from '../../jobs/control.ts';
import { Stopped, type WorkerHost } from './host.ts';
import type { Jobs } from './jobs.worker.ts';

export interface JobState<Result> {
  /** The latest, which stays while the next is worked out. */
  result?: Result;
  error?: string;
  isRunning: boolean;
}

export type Job<Result> = (jobs: Remote<Jobs>) => Promise<Result>;

/** Runs a job for as long as a view shows it, and again whenever the job is another function. */
export function useJob<Result>(
  host: WorkerHost<Jobs>,
  job: Job<Result> | undefined,
  pauseMs = 150,
): JobState<Result> {
  const [ended, setEnded] = useState<{ job?: Job<Result>; result?: Result; error?: string }>({});
  useEffect(() => {
    if (!job) return undefined;
    const timer = setTimeout(() => {
      host.run(job).then(
        (result) => setEnded({ job, result }),
        (error: unknown) =>
          error instanceof Stopped || setEnded({ job, error: describeFailure('The search', error) }),
      );
    }, pauseMs);
    return () => {
      clearTimeout(timer);
      host.stop();
    };
  }, [host, job, pauseMs]);
  return { result: ended.result, error: ended.error, isRunning: job !== undefined && ended.job !== job };
}
