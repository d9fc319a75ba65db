import { create } from 'zustand';
import type { ReplayResult } from '../../jobs/replay.ts';
import type { WalkResult } from '../../jobs/walk.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import type { RunResult } from '../../suites/run/result.ts';
import { type Quoter, quoterOf } from '../../suites/verdicts.ts';
import { replayWorker } from '../workers/workers.ts';
import { useDocument } from './document.ts';
import { type Finished, Rerun, type Running } from './rerun.ts';
import { casesIn, type RunCase, walkThrough } from './run-cases.ts';

type Replayed = ReplayResult & { quote: Quoter; ran?: { shown: RunCase; walked?: WalkResult } };

/** A file of traces, or the result of a run, that was opened beside the model. It is replayed anew as the model changes. */
interface RecordingsState {
  file?: SourceFile;
  /** Of a result, only the case in view is followed on the model. */
  run?: { result: RunResult; cases: RunCase[]; shown?: RunCase };
  replayed?: Finished<Replayed>;
  running?: Running;
}

export const useRecordings = create<RecordingsState>(() => ({}));

export const replaying = new Rerun<Replayed>({
  noun: 'replay',
  async run(model, timeoutSeconds) {
    const { file: trace, run } = useRecordings.getState();
    const { files, entry, smv } = useDocument.getState().analysis;
    const quote = quoterOf(files);
    const nothing = { traces: [], diagnostics: [], isTimedOut: false, quote };
    if (run?.shown) {
      return { ...nothing, ran: { shown: run.shown, walked: await walkThrough(model, run.shown) } };
    }
    if (!trace || run) return nothing;
    const request = { model, trace, smvText: smv && entry.text, timeoutSeconds };
    return { ...(await replayWorker.run((jobs) => jobs.replay(request))), quote };
  },
  stop: () => replayWorker.stop(),
  show: (replayed) => useRecordings.setState({ replayed }),
  showRunning: (running) => useRecordings.setState({ running }),
});

export function replayFile(file: SourceFile): Promise<void> {
  useRecordings.setState({ file, run: undefined, replayed: undefined });
  return replaying.start();
}

export function keepRunResult(file: SourceFile, result: RunResult): void {
  useRecordings.setState({ file, run: { result, cases: casesIn(result) }, replayed: undefined });
}

export function followCase(index: number): void {
  const { run } = useRecordings.getState();
  if (!run || run.shown === run.cases[index]) return;
  useRecordings.setState({ run: { ...run, shown: run.cases[index] }, replayed: undefined });
  void replaying.start();
}

useDocument.subscribe((now, before) => {
  if (now.opening !== before.opening) useRecordings.setState({ file: undefined, run: undefined });
});
