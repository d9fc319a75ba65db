import { create } from 'zustand';
import type { TabledResult } from '../../jobs/cover-causes.ts';
import type { GenerateRequest } from '../../jobs/generate.ts';
import { causeGraphOf, isGraph } from '../../model/cause-graph.ts';
import type { Model } from '../../model/model.ts';
import type { Criterion } from '../../suites/criteria.ts';
import { listening } from '../workers/host.ts';
import { searchWorker } from '../workers/workers.ts';
import { useDocument } from './document.ts';
import { type Finished, Rerun, type Running, useIsOutdated } from './rerun.ts';

export type Generated = Finished<TabledResult>;

type TestOptions = Pick<GenerateRequest, 'cover' | 'tests' | 'safetyFor' | 'count' | 'seed' | 'values'>;

interface ResultsState {
  generated?: Generated;
  running?: Running;
  options: TestOptions;
}

const MOST_VARIABLES_TABLED_UNASKED = 500;

export const useResults = create<ResultsState>(() => ({ options: {} }));

/** Until the user chooses, a Boolean graph that asks nothing else gets its decision table. */
export function coverageOf(model: Model, options: TestOptions): Criterion | undefined {
  if ('cover' in options) return options.cover;
  const asksNothing = model.goals.length + model.properties.length + model.faults.length === 0;
  const isSmall = model.variables.length <= MOST_VARIABLES_TABLED_UNASKED;
  return asksNothing && isSmall && isGraph(causeGraphOf(model)) ? 'causes' : undefined;
}

export const generation = new Rerun<TabledResult>({
  noun: 'search',
  run(model, timeoutSeconds, report) {
    const { options } = useResults.getState();
    const request = {
      model,
      goals: 'all',
      ...options,
      cover: coverageOf(model, options),
      timeoutSeconds,
    } as const;
    return searchWorker.run((jobs) => jobs.generate(request, listening(report)));
  },
  stop: () => searchWorker.stop(),
  show: (generated) => useResults.setState({ generated }),
  showRunning: (running) => useResults.setState({ running }),
});

export function useIsStale(): boolean {
  return useIsOutdated(useResults(({ generated }) => generated));
}

export function changeTestOptions(change: TestOptions, isAutomatic = true): void {
  useResults.setState(({ options }) => ({ options: { ...options, ...change } }));
  void generation.start(isAutomatic);
}

/** The user has asked for these, so the search goes on until it is done. */
export function offerSafetyTests(hazard: string, isWanted: boolean): void {
  const others = (useResults.getState().options.safetyFor ?? []).filter((name) => name !== hazard);
  changeTestOptions({ safetyFor: isWanted ? [...others, hazard] : others }, !isWanted);
}

useDocument.subscribe((now, before) => {
  if (now.opening !== before.opening) useResults.setState({ options: {} });
});
