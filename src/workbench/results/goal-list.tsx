import { type ReactNode, useMemo } from 'react';
import { isBarrierGoal, shortNameOf } from '../../suites/barriers.ts';
import { describePair, isPairGoal } from '../../suites/decision-table.ts';
import { describeStatus, testsByGoal } from '../../suites/describe.ts';
import type { Suite } from '../../suites/suite.ts';
import { LongList } from './long-list.tsx';
import { OutcomeMark } from './outcome-mark.tsx';

interface Props {
  label: string;
  suite: Suite;
  current: number;
  choose: (name: string) => void;
}

/** The goals of a suite, each with its answer. */
export function GoalList({ label, suite: { goals, tests }, current, choose }: Props): ReactNode {
  const byGoal = useMemo(() => testsByGoal(tests), [tests]);
  function row(index: number): ReactNode {
    const goal = goals[index];
    return (
      <>
        <span role="gridcell" className={isBarrierGoal(goal) ? 'inline barrier' : 'inline'} title={goal.name}>
          <OutcomeMark goal={goal} />
          <b>{isBarrierGoal(goal) ? shortNameOf(goal) : goal.name}</b>
        </span>
        <small role="gridcell">
          {isPairGoal(goal) ? describePair(goal.pair) : describeStatus(goal, byGoal.get(goal.name) ?? [])}
        </small>
      </>
    );
  }
  return (
    <LongList
      className="goals"
      label={label}
      count={goals.length}
      current={current}
      choose={(index) => choose(goals[index].name)}
      row={row}
    />
  );
}
