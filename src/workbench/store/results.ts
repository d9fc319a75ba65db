import { proxy } from 'comlink';
import { create } from 'zustand';
import type { GenerateResult } from '../../jobs/assemble.ts';
import type { GenerateRequest } from '../../jobs/generate.ts';
import { searchWorker } from '../workers/workers.ts';
import { useDocument } from './document.ts';
import { type Finished, Rerun, type Running, useIsOutdated } from './rerun.ts';

export type Generated = Finished<GenerateResult>;

type TestOptions = Pick<GenerateRequest, 'cover' | 'count' | 'seed' | 'values'>;

interface ResultsState {
  generated?: Generated;
  running?: Running;
  options: TestOptions;
}

export const useResults = create<ResultsState>(() => ({ options: {} }));

export const generation = new Rerun<GenerateResult>({
  noun: 'search',
  run(model, timeoutSeconds, report) {
    const request = { model, goals: 'all', ...useResults.getState().options, timeoutSeconds } as const;
    return searchWorker.run((jobs) => jobs.generate(request, proxy(report)));
  },
  stop: () => searchWorker.stop(),
  show: (generated) => useResults.setState({ generated }),
  showRunning: (running) => useResults.setState({ running }),
});

export function useIsStale(): boolean {
  return useIsOutdated(useResults(({ generated }) => generated));
}

export function changeTestOptions(change: TestOptions): void {
  useResults.setState(({ options }) => ({ options: { ...options, ...change } }));
  void generation.start(true);
}

useDocument.subscribe((now, before) => {
  if (now.opening !== before.opening) useResults.setState({ options: {} });
});
