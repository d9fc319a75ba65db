import type { Safeguard, SafeguardKind } from '../engines/safety/safeguards.ts';
import { isWithin } from '../model/diagnostic.ts';
import type { Rule } from '../model/model.ts';
import { listOf, quoted } from '../model/wording.ts';
import { outcomeOf, type SuiteGoal } from './suite.ts';

/** What a suite says of one barrier to a hazard. */
export interface BarrierReport {
  hazard: string;
  /** Several where they back each other up. None where the goal stands for barriers that a limit has hidden. */
  safeguards: { kind: SafeguardKind; text: string; line: number }[];
  /** Whether its tests forbid the hazard, or expect the correct outputs. */
  asserts?: 'never' | 'outputs';
}

export interface BarrierGoal extends SuiteGoal {
  barrier: BarrierReport;
}

export function isBarrierGoal(goal: SuiteGoal): goal is BarrierGoal {
  return 'barrier' in goal;
}

/** A barrier that no test can show is no fault of the model. */
export function standingOf(goal: SuiteGoal): ReturnType<typeof outcomeOf> | 'neutral' {
  return isBarrierGoal(goal) && goal.status === 'unreachable' ? 'neutral' : outcomeOf(goal);
}

export function hasSafetyTests({ kind, status, vacuous }: SuiteGoal): boolean {
  return kind === 'hazard' && status === 'unreachable' && !vacuous;
}

/** A labelled arrow with several sources has a rule from each, and a safeguard belongs to them all. */
function nameOfArrow({ name, transition }: Rule): string {
  const from = ` from ${transition?.arrow?.from}`;
  return transition?.label !== undefined && name.endsWith(from) ? name.slice(0, -from.length) : name;
}

function describeSafeguard({ kind, text, span, rule, state, superior, label }: Safeguard): string {
  const owner = rule && nameOfArrow(rule);
  switch (kind) {
    case 'guard':
    case 'precondition':
    case 'deadline':
    case 'target':
      return `${quoted(text)} in ${owner}`;
    case 'effect':
      // What a state does on entry or exit belongs to no one arrow.
      return isWithin(span, rule!.span) ? `${quoted(text)} in ${owner}` : quoted(text);
    case 'priority':
      return `${nameOfArrow(superior!)} goes before ${owner}`;
    case 'source':
      return `${owner} is not taken from ${state}`;
    case 'transition':
      return `${owner} is taken`;
    case 'constraint':
      return label ? `constraint ${label}` : quoted(text);
  }
}

/** For a list in which it stands under its hazard. */
export function shortNameOf({ name, barrier }: BarrierGoal): string {
  return name.slice(nameOfBarrier(barrier.hazard, []).length);
}

export function nameOfBarrier(hazard: string, safeguards: readonly Safeguard[]): string {
  return `${hazard}: ${listOf(safeguards.map(describeSafeguard))}`;
}
