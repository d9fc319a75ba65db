import type { ReactNode } from 'react';
import { describePlace, isError } from '../../model/diagnostic.ts';
import { describeRecording } from '../../suites/verdicts.ts';
import { showRecording, usePlayback } from '../store/playback.ts';
import { useRecordings } from '../store/recordings.ts';
import { LongList } from './long-list.tsx';
import { Mark } from './outcome-mark.tsx';
import { Reason } from './reason.tsx';
import { RecordingPane } from './recording-pane.tsx';

function useChosenIndex(): number {
  return usePlayback(({ source }) => (source?.kind === 'recording' ? source.index : 0));
}

export function RecordingList(): ReactNode {
  const { replayed } = useRecordings();
  const current = useChosenIndex();

  function row(index: number): ReactNode {
    const { model, traces, quote } = replayed!;
    const { outcome, summary } = describeRecording(model, traces[index], quote);
    return (
      <span role="gridcell" className="inline">
        <Mark outcome={outcome} label={summary} />
        <b>{traces[index].title}</b>
      </span>
    );
  }

  return (
    <RecordingPane>
      <LongList
        className="goals"
        label="Traces in the file"
        count={replayed?.traces.length ?? 0}
        current={current}
        choose={showRecording}
        row={row}
      />
    </RecordingPane>
  );
}

export function RecordingSummary(): ReactNode {
  const replayed = useRecordings((state) => state.replayed);
  const index = useChosenIndex();
  const trace = replayed?.traces.at(index);
  if (!replayed) return null;
  const description = trace && describeRecording(replayed.model, trace, replayed.quote);
  return (
    <div className="summary verdict">
      {description && <span>This is {description.summary}.</span>}
      {description?.notes.map((note) => (
        <small key={note}>{note}</small>
      ))}
      {[...(trace?.diagnostics ?? []), ...replayed.diagnostics].map((each, i) => (
        <Reason
          key={i}
          text={`${describePlace(each.span)}: ${each.message}`}
          causes={isError(each) ? (trace?.causes ?? []) : []}
        />
      ))}
    </div>
  );
}
