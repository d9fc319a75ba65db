import { RotateCcw } from 'lucide-react';
import { ToggleGroup } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { addDeclaration } from '../../language/edits/declarations.ts';
import { writeKeptTest } from '../../language/printer/kept-test.ts';
import { succeeds, unusedName } from '../canvas/commands.ts';
import { IconButton } from '../shell/controls.tsx';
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
import { Moves } from './moves.tsx';
import { MOST_VARIABLES_SHOWN, TraceTable } from './trace-table.tsx';
import { Waveform } from './waveform.tsx';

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
  const walked = usePlayback((state) => state.walked);
  const hasErrors = useDocument(({ analysis }) => !analysis.model);
  const [look, setLook] = useState('table');
  if (!trace && !(isWalk && walked)) {
    return (
      <div className="empty">
        {hasErrors
          ? 'The model can be stepped through once it has no errors.'
          : 'Pick a test to see its trace, or choose each move yourself.'}
        {!hasErrors && <button onClick={resumeWalk}>Step by hand</button>}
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
      {trace && (
        <div className="pane">
          <div className="bar plain">
            <h2 className="heading">{trace.title}</h2>
            {trace.model.variables.length > MOST_VARIABLES_SHOWN && (
              <small>The first {MOST_VARIABLES_SHOWN} variables</small>
            )}
            <button disabled={hasErrors} onClick={() => (isWalk ? keepAsTest(trace) : walkOnFrom(trace))}>
              {isWalk ? 'Keep as a test' : 'Step on from here'}
            </button>
            <ToggleGroup.Root
              className="toggles"
              type="single"
              aria-label="Look"
              value={look}
              onValueChange={(value) => setLook(value || look)}
            >
              <ToggleGroup.Item value="table">Table</ToggleGroup.Item>
              <ToggleGroup.Item value="waveform">Waveform</ToggleGroup.Item>
            </ToggleGroup.Root>
          </div>
          {look === 'table' ? <TraceTable trace={trace} /> : <Waveform trace={trace} />}
        </div>
      )}
    </div>
  );
}
