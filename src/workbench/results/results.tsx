import { LoaderCircle } from 'lucide-react';
import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { describeProgress } from '../../jobs/control.ts';
import { isError } from '../../model/diagnostic.ts';
import { BehavioursView } from '../behaviours/behaviours-view.tsx';
import { useDocument } from '../store/document.ts';
import { type ResultsTab, showTab, usePlayback } from '../store/playback.ts';
import { useProblems } from '../store/problems.ts';
import { cancelGeneration, generateTests, useIsStale, useResults } from '../store/results.ts';
import { ProblemsView } from './problems-view.tsx';
import { Scrubber } from './scrubber.tsx';
import { TestsView } from './tests-view.tsx';
import { TraceView } from './trace-view.tsx';
import './results.css';

function useShowsStale(): boolean {
  const isEmpty = useResults(({ generated }) => !generated?.flaw && !generated?.suite.goals.length);
  return useIsStale() && !isEmpty;
}

export function Results(): ReactNode {
  const tab = usePlayback((state) => state.tab);
  const isWalk = usePlayback(({ source }) => source?.kind === 'walk');
  const problems = useProblems();
  const look = useShowsStale() ? 'fill stale' : 'fill';
  return (
    <Tabs.Root className="pane results" value={tab} onValueChange={(value) => showTab(value as ResultsTab)}>
      <div className="bar">
        <Tabs.List className="tabs" aria-label="Results">
          <Tabs.Trigger value="tests">Tests</Tabs.Trigger>
          <Tabs.Trigger value="behaviours">Behaviours</Tabs.Trigger>
          <Tabs.Trigger value="trace">Trace</Tabs.Trigger>
          <Tabs.Trigger value="problems">
            Problems
            {problems.length > 0 && (
              <span className={problems.some(isError) ? 'badge error' : 'badge warning'}>
                {problems.length}
              </span>
            )}
          </Tabs.Trigger>
        </Tabs.List>
        <div className="status inline" role="status">
          <Status />
        </div>
        <Scrubber />
      </div>
      <Tabs.Content className={look} value="tests" tabIndex={-1}>
        <TestsView />
      </Tabs.Content>
      <Tabs.Content className="fill" value="behaviours" tabIndex={-1}>
        <BehavioursView />
      </Tabs.Content>
      <Tabs.Content className={isWalk ? 'fill' : look} value="trace" tabIndex={-1}>
        <TraceView />
      </Tabs.Content>
      <Tabs.Content className="fill" value="problems" tabIndex={-1}>
        <ProblemsView problems={problems} />
      </Tabs.Content>
    </Tabs.Root>
  );
}

function Status(): ReactNode {
  const { running, generated } = useResults();
  const isStale = useShowsStale();
  const hasErrors = useDocument(({ analysis }) => !analysis.model);
  if (running && (running.progress || !running.isAutomatic)) {
    return (
      <>
        <LoaderCircle className="spinner" size={15} aria-hidden />
        <span>{running.progress ? describeProgress(running.progress) : 'Searching'}</span>
        <button onClick={cancelGeneration}>Cancel</button>
      </>
    );
  }
  if (isStale) {
    return <span>Stale: these results are for an older text{hasErrors && ', and this one has errors'}.</span>;
  }
  if (!generated?.isCutShort) return null;
  return (
    <>
      <span>The search was cut short.</span>
      <button onClick={() => void generateTests()}>Search without a time limit</button>
    </>
  );
}
