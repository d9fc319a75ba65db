import type { ReactNode } from 'react';
import type { Verdict } from '../../jobs/check.ts';
import {
  describeCount,
  describeEnd,
  describeEvidence,
  describeVerdict,
  nameOfEnd,
  outcomeOfVerdict,
} from '../../suites/verdicts.ts';
import { ADD } from '../inspector/additions.ts';
import { useDocument } from '../store/document.ts';
import { chosenVerdict, showEvidence, showTab, usePlayback, useTrace } from '../store/playback.ts';
import { type Checked, countStates, useVerdicts } from '../store/verdicts.ts';
import { LongList } from './long-list.tsx';
import { Mark } from './outcome-mark.tsx';
import { PlaceLink, Reason } from './reason.tsx';
import { OpenTraceButton, SaveTraceMenu } from './trace-files.tsx';
import { TraceTable } from './trace-table.tsx';

export function VerdictsView(): ReactNode {
  const checked = useVerdicts((state) => state.checked);
  const hasErrors = useDocument(({ analysis }) => !analysis.model);
  const isSmv = useDocument(({ analysis }) => analysis.smv !== undefined);
  if (!checked && hasErrors) {
    return (
      <div className="empty">
        Properties are checked once the model has no errors.
        <button onClick={() => showTab('problems')}>Show the problems</button>
      </div>
    );
  }
  if (!checked) return null;
  if (checked.verdicts.length > 0 || typeof checked.deadlock === 'object') {
    return <Verdicts checked={checked} />;
  }
  return (
    <div className="empty">
      {isSmv ? 'Write an INVARSPEC, a SPEC or an LTLSPEC' : 'Say what must always be so'}, and its verdict
      shows here.
      {!isSmv && <button onClick={ADD.property.run}>Add a property</button>}
      <Count checked={checked} />
    </div>
  );
}

function Count({ checked: { reachableStates } }: { checked: Checked }): ReactNode {
  const { counts, running } = useVerdicts();
  return (
    <label className="inline">
      <input type="checkbox" checked={counts} onChange={({ target }) => countStates(target.checked)} />
      {counts && !running ? describeCount(reachableStates) : 'Count the states'}
    </label>
  );
}

function Verdicts({ checked }: { checked: Checked }): ReactNode {
  const { model, verdicts, deadlock } = checked;
  const source = usePlayback((state) => state.source);
  const trace = useTrace();
  const current = chosenVerdict(checked, source);
  const stuck = typeof deadlock === 'object' ? deadlock : undefined;
  const evidence = current < verdicts.length ? verdicts[current].evidence : stuck;
  const shown = trace?.steps === evidence?.steps ? trace : undefined;

  function row(index: number): ReactNode {
    const verdict = verdicts.at(index);
    return (
      <>
        <span role="gridcell" className="inline">
          {verdict ? (
            <Mark outcome={outcomeOfVerdict(verdict)} label={verdict.verdict ?? 'computed'} />
          ) : (
            <Mark outcome="undecided" label="warning" />
          )}
          <b>{verdict?.name ?? nameOfEnd(model).replace(/^./, (first) => first.toUpperCase())}</b>
        </span>
        <small role="gridcell">{verdict ? describeVerdict(verdict) : 'can be reached'}</small>
      </>
    );
  }

  return (
    <div className="split">
      <div className="pane side">
        <LongList
          className="goals"
          label="Properties"
          count={verdicts.length + Number(stuck !== undefined)}
          current={current}
          choose={(index) => showEvidence(verdicts.at(index)?.name ?? null)}
          row={row}
        />
        <footer>
          <Count checked={checked} />
          <OpenTraceButton />
        </footer>
      </div>
      <div className="pane">
        <div className="summary verdict">
          {current < verdicts.length ? (
            <Statement checked={checked} verdict={verdicts[current]} />
          ) : (
            describeEnd(model)
          )}
          {shown && (
            <div className="inline spread">
              <small>{describeEvidence(model, shown, checked.quote)}</small>
              <SaveTraceMenu trace={shown} />
            </div>
          )}
        </div>
        {shown && <TraceTable trace={shown} />}
      </div>
    </div>
  );
}

/** The property as it is written, with the part that decides marked. */
function Statement({ checked: { quote }, verdict }: { checked: Checked; verdict: Verdict }): ReactNode {
  const { span, reason, evidence } = verdict;
  const part = evidence?.blame?.span;
  const between = (start: number, end: number): string => quote({ ...span, start, end });
  return (
    <>
      <div className="statement">
        <code>
          {between(span.start, part?.start ?? span.end)}
          {part && <mark>{quote(part)}</mark>}
          {part && between(part.end, span.end)}
        </code>
        <PlaceLink span={part ?? span} />
      </div>
      {reason && <Reason {...reason} />}
    </>
  );
}
