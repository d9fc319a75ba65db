import { type ReactNode, useMemo } from 'react';
import {
  BETTER_NOT_EXCLUDED,
  describeChanges,
  describeMissingWays,
  describeStatus,
  describeStimulus,
  testsByGoal,
} from '../../suites/describe.ts';
import { describeCourse } from '../../suites/describe-trace.ts';
import type { Test } from '../../suites/suite.ts';
import { addGoal } from '../inspector/outline.tsx';
import { Choice, type Option } from '../shell/fields.tsx';
import { useDocument } from '../store/document.ts';
import { chosenTest, goToStep, showEvidence, showTab, showTest, usePlayback } from '../store/playback.ts';
import { type Generated, useResults } from '../store/results.ts';
import { FlawNote } from './flaw-note.tsx';
import { LongList } from './long-list.tsx';
import { OutcomeMark } from './outcome-mark.tsx';
import { Reason } from './reason.tsx';
import { Review } from './review.tsx';
import { TestOptions } from './test-options.tsx';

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
      <button onClick={addGoal}>Add a goal</button>
      <TestOptions />
    </div>
  );
}

function labelOf({ branch, way }: Test, index: number, count: number): string {
  const position = `${branch && !way ? 'Branch' : 'Test'} ${index + 1} of ${count}`;
  return way ? `${position}: ${way}` : position;
}

function showCounterexample(property: string): void {
  showEvidence(property);
  showTab('properties');
}

function Goals({ generated }: { generated: Generated }): ReactNode {
  const { suite, places } = generated;
  const source = usePlayback((state) => state.source);
  const byGoal = useMemo(() => testsByGoal(suite.tests), [suite]);
  const chosen = chosenTest(generated, source);
  const goal = suite.goals[chosen.goal];
  const test = suite.tests[chosen.test];
  const siblings = byGoal.get(goal.name) ?? [];
  const number = siblings.indexOf(test) + 1;
  const choice = siblings.length > 1 && (
    <Choice
      label={test.branch && !test.way ? 'Branch' : 'Test'}
      value={String(number)}
      options={siblings.map((each, i): Option => [String(i + 1), labelOf(each, i, siblings.length)])}
      choose={(text) => showTest(goal.name, Number(text))}
    />
  );
  const isTimed = test?.witnessed !== undefined;
  const { reason } = goal.ways?.find(({ way }) => way === test?.way) ?? goal;
  const notes = [reason, goal.betterNotExcluded && BETTER_NOT_EXCLUDED, ...describeMissingWays(goal)].filter(
    Boolean,
  );

  function goalRow(index: number): ReactNode {
    const each = suite.goals[index];
    return (
      <>
        <span role="gridcell" className="inline">
          <OutcomeMark goal={each} />
          <b>{each.name}</b>
        </span>
        <small role="gridcell">{describeStatus(each, byGoal.get(each.name) ?? [])}</small>
      </>
    );
  }

  return (
    <div className="split">
      <div className="pane side">
        <LongList
          className="goals"
          label="Goals"
          count={suite.goals.length}
          current={chosen.goal}
          choose={(index) => showTest(suite.goals[index].name)}
          row={goalRow}
        />
        <footer>
          <TestOptions />
        </footer>
      </div>
      <div className="pane">
        {isTimed && (
          <div className="bar plain review">
            {choice}
            <Review generated={generated} test={chosen.test} />
          </div>
        )}
        {(notes.length > 0 || (!isTimed && choice)) && (
          <div className="summary">
            {!isTimed && choice}
            <Reason text={notes.join(' ')} causes={places[chosen.goal].causes} />
            {goal.counterexample && (
              <button onClick={() => showCounterexample(goal.name)}>Show the counterexample</button>
            )}
          </div>
        )}
        {test && (
          <Steps
            key={test.name}
            goal={goal.name}
            number={number}
            test={test}
            model={generated.model}
            course={(index) => describeCourse(generated.model, generated.traces[chosen.test], index)}
          />
        )}
      </div>
    </div>
  );
}

interface StepsProps {
  goal: string;
  /** Among the goal's tests, from 1. */
  number: number;
  test: Test;
  model: Generated['model'];
  course: (index: number) => string;
}

function Steps({ goal, number, test: { steps }, model, course }: StepsProps): ReactNode {
  const step = usePlayback((state) =>
    state.source?.kind === 'walk' ? -1 : Math.min(state.step, steps.length - 1),
  );
  function choose(index: number): void {
    showTest(goal, number);
    goToStep(index);
  }
  const row = (index: number): ReactNode => (
    <>
      <small role="gridcell">{index}</small>
      <code role="gridcell">{describeStimulus(steps[index])}</code>
      <span role="gridcell">
        {describeChanges(model, steps[index], steps[index - 1]).join('; ') || (
          <small>{course(index) || 'no change'}</small>
        )}
      </span>
    </>
  );
  return (
    <LongList
      className="steps"
      label="Steps of the test"
      count={steps.length}
      current={step}
      choose={choose}
      row={row}
    />
  );
}
