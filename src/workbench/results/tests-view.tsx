import { type ReactNode, useMemo, useState } from 'react';
import { hasSafetyTests, isBarrierGoal } from '../../suites/barriers.ts';
import { isPairGoal } from '../../suites/decision-table.ts';
import { BETTER_NOT_EXCLUDED, describeCoverage, describeMissingWays } from '../../suites/describe.ts';
import { ADD } from '../inspector/additions.ts';
import { Toggles } from '../shell/controls.tsx';
import type { Option } from '../shell/fields.tsx';
import { useDocument } from '../store/document.ts';
import { chosenTest, goToStep, showEvidence, showTab, showTest, usePlayback } from '../store/playback.ts';
import { type Generated, useResults } from '../store/results.ts';
import { DecisionTableView } from './decision-table-view.tsx';
import { DecisionTree } from './decision-tree.tsx';
import { FlawNote } from './flaw-note.tsx';
import { GoalList } from './goal-list.tsx';
import { Reason } from './reason.tsx';
import { Review } from './review.tsx';
import { BarrierNote, SafetyOffer } from './safety.tsx';
import { TestOptions } from './test-options.tsx';
import { BranchChoice, Steps } from './test-steps.tsx';

const VIEWS: Option<'steps' | 'tree'>[] = [
  ['steps', 'Steps'],
  ['tree', 'Tree'],
];

export function TestsView(): ReactNode {
  const generated = useResults((state) => state.generated);
  const hasErrors = useDocument(({ analysis }) => !analysis.model);
  const isSmv = useDocument(({ analysis }) => analysis.smv !== undefined);
  if (!generated && hasErrors) {
    return (
      <div className="empty">
        There are tests once the model has no errors.
        <button onClick={() => showTab('problems')}>Show the problems</button>
      </div>
    );
  }
  if (!generated) return null;
  if (generated.flaw) return <FlawNote diagnostic={generated.flaw.diagnostic} />;
  if (generated.suite.goals.length > 0) return <Goals generated={generated} />;
  if (isSmv) {
    return (
      <p className="empty">
        Write a property such as G (assumption -&gt; X expectation), and its tests show here.
      </p>
    );
  }
  return (
    <div className="empty">
      Say what a test should reach, and the shortest one shows here.
      <button onClick={ADD.goal.run}>Add a goal</button>
      <TestOptions />
    </div>
  );
}

function showCounterexample(property: string): void {
  showEvidence(property);
  showTab('properties');
}

function Goals({ generated }: { generated: Generated }): ReactNode {
  const { suite, places } = generated;
  const source = usePlayback((state) => state.source);
  const chosen = chosenTest(generated, source);
  const goal = suite.goals[chosen.goal];
  const test = suite.tests[chosen.test];
  const siblings = useMemo(
    () => suite.tests.filter(({ covers }) => covers.includes(goal.name)),
    [suite, goal],
  );
  const number = siblings.indexOf(test) + 1;
  const choose = (branch: number): void => showTest(goal.name, branch);
  const choice = siblings.length > 1 && <BranchChoice tests={siblings} number={number} choose={choose} />;
  const isAdaptive = test?.branch !== undefined && !test.way;
  const [view, setView] = useState<'steps' | 'tree'>('steps');
  const isTimed = test?.witnessed !== undefined;
  const { reason } = goal.ways?.find(({ way }) => way === test?.way) ?? goal;
  const { causes } = places[chosen.goal];
  const notes = [reason, goal.betterNotExcluded && BETTER_NOT_EXCLUDED, ...describeMissingWays(goal)].filter(
    Boolean,
  );

  function chooseGoal(name: string): void {
    showTest(name);
    goToStep(suite.goals.find((each) => each.name === name)?.step ?? 0);
  }

  const list = (
    <div className="pane side">
      <GoalList label="Goals" suite={suite} current={chosen.goal} choose={chooseGoal} />
      <footer>
        {places.some(({ subject }) => subject) && (
          <small role="status" aria-label="Coverage so far">
            {describeCoverage(suite)}
          </small>
        )}
        <TestOptions />
      </footer>
    </div>
  );
  if (generated.table && isPairGoal(goal)) {
    return (
      <div className="split">
        {list}
        <DecisionTableView
          generated={generated}
          table={generated.table}
          goal={chosen.goal}
          pair={goal.pair}
        />
      </div>
    );
  }
  return (
    <div className="split">
      {list}
      <div className="pane">
        {isTimed && (
          <div className="bar plain review">
            {choice}
            <Review generated={generated} test={chosen.test} />
          </div>
        )}
        {isBarrierGoal(goal) && <BarrierNote goal={goal} causes={causes} />}
        {(notes.length > 0 || (!isTimed && choice)) && (
          <div className="summary">
            {!isTimed && choice}
            {isAdaptive && <Toggles label="View of the test" value={view} options={VIEWS} choose={setView} />}
            <Reason text={notes.join(' ')} causes={isBarrierGoal(goal) ? [] : causes} />
            {goal.counterexample && (
              <button onClick={() => showCounterexample(goal.name)}>Show the counterexample</button>
            )}
          </div>
        )}
        {hasSafetyTests(goal) && <SafetyOffer hazard={goal.name} suite={suite} />}
        {isAdaptive && view === 'tree' ? (
          <DecisionTree tests={siblings} number={number} choose={choose} />
        ) : (
          test && <Steps result={generated} test={chosen.test} show={() => choose(number)} />
        )}
      </div>
    </div>
  );
}
