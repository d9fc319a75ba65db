import { useEffect, useMemo } from 'react';
import type { RivalTrial } from '../../jobs/distinguish.ts';
import { type Distinguished, useFaults } from '../store/faults.ts';
import { type Job, useJob } from '../workers/use-job.ts';
import { rivalWorker } from '../workers/workers.ts';

type Found = (RivalTrial & { of: Distinguished; goal: number }) | undefined;

const SECONDS = 10;

/** Runs the fault in view under its test, for the trace and the canvas to show beside the correct values. */
export function useRivalTrial(of: Distinguished, goal: number): void {
  const job = useMemo((): Job<Found> | undefined => {
    const probe = of.probes[goal];
    if (!probe) return undefined;
    return async (jobs) => {
      const trial = await jobs.tryRival(of.suspicion, of.suite.goals[goal].name, probe, SECONDS);
      return trial && { ...trial, of, goal };
    };
  }, [of, goal]);
  const { result: trial } = useJob(rivalWorker, job);
  useEffect(() => useFaults.setState({ trial }), [trial]);
}
