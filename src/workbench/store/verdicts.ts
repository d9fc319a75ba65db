import { create } from 'zustand';
import type { CheckResult } from '../../jobs/check.ts';
import { contractsIn } from '../../model/queries.ts';
import { type Quoter, quoterOf } from '../../suites/verdicts.ts';
import { listening } from '../workers/host.ts';
import { checkWorker } from '../workers/workers.ts';
import { useDocument } from './document.ts';
import { type Finished, Rerun, type Running } from './rerun.ts';

export type Checked = Finished<CheckResult & { quote: Quoter }>;

interface VerdictsState {
  checked?: Checked;
  running?: Running;
  /** Whether the states that can be reached are counted. */
  counts: boolean;
}

const NOTHING_ASKED: CheckResult = { verdicts: [], warnings: [], isTimedOut: false };

export const useVerdicts = create<VerdictsState>(() => ({ counts: false }));

export const checking = new Rerun<CheckResult & { quote: Quoter }>({
  noun: 'check',
  async run(model, timeoutSeconds, report) {
    const { counts: count } = useVerdicts.getState();
    const quote = quoterOf(useDocument.getState().analysis.files, Infinity);
    const isIdle = !count && model.properties.length + contractsIn(model).length === 0;
    if (isIdle && timeoutSeconds) return { ...NOTHING_ASKED, quote };
    const onProgress = (progress: string, partial: CheckResult): void =>
      report(progress, { ...partial, quote });
    return {
      ...(await checkWorker.run((jobs) =>
        jobs.check({ model, count, contracts: true, timeoutSeconds }, listening(onProgress)),
      )),
      quote,
    };
  },
  stop: () => checkWorker.stop(),
  show: (checked) => useVerdicts.setState({ checked }),
  showRunning: (running) => useVerdicts.setState({ running }),
});

export function countStates(counts: boolean): void {
  useVerdicts.setState({ counts });
  void checking.start(true);
}

useDocument.subscribe((now, before) => {
  if (now.opening !== before.opening) useVerdicts.setState({ counts: false });
});
