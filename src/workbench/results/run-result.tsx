import type { ReactNode } from 'react';
import { quoted } from '../../model/wording.ts';
import { describeChanges, describeStimulus } from '../../suites/describe.ts';
import { describeShrinking, describeTotals, describeVerdict } from '../../suites/run/describe-run.ts';
import { OUTCOMES } from '../../suites/run/result.ts';
import { goToStep, showRecording, usePlayback } from '../store/playback.ts';
import { useRecordings } from '../store/recordings.ts';
import { LongList } from './long-list.tsx';
import { Mark } from './outcome-mark.tsx';
import { Reason } from './reason.tsx';
import { RecordingPane } from './recording-pane.tsx';

export function RunCaseList(): ReactNode {
  const { run } = useRecordings();
  const { result, cases, shown } = run!;
  const row = (index: number): ReactNode => (
    <span role="gridcell" className="inline">
      <Mark outcome={OUTCOMES[cases[index].test.verdict]} label={cases[index].test.verdict} />
      <b>{cases[index].title}</b>
    </span>
  );
  return (
    <RecordingPane>
      <small className="summary">{describeTotals(result.tests)}</small>
      <LongList
        className="goals"
        label="Tests of the run"
        count={cases.length}
        current={shown ? cases.indexOf(shown) : 0}
        choose={showRecording}
        row={row}
      />
    </RecordingPane>
  );
}

export function RunCaseSummary(): ReactNode {
  const { run, replayed } = useRecordings();
  if (!run?.shown) return null;
  const { test, account } = run.shown;
  const obstacle = replayed?.ran?.walked?.obstacle;
  const notes = [
    `The test ${test.verdict === 'inconclusive' ? 'was ' : ''}${describeVerdict(test)}.`,
    describeShrinking(test),
    replayed && replayed.model.name !== run.result.model && `It was run for ${quoted(run.result.model)}.`,
  ];
  return (
    <div className="summary verdict">
      {account && <span>{account.finding.message}</span>}
      <small>{notes.filter(Boolean).join(' ')}</small>
      {obstacle && <Reason text={`This model cannot follow it. ${obstacle.text}`} causes={obstacle.causes} />}
    </div>
  );
}

/** The test's own steps, where the model gives no trace for them. */
export function RunCaseSteps(): ReactNode {
  const replayed = useRecordings((state) => state.replayed);
  const chosen = usePlayback((state) => state.step);
  const steps = replayed?.ran?.shown.account?.steps;
  if (!steps) return null;
  const row = (index: number): ReactNode => (
    <>
      <small role="gridcell">{index}</small>
      <code role="gridcell">{describeStimulus(steps[index])}</code>
      <span role="gridcell">
        {describeChanges(replayed.model, steps[index], steps[index - 1]).join('; ')}
      </span>
    </>
  );
  const current = chosen >= 0 && chosen < steps.length ? chosen : steps.length - 1;
  return (
    <LongList
      className="steps"
      label="Steps of the run"
      count={steps.length}
      current={current}
      choose={goToStep}
      row={row}
    />
  );
}
