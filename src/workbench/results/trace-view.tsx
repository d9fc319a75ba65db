import { RotateCcw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { addDeclaration } from '../../language/edits/declarations.ts';
import { writeKeptTest } from '../../language/printer/kept-test.ts';
import { succeeds, unusedName } from '../canvas/commands.ts';
import { PLOTS, Plots, WitnessPlots } from '../plots/plots-pane.tsx';
import { IconButton, Toggles } from '../shell/controls.tsx';
import { plainOptions } from '../shell/fields.tsx';
import { useDocument } from '../store/document.ts';
import {
  restartWalk,
  resumeWalk,
  showTab,
  showTest,
  type Trace,
  usePlayback,
  useTrace,
  walkOnFrom,
} from '../store/playback.ts';
import { useRecordings } from '../store/recordings.ts';
import { Moves } from './moves.tsx';
import { RecordingList, RecordingSummary } from './recordings.tsx';
import { RunCaseList, RunCaseSteps, RunCaseSummary } from './run-result.tsx';
import { MOST_VARIABLES_SHOWN } from './trace-cells.ts';
import { OpenTraceButton, SaveTraceMenu } from './trace-files.tsx';
import { TraceTable } from './trace-table.tsx';
import { Waveform } from './waveform.tsx';

const LOOKS: Record<string, (props: { trace: Trace }) => ReactNode> = {
  Table: TraceTable,
  Waveform,
  Plots,
  Witness: WitnessPlots,
};

function keepAsTest({ model, steps }: Trace): void {
  const name = unusedName('Walk');
  const text = writeKeptTest(model, useDocument.getState().shown.context.root, name, steps);
  if (!succeeds((file) => addDeclaration(file, 'test', text))) return;
  showTest(name);
  showTab('tests');
}

export function TraceView(): ReactNode {
  const trace = useTrace();
  const isWalk = usePlayback(({ source }) => source?.kind === 'walk');
  const isRecording = usePlayback(({ source }) => source?.kind === 'recording');
  const isRun = useRecordings(({ run }) => run !== undefined);
  const isEvidence = usePlayback(({ source }) => source?.kind === 'evidence');
  const walked = usePlayback((state) => state.walked);
  const hasErrors = useDocument(({ analysis }) => !analysis.model);
  const isSmv = useDocument(({ analysis }) => analysis.smv !== undefined);
  const [wanted, setLook] = useState('Table');
  const looks = [
    ...plainOptions(['Table', 'Waveform']),
    ...(trace?.model.timing === 'real-time' ? PLOTS : []),
  ];
  const look = looks.some(([each]) => each === wanted) ? wanted : 'Table';
  const Look = LOOKS[look];
  const [List, Summary] = isRun ? [RunCaseList, RunCaseSummary] : [RecordingList, RecordingSummary];
  if (!trace && !(isWalk && walked) && !isRecording) {
    return (
      <div className="empty">
        {hasErrors
          ? 'The model can be stepped through once it has no errors.'
          : 'Pick a test to see its trace, or choose each move yourself.'}
        {!hasErrors && <button onClick={resumeWalk}>Step by hand</button>}
        {!hasErrors && <OpenTraceButton />}
      </div>
    );
  }
  return (
    <div className="split">
      {isWalk && walked && (
        <fieldset className="pane side" disabled={hasErrors}>
          <div className="bar plain">
            <h2 className="heading">Next move</h2>
            <IconButton label="Start again" icon={RotateCcw} onClick={restartWalk} />
          </div>
          <Moves walked={walked} />
        </fieldset>
      )}
      {isRecording && <List />}
      {isRecording && !trace && (
        <div className="pane">
          <Summary />
          {isRun && <RunCaseSteps />}
        </div>
      )}
      {trace && (
        <div className="pane">
          <div className="bar plain">
            <h2 className="heading">{trace.title}</h2>
            {trace.model.variables.length > MOST_VARIABLES_SHOWN && (
              <small>The first {MOST_VARIABLES_SHOWN} variables</small>
            )}
            {!(isWalk && isSmv) && (
              <button disabled={hasErrors} onClick={() => (isWalk ? keepAsTest(trace) : walkOnFrom(trace))}>
                {isWalk ? 'Keep as a test' : 'Step on from here'}
              </button>
            )}
            {((isRecording && !isRun) || isEvidence) && <SaveTraceMenu trace={trace} />}
            {!isRecording && <OpenTraceButton />}
            <Toggles label="Look" value={look} options={looks} choose={setLook} />
          </div>
          {isRecording && <Summary />}
          <Look trace={trace} />
        </div>
      )}
    </div>
  );
}
