import { LoaderCircle } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type ReactNode, useEffect } from 'react';
import { isError } from '../../model/diagnostic.ts';
import { outcomeOfVerdict } from '../../suites/verdicts.ts';
import { BehavioursView } from '../behaviours/behaviours-view.tsx';
import { DerivationView } from '../derivation/derivation-view.tsx';
import { FaultsView } from '../faults/faults-view.tsx';
import { MutationView } from '../mutation/mutation-view.tsx';
import { keepFocusIn } from '../shell/keep-focus.ts';
import { hasDerivations } from '../shell/job-commands.ts';
import { useDocument } from '../store/document.ts';
import { type ResultsTab, showTab, usePlayback } from '../store/playback.ts';
import { useProblems } from '../store/problems.ts';
import { useVerdicts } from '../store/verdicts.ts';
import { useJobInView } from './job-in-view.ts';
import { ProblemsView } from './problems-view.tsx';
import { Scrubber } from './scrubber.tsx';
import { TestsView } from './tests-view.tsx';
import { TraceView } from './trace-view.tsx';
import { VerdictsView } from './verdicts-view.tsx';
import './results.css';

/** A model that has faults and asks nothing else opens with those. */
function showFirstTab(): void {
  const { model } = useDocument.getState().analysis;
  if (model?.faults.length && model.goals.length + model.properties.length === 0) showTab('faults');
}

export function Results({ tools }: { tools?: ReactNode }): ReactNode {
  const canDerive = useDocument(({ shown }) => hasDerivations(shown));
  const tab = usePlayback((state) => (state.tab === 'derivation' && !canDerive ? 'tests' : state.tab));
  const isWalk = usePlayback(({ source }) => source?.kind === 'walk');
  const problems = useProblems();
  const failing = useVerdicts(
    ({ checked }) => checked?.verdicts.filter((each) => outcomeOfVerdict(each) === 'negative').length ?? 0,
  );
  const opening = useDocument((state) => state.opening);
  useEffect(showFirstTab, [opening]);
  const look = useJobInView().isStale ? 'fill stale' : 'fill';
  return (
    <Tabs.Root
      className="pane results"
      ref={keepFocusIn}
      value={tab}
      onValueChange={(value) => showTab(value as ResultsTab)}
    >
      <div className="bar">
        <Tabs.List className="tabs" aria-label="Results">
          <Tabs.Trigger value="tests">Tests</Tabs.Trigger>
          <Tabs.Trigger value="properties">
            Properties
            {failing > 0 && <span className="badge error">{failing}</span>}
          </Tabs.Trigger>
          <Tabs.Trigger value="faults">Faults</Tabs.Trigger>
          <Tabs.Trigger value="mutation">Mutation</Tabs.Trigger>
          <Tabs.Trigger value="behaviours">Behaviours</Tabs.Trigger>
          <Tabs.Trigger value="trace">Trace</Tabs.Trigger>
          {canDerive && <Tabs.Trigger value="derivation">Derivation</Tabs.Trigger>}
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
        {tools}
      </div>
      <Tabs.Content className={look} value="tests" tabIndex={-1}>
        <TestsView />
      </Tabs.Content>
      <Tabs.Content className={look} value="properties" tabIndex={-1}>
        <VerdictsView />
      </Tabs.Content>
      <Tabs.Content className={look} value="faults" tabIndex={-1}>
        <FaultsView />
      </Tabs.Content>
      <Tabs.Content className="fill" value="mutation" tabIndex={-1}>
        <MutationView />
      </Tabs.Content>
      <Tabs.Content className="fill" value="behaviours" tabIndex={-1}>
        <BehavioursView />
      </Tabs.Content>
      <Tabs.Content className={isWalk ? 'fill' : look} value="trace" tabIndex={-1}>
        <TraceView />
      </Tabs.Content>
      <Tabs.Content className="fill" value="derivation" tabIndex={-1}>
        <DerivationView />
      </Tabs.Content>
      <Tabs.Content className="fill" value="problems" tabIndex={-1}>
        <ProblemsView problems={problems} />
      </Tabs.Content>
    </Tabs.Root>
  );
}

function Status(): ReactNode {
  const { job, running, isStale, cutShort } = useJobInView();
  const hasErrors = useDocument(({ analysis }) => !analysis.model);
  if (running && (running.progress || !running.isAutomatic)) {
    return (
      <>
        <LoaderCircle className="spinner" size={15} aria-hidden />
        <span>{running.progress ?? 'Searching'}</span>
        <button onClick={job.cancel}>Cancel</button>
      </>
    );
  }
  if (isStale) {
    return <span>Stale: these results are for an older text{hasErrors && ', and this one has errors'}.</span>;
  }
  if (!cutShort) return null;
  return (
    <>
      <span title={cutShort.cause}>{cutShort.cause}</span>
      <button onClick={() => void job.start()}>{cutShort.offer}</button>
    </>
  );
}
