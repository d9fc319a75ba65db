import { create } from 'zustand';
import type { DistinguishRequest, DistinguishResult, RivalTrial, Suspicion } from '../../jobs/distinguish.ts';
import { SUITE_FORMAT } from '../../suites/suite.ts';
import { listening } from '../workers/host.ts';
import { faultWorker } from '../workers/workers.ts';
import { useDocument } from './document.ts';
import { type Finished, Rerun, type Running } from './rerun.ts';

export type Distinguished = Finished<DistinguishResult & { suspicion: Suspicion; mismatch?: string }>;

export type FaultView = 'test' | 'values' | 'strategy' | 'matrix' | 'diagnosis';

interface FaultsState {
  distinguished?: Distinguished;
  running?: Running;
  options: Pick<DistinguishRequest, 'stuckAt' | 'other' | 'matrix' | 'diagnose'>;
  /** Nothing is searched until the faults have been looked at. */
  isWanted: boolean;
  view: FaultView;
  /** The runs of one fault under its test. */
  trial?: RivalTrial & { of: Distinguished; goal: number };
}

const START: FaultsState = { options: {}, isWanted: false, view: 'test' };

export const useFaults = create<FaultsState>(() => START);

const NOTHING: DistinguishResult = {
  suite: { generator: 'telltale', format: SUITE_FORMAT, model: '', goals: [], tests: [] },
  places: [],
  traces: [],
  witnesses: [],
  probes: [],
  warnings: [],
  isTimedOut: false,
};

export const distinguishing = new Rerun<Omit<Distinguished, 'model' | 'meaning'>>({
  noun: 'search',
  async run(model, timeoutSeconds, report) {
    const { options, isWanted } = useFaults.getState();
    const suspicion = { model, stuckAt: options.stuckAt, other: options.other };
    if (!isWanted || model.variables.length === 0) return { ...NOTHING, suspicion };
    const onProgress = (progress: string, partial?: DistinguishResult): void =>
      report(progress, partial && { ...partial, suspicion });
    const result = await faultWorker.run<DistinguishResult | string>((jobs) =>
      jobs.distinguish({ model, ...options, timeoutSeconds }, listening(onProgress)),
    );
    return typeof result === 'string'
      ? { ...NOTHING, suspicion, mismatch: result }
      : { ...result, suspicion };
  },
  stop: () => faultWorker.stop(),
  show: (distinguished) => useFaults.setState({ distinguished }),
  showRunning: (running) => useFaults.setState({ running }),
});

export function wantFaults(): void {
  if (useFaults.getState().isWanted) return;
  useFaults.setState({ isWanted: true });
  void distinguishing.start(true);
}

export function changeFaultOptions(change: FaultsState['options']): void {
  useFaults.setState(({ options }) => ({ options: { ...options, ...change } }));
  void distinguishing.start();
}

/** The matrix and the diagnosis are worked out from when they are first shown. */
export function showFaultView(view: FaultView): void {
  const { matrix, diagnose } = useFaults.getState().options;
  useFaults.setState({ view });
  if (view === 'matrix' && !matrix && !diagnose) changeFaultOptions({ matrix: true });
  if (view === 'diagnosis' && !diagnose) changeFaultOptions({ diagnose: true });
}

useDocument.subscribe((now, before) => {
  if (now.opening !== before.opening) useFaults.setState(START, true);
});
