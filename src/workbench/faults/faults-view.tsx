import { type ReactNode, useEffect, useMemo } from 'react';
import { BETTER_NOT_EXCLUDED, testsByGoal } from '../../suites/describe.ts';
import { notesOn } from '../../suites/describe-faults.ts';
import { DecisionTree } from '../results/decision-tree.tsx';
import { FlawNote } from '../results/flaw-note.tsx';
import { GoalList } from '../results/goal-list.tsx';
import { Reason } from '../results/reason.tsx';
import { BranchChoice, Steps } from '../results/test-steps.tsx';
import { TraceTable } from '../results/trace-table.tsx';
import { Toggles } from '../shell/controls.tsx';
import type { Option } from '../shell/fields.tsx';
import { useDocument } from '../store/document.ts';
import { type Distinguished, type FaultView, showFaultView, useFaults, wantFaults } from '../store/faults.ts';
import { chosenTest, showFault, usePlayback, useTrace } from '../store/playback.ts';
import { DiagnosisView } from './diagnosis-view.tsx';
import { FaultOptions } from './fault-options.tsx';
import { MatrixView } from './matrix-view.tsx';
import { StrategyView } from './strategy-view.tsx';
import { useRivalTrial } from './use-rival-trial.ts';
import './faults.css';

export function FaultsView(): ReactNode {
  const distinguished = useFaults((state) => state.distinguished);
  const hasErrors = useDocument(({ analysis }) => !analysis.model);
  const opening = useDocument((state) => state.opening);
  useEffect(wantFaults, [opening]);
  if (distinguished?.flaw) return <FlawNote diagnostic={distinguished.flaw.diagnostic} />;
  if (distinguished?.suite.goals.length) return <Faults distinguished={distinguished} />;
  if (hasErrors) return <p className="empty">Faults are tried once the model has no errors.</p>;
  if (!distinguished?.mismatch) return null;
  return (
    <div className="empty">
      The two models cannot be compared. {distinguished.mismatch}
      <FaultOptions distinguished={distinguished} />
    </div>
  );
}

function Faults({ distinguished }: { distinguished: Distinguished }): ReactNode {
  const { model, suite, places, probes } = distinguished;
  const source = usePlayback((state) => state.source);
  const byGoal = useMemo(() => testsByGoal(suite.tests), [suite]);
  const chosen = chosenTest(distinguished, source);
  const goal = suite.goals[chosen.goal];
  const siblings = byGoal.get(goal.name) ?? [];
  const number = siblings.indexOf(suite.tests[chosen.test]) + 1;
  const trace = useTrace();
  useRivalTrial(distinguished, chosen.goal);

  const views: Option<FaultView>[] = [
    ['test', 'Test'],
    ['values', 'Correct and faulty'],
    ...(siblings.length > 1 ? [['strategy', 'Strategy'] as const] : []),
    ['matrix', 'Matrix'],
    ['diagnosis', 'Diagnosis'],
  ];
  const view = useFaults((state) => (views.some(([name]) => name === state.view) ? state.view : 'test'));
  const isAboutOne = view === 'test' || view === 'values';
  const notes = [goal.reason, ...notesOn(goal), goal.betterNotExcluded && BETTER_NOT_EXCLUDED].filter(
    Boolean,
  );
  const choose = (branch: number): void => showFault(goal.name, branch);
  const isOneStep = siblings.every(({ steps }) => steps.length === 1) && model.timing === 'clocked';
  return (
    <div className="split">
      <div className="pane side">
        <GoalList label="Faults" suite={suite} current={chosen.goal} choose={showFault} />
        <footer>
          <FaultOptions distinguished={distinguished} />
        </footer>
      </div>
      <div className="pane">
        <div className="bar plain fault-views">
          <Toggles label="View of the faults" value={view} options={views} choose={showFaultView} />
          {(isAboutOne || (view === 'strategy' && !isOneStep)) && (
            <BranchChoice tests={siblings} number={number} choose={choose} />
          )}
        </div>
        {isAboutOne && notes.length > 0 && (
          <div className="summary">
            <Reason text={notes.join(' ')} causes={places[chosen.goal].causes} />
          </div>
        )}
        {view === 'test' && number > 0 && (
          <Steps result={distinguished} test={chosen.test} show={() => choose(number)} />
        )}
        {view === 'values' && number > 0 && trace && <TraceTable trace={trace} />}
        {view === 'strategy' && isOneStep && (
          <StrategyView
            key={goal.name}
            model={model}
            branches={probes[chosen.goal]!.branches}
            tests={siblings}
            number={number}
            choose={choose}
          />
        )}
        {view === 'strategy' && !isOneStep && (
          <DecisionTree tests={siblings} number={number} choose={choose} />
        )}
        {view === 'matrix' && <MatrixView suite={suite} current={chosen.goal} />}
        {view === 'diagnosis' && <DiagnosisView model={model} suite={suite} />}
      </div>
    </div>
  );
}
