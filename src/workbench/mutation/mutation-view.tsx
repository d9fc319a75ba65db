import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf } from '../../model/wording.ts';
import { describeMisfit, describeScore, notesOnScore, obstacleToMutation } from '../../suites/mutation.ts';
import { FlawNote } from '../results/flaw-note.tsx';
import { useDocument } from '../store/document.ts';
import { cancelScoring, extendTests, scoreTests, scoringIn, useMutation } from '../store/mutation.ts';
import { showTab } from '../store/playback.ts';
import { type Generated, useIsStale, useResults } from '../store/results.ts';
import { MutantList } from './mutant-list.tsx';
import './mutation.css';

export function MutationView(): ReactNode {
  const model = useDocument(({ analysis }) => analysis.model);
  const { generated, running } = useResults();
  const isStale = useIsStale();
  const obstacle = model ? obstacleToMutation(model) : 'Tests are scored once the model has no errors.';
  if (obstacle) return <p className="empty">{obstacle}</p>;
  if (!generated || isStale || running) return <p className="empty">The tests are still being made.</p>;
  if (generated.flaw) return <FlawNote diagnostic={generated.flaw.diagnostic} />;
  return <Score generated={generated} />;
}

function Score({ generated }: { generated: Generated }): ReactNode {
  const state = useMutation();
  const { result, progress, isExtended } = state;
  const scoring = scoringIn(state);
  const score = (): void => void scoreTests(generated);
  if (result?.flaw) return <FlawNote diagnostic={result.flaw.diagnostic} />;
  if (!scoring && !progress) {
    return (
      <div className="empty">
        A mutant is the model with one small mistake. See how many of them the tests would catch.
        <button onClick={score}>Score {countOf(generated.suite.tests.length, 'test')}</button>
      </div>
    );
  }
  const report = scoring?.suite.mutation;
  const addable = isExtended || progress ? 0 : result!.extended.suite.mutation.added!;
  return (
    <div className="pane mutation">
      <div className="score inline">
        {progress && <LoaderCircle className="spinner" size={15} aria-hidden />}
        <p aria-live="polite">
          {progress ?? (
            <>
              <b>{describeScore(report!)}.</b> {notesOnScore(report!).join(' ')}
            </>
          )}
        </p>
        {progress && <button onClick={cancelScoring}>Cancel</button>}
        {!progress && report!.counts.undecided > 0 && <button onClick={score}>Score again</button>}
        {addable > 0 && (
          <button className="primary" onClick={extendTests}>
            Add {countOf(addable, 'test')}
          </button>
        )}
        {isExtended && <button onClick={() => showTab('tests')}>Show the tests</button>}
      </div>
      {report && report.misfits.length > 0 && (
        <ul className="misfits" aria-label="Tests that are left out">
          {report.misfits.map((misfit, i) => (
            <li key={i}>{describeMisfit(misfit)}</li>
          ))}
        </ul>
      )}
      {scoring && <MutantList scoring={scoring} />}
    </div>
  );
}
