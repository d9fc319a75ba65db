import type { ReactNode } from 'react';
import { TRACE_LABELS, type TraceFormatName } from '../../formats/traces/labels.ts';
import { isRunResult } from '../../suites/run/result.ts';
import { FileButton, Menu } from '../shell/controls.tsx';
import { download } from '../shell/download.ts';
import { useDocument } from '../store/document.ts';
import { messageOf, notify } from '../store/notice.ts';
import { showRecording, type Trace } from '../store/playback.ts';
import { readFile } from '../store/read-file.ts';
import { replayFile } from '../store/recordings.ts';
import { showRunResult } from '../store/run-result.ts';
import { quickWorker } from '../workers/workers.ts';

async function openTrace([picked]: File[]): Promise<void> {
  try {
    const file = await readFile(picked);
    if (isRunResult(file.text)) return showRunResult(file);
    void replayFile(file);
    showRecording(0);
  } catch (error) {
    notify(messageOf(error));
  }
}

export function OpenTraceButton(): ReactNode {
  const hasErrors = useDocument(({ analysis }) => !analysis.model);
  return (
    <FileButton
      title="Replay NuSMV’s text or XML traces on this model, or show a result of ‘telltale run’"
      disabled={hasErrors}
      open={openTrace}
    >
      Open a trace
    </FileButton>
  );
}

async function saveTrace({ model, title, ...trace }: Trace, format: TraceFormatName): Promise<void> {
  try {
    const [{ path, text }] = await quickWorker.run((jobs) =>
      jobs.exportTraces(model, [{ title, trace }], format),
    );
    download(path, text);
  } catch (error) {
    notify(`The trace cannot be saved: ${messageOf(error)}`);
  }
}

export function SaveTraceMenu({ trace }: { trace: Trace }): ReactNode {
  const items = Object.entries(TRACE_LABELS).map(([format, label]) => ({
    label,
    run: () => void saveTrace(trace, format as TraceFormatName),
  }));
  return (
    <Menu items={items}>
      <button>Save the trace</button>
    </Menu>
  );
}
