import type { SuiteGoal } from '../../suites/suite.ts';
import { arrowId } from '../diagram/machine-diagram.ts';
import type { Generated } from '../store/results.ts';

/** `partial` has some goals covered and some not. */
export type Covering = SuiteGoal['status'] | 'partial';

export const COVERING_WORDS: Record<Covering, string> = {
  covered: 'covered',
  partial: 'partly covered',
  unreachable: 'unreachable',
  undecided: 'undecided',
};

/** How the goals of a criterion stand for each state and arrow of a machine, by the ids in its diagram. */
export function coverageOfMachine({ model, suite, places }: Generated, name: string): Map<string, Covering> {
  const machine = model.machines.findIndex((each) => each.name === name);
  const coverage = new Map<string, Covering>();
  places.forEach(({ subject }, goal) => {
    const move = subject && 'rule' in subject ? model.rules[subject.rule].transition : undefined;
    const state = subject && 'state' in subject ? subject : undefined;
    if ((move ?? state)?.machine !== machine) return;
    const id = move ? arrowId(move.index, move.arrow?.from ?? move.source) : state!.state;
    const { status } = suite.goals[goal];
    coverage.set(id, together([coverage.get(id) ?? status, status]));
  });
  return coverage;
}

function together(all: readonly Covering[]): Covering {
  if (all.every((each) => each === all[0])) return all[0];
  return all.includes('covered') || all.includes('partial') ? 'partial' : 'undecided';
}
