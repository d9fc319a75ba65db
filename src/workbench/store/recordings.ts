import { create } from 'zustand';
import type { ReplayResult } from '../../jobs/replay.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { type Quoter, quoterOf } from '../../suites/verdicts.ts';
import { replayWorker } from '../workers/workers.ts';
import { useDocument } from './document.ts';
import { type Finished, Rerun, type Running } from './rerun.ts';

type Replayed = ReplayResult & { quote: Quoter };

/** A file of traces that was opened beside the model. It is replayed anew as the model changes. */
interface RecordingsState {
  file?: SourceFile;
  replayed?: Finished<Replayed>;
  running?: Running;
}

export const useRecordings = create<RecordingsState>(() => ({}));

export const replaying = new Rerun<Replayed>({
  noun: 'replay',
  async run(model, timeoutSeconds) {
    const { file: trace } = useRecordings.getState();
    const { files, entry, smv } = useDocument.getState().analysis;
    const quote = quoterOf(files);
    if (!trace) return { traces: [], diagnostics: [], isTimedOut: false, quote };
    const request = { model, trace, smvText: smv && entry.text, timeoutSeconds };
    return { ...(await replayWorker.run((jobs) => jobs.replay(request))), quote };
  },
  stop: () => replayWorker.stop(),
  show: (replayed) => useRecordings.setState({ replayed }),
  showRunning: (running) => useRecordings.setState({ running }),
});

export function replayFile(file: SourceFile): Promise<void> {
  useRecordings.setState({ file, replayed: undefined });
  return replaying.start();
}

useDocument.subscribe((now, before) => {
  if (now.opening !== before.opening) useRecordings.setState({ file: undefined });
});
