import type { MutationKind } from '../model/faults.ts';
import type { Model } from '../model/model.ts';
import { countOf, listOf, quoted, withCommas } from '../model/wording.ts';
import type { Suite } from './suite.ts';

/** In the order in which they deserve attention. */
export const STATUSES = ['survives', 'perhaps', 'undecided', 'invalid', 'equivalent', 'caught'] as const;

export type MutantStatus = (typeof STATUSES)[number];

export interface ScoredMutant {
  name: string;
  kind: MutationKind;
  line: number;
  status: MutantStatus;
  /** The test that catches it, or may. */
  test?: string;
  reason?: string;
  requirements?: string[];
}

/** A test that is left out of the score. */
export interface MisfitTest {
  test: string;
  step: number;
  reason: string;
}

export interface Tally {
  /** Of the mutants that are neither equivalent nor invalid, the part that is caught. Absent if there is none. */
  score?: number;
  counts: Record<MutantStatus, number>;
}

/** docs/mutation.md describes every field. */
export interface MutationReport extends Tally {
  mutants: ScoredMutant[];
  misfits: MisfitTest[];
  /** For a suite that was extended: how it did without the new tests, and how many they are. */
  before?: Tally;
  added?: number;
}

export type ScoredSuite = Suite & { mutation: MutationReport };

export const STATUS_WORDS: Record<MutantStatus, string> = {
  survives: 'survives',
  perhaps: 'perhaps caught',
  undecided: 'undecided',
  invalid: 'not a valid model',
  equivalent: 'equivalent',
  caught: 'caught',
};

export const OUTCOMES = {
  survives: 'negative',
  perhaps: 'undecided',
  undecided: 'undecided',
  invalid: 'neutral',
  equivalent: 'neutral',
  caught: 'positive',
} as const satisfies Record<MutantStatus, string>;

export function obstacleToMutation({ timing, allowsDeadlock }: Model): string | undefined {
  if (allowsDeadlock) return 'Mutants are made from .tell models, and this is an SMV file.';
  return timing === 'real-time'
    ? 'Mutants are made from models without quantities, and this one has some.'
    : undefined;
}

function countScored({ survives, perhaps, undecided, caught }: Tally['counts']): number {
  return survives + perhaps + undecided + caught;
}

export function tallyOf(statuses: readonly MutantStatus[]): Tally {
  const entries = STATUSES.map((status) => [status, statuses.filter((each) => each === status).length]);
  const counts = Object.fromEntries(entries) as Tally['counts'];
  return { score: countScored(counts) > 0 ? counts.caught / countScored(counts) : undefined, counts };
}

/** It is rounded down, so that 100 % means all. */
export function describeScore({ counts }: Tally): string {
  const total = countScored(counts);
  if (total === 0) return 'No mutant can be told from the model';
  const percent = Math.floor((1000 * counts.caught) / total) / 10;
  return `${percent} %: ${withCommas(counts.caught)} of ${countOf(total, 'mutant')} caught`;
}

/** The sentences that follow the score. */
export function notesOnScore({ counts, before, added = 0 }: MutationReport): string[] {
  const some = (status: MutantStatus, one: string, many: string): string[] =>
    counts[status] > 0 ? [countOf(counts[status], one, many)] : [];
  const open = [
    ...some('survives', 'survives', 'survive'),
    ...some('perhaps', 'is perhaps caught', 'are perhaps caught'),
    ...some('undecided', 'is undecided', 'are undecided'),
  ];
  const leftOut = [
    ...some('equivalent', 'that is equivalent', 'that are equivalent'),
    ...some('invalid', 'that is not a valid model', 'that are not valid models'),
  ];
  return [
    open.length > 0 && `${listOf(open)}.`,
    leftOut.length > 0 && `The score leaves out ${listOf(leftOut)}.`,
    before &&
      added > 0 &&
      `${countOf(added, 'test was', 'tests were')} added. Before, it was ${describeScore(before)}.`,
  ].filter((note) => typeof note === 'string');
}

export function describeMisfit({ test, step, reason }: MisfitTest): string {
  return `${quoted(test)} is left out of the score, at step ${step}: ${reason}`;
}
