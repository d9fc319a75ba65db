import { CircleCheck, CircleHelp, CircleMinus, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { standingOf } from '../../suites/barriers.ts';
import type { SuiteGoal } from '../../suites/suite.ts';

const ICONS = { positive: CircleCheck, negative: CircleX, undecided: CircleHelp, neutral: CircleMinus };

export function Mark({ outcome, label }: { outcome: keyof typeof ICONS; label: string }): ReactNode {
  const Icon = ICONS[outcome];
  return <Icon className={`mark ${outcome}`} size={15} role="img" aria-label={label} />;
}

export function OutcomeMark({ goal }: { goal: SuiteGoal }): ReactNode {
  const { kind, status, verdict } = goal;
  const outcome = standingOf(goal);
  if (outcome === 'neutral') return <Mark outcome={outcome} label="nothing to test" />;
  const label =
    kind === 'hazard' && status === 'covered'
      ? 'can happen'
      : status === 'unreachable'
        ? (verdict ?? status)
        : status;
  return <Mark outcome={outcome} label={label} />;
}
