import { CircleCheck, CircleHelp, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { outcomeOf, type SuiteGoal } from '../../suites/suite.ts';

const ICONS = { positive: CircleCheck, negative: CircleX, undecided: CircleHelp };

export function OutcomeMark({ goal }: { goal: SuiteGoal }): ReactNode {
  const outcome = outcomeOf(goal);
  const Icon = ICONS[outcome];
  return (
    <Icon
      className={`mark ${outcome}`}
      size={15}
      role="img"
      aria-label={goal.kind === 'hazard' && goal.status === 'covered' ? 'can happen' : goal.status}
    />
  );
}
