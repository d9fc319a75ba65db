import type { ReactNode } from 'react';
import type { Cause } from '../../model/diagnostic.ts';
import { countOf } from '../../model/wording.ts';
import { type BarrierGoal, isBarrierGoal } from '../../suites/barriers.ts';
import type { Suite } from '../../suites/suite.ts';
import { offerSafetyTests, useResults } from '../store/results.ts';
import { Reason } from './reason.tsx';
import './safety.css';

/** Stands where a hazard that cannot happen would have its test. */
export function SafetyOffer({ hazard, suite }: { hazard: string; suite: Suite }): ReactNode {
  const { cover, safetyFor = [] } = useResults((state) => state.options);
  const isRunning = useResults((state) => state.running !== undefined);
  const goals = suite.goals.filter(isBarrierGoal).filter(({ barrier }) => barrier.hazard === hazard);
  if (goals.length === 0) {
    return (
      <div className="empty">
        Safety tests drive the system up to each thing that prevents this hazard, and assert that it never
        holds.
        <button
          disabled={isRunning && safetyFor.includes(hazard)}
          onClick={() => offerSafetyTests(hazard, true)}
        >
          Make safety tests
        </button>
      </div>
    );
  }
  const barriers = goals.filter(({ barrier }) => barrier.safeguards.length > 0);
  const names = new Set(barriers.map(({ name }) => name));
  const tests = suite.tests.filter(({ covers }) => covers.some((name) => names.has(name)));
  return (
    <div className="empty">
      {countOf(barriers.length, 'barrier')} and {countOf(tests.length, 'safety test')} are listed under this
      hazard.
      {cover !== 'hazards' && (
        <button onClick={() => offerSafetyTests(hazard, false)}>Remove the safety tests</button>
      )}
    </div>
  );
}

/** Names the hazard of a barrier, and links to where the barrier is written. */
export function BarrierNote({ goal: { name }, causes }: { goal: BarrierGoal; causes: Cause[] }): ReactNode {
  if (causes.length === 0) return null;
  return (
    <div className="summary">
      <Reason text={`Barrier to ${name}`} causes={causes} />
    </div>
  );
}
