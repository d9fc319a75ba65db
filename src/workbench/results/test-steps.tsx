import type { ReactNode } from 'react';
import { describeChanges, describeStimulus } from '../../suites/describe.ts';
import { describeCourse } from '../../suites/describe-trace.ts';
import type { Test } from '../../suites/suite.ts';
import { Choice, type Option } from '../shell/fields.tsx';
import { goToStep, usePlayback } from '../store/playback.ts';
import type { Generated } from '../store/results.ts';
import { LongList } from './long-list.tsx';

function labelOf({ branch, way }: Test, index: number, count: number): string {
  const position = `${branch && !way ? 'Branch' : 'Test'} ${index + 1} of ${count}`;
  return way ? `${position}: ${way}` : position;
}

/** Among the tests of one goal, which are numbered from 1. */
export function BranchChoice({
  tests,
  number,
  choose,
}: {
  tests: Test[];
  number: number;
  choose: (number: number) => void;
}): ReactNode {
  if (tests.length < 2) return null;
  const { branch, way } = tests[number - 1];
  return (
    <Choice
      label={branch && !way ? 'Branch' : 'Test'}
      value={String(number)}
      options={tests.map((each, i): Option => [String(i + 1), labelOf(each, i, tests.length)])}
      choose={(text) => choose(Number(text))}
    />
  );
}

interface StepsProps {
  result: Generated;
  /** A position in the suite. */
  test: number;
  /** Makes it the trace that is in view. */
  show: () => void;
}

export function Steps({ result: { model, suite, traces }, test, show }: StepsProps): ReactNode {
  const { name, steps } = suite.tests[test];
  const step = usePlayback((state) =>
    state.source?.kind === 'walk' ? -1 : Math.min(state.step, steps.length - 1),
  );
  function choose(index: number): void {
    show();
    goToStep(index);
  }
  const row = (index: number): ReactNode => (
    <>
      <small role="gridcell">{index}</small>
      <code role="gridcell">{describeStimulus(steps[index])}</code>
      <span role="gridcell">
        {describeChanges(model, steps[index], steps[index - 1]).join('; ') || (
          <small>
            {describeCourse(model, traces[test], index) ||
              (index === 0 ? 'nothing to set or expect' : 'no change')}
          </small>
        )}
      </span>
    </>
  );
  return (
    <LongList
      key={name}
      className="steps"
      label="Steps of the test"
      count={steps.length}
      current={step}
      choose={choose}
      row={row}
    />
  );
}
