import type { ReactNode } from 'react';
import { useRecordings } from '../store/recordings.ts';
import { OpenTraceButton } from './trace-files.tsx';

/** The side of the view of a trace file or a run, under the name of the file. */
export function RecordingPane({ children }: { children: ReactNode }): ReactNode {
  const file = useRecordings((state) => state.file);
  return (
    <div className="pane side">
      <div className="bar plain">
        <h2 className="heading">{file?.path}</h2>
        <OpenTraceButton />
      </div>
      {children}
    </div>
  );
}
