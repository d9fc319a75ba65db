import { countOf, listOf, quoted } from '../model/wording.ts';
import type { Suite, SuiteGoal, Test } from './suite.ts';

export const PAIR_VERDICTS = ['shown', 'infeasible', 'unobservable', 'undecided'] as const;

/** What a suite for `--cover causes` says of a cause and an effect that it reaches. */
export interface PairReport {
  cause: string;
  effect: string;
  verdict: (typeof PAIR_VERDICTS)[number];
  /** The numbers of the two columns that show it, from 1. */
  columns?: [number, number];
  /** The other causes in which those differ, because the constraints allow no less. */
  companions?: string[];
}

export interface PairGoal extends SuiteGoal {
  pair: PairReport;
}

/** The columns of a suite, as rows of values. */
export interface DecisionTable {
  causes: TableRow[];
  effects: TableRow[];
  /** The columns are the last so many of the suite's tests. */
  columnCount: number;
}

export interface TableRow {
  name: string;
  values: boolean[];
}

export function isPairGoal(goal: SuiteGoal): goal is PairGoal {
  return 'pair' in goal;
}

export function columnsOf({ tests }: Suite, { columnCount }: DecisionTable): Test[] {
  return tests.slice(tests.length - columnCount);
}

export function describePair({ verdict, columns, companions }: PairReport): string {
  if (!columns) return verdict;
  return `shown by ${columns.join(' and ')}${companions ? `, with ${listOf(companions)}` : ''}`;
}

export function explainCompanions({ cause, effect, companions = [] }: PairReport): string {
  const others = listOf(companions.map(quoted));
  return `The constraints do not let ${quoted(cause)} change ${quoted(effect)} with all other causes fixed, so the columns also differ in ${others}. By itself, that would not change ${quoted(effect)}.`;
}

export function summarisePairs(pairs: readonly PairReport[], columnCount: number): string {
  const counts = PAIR_VERDICTS.flatMap((verdict) => {
    const count = pairs.filter((pair) => pair.verdict === verdict).length;
    return count > 0 ? countOf(count, verdict, verdict) : [];
  });
  return `${countOf(columnCount, 'column')} for ${countOf(pairs.length, 'pair')}: ${counts.join(', ')}.`;
}
