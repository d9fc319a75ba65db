import type { Model } from '../../model/model.ts';
import { countOf } from '../../model/wording.ts';
import { describeChanges, describeStimulus } from '../describe.ts';
import type { RunVerdict } from './outcome.ts';
import type { Account, TestResult } from './result.ts';

const MOST_STEPS_LISTED = 30;

export function countVerdicts(tests: readonly TestResult[], verdict: RunVerdict): number {
  return tests.filter((test) => test.verdict === verdict).length;
}

export function describeTotals(tests: readonly TestResult[]): string {
  const verdicts = ['passed', 'failed', 'inconclusive'] as const;
  return verdicts.map((verdict) => `${countVerdicts(tests, verdict)} ${verdict}`).join(', ');
}

export function describeVerdict({ verdict, steps }: TestResult): string {
  return steps ? `${verdict} at step ${steps.length - 1}` : verdict;
}

export function describeShrinking({ shrunk, isShortest }: TestResult): string | undefined {
  if (isShortest === undefined) return undefined;
  if (!shrunk) {
    return isShortest ? 'No shorter sequence fails in this way.' : 'No shorter sequence was found.';
  }
  const standing = isShortest ? 'No shorter sequence fails in this way' : 'A shorter sequence may exist';
  return `Shrunk to ${countOf(shrunk.steps.length - 1, 'step')}. ${standing}.`;
}

/** The lines that follow the verdict of a test that has not passed. */
export function describeFinding(model: Model, test: TestResult): string[] {
  const { verdict, finding, steps, shrunk } = test;
  if (!finding || !steps) return [];
  if (verdict === 'inconclusive' || finding.kind === 'missing') return [finding.message];
  const shrinking = describeShrinking(test);
  return [
    finding.message,
    ...(shrinking ? [shrinking] : []),
    ...describeSteps(model, shrunk ?? { finding, steps }),
  ];
}

function describeSteps(model: Model, { finding, steps }: Account): string[] {
  const first = Math.max(0, steps.length - MOST_STEPS_LISTED);
  const stimuli = steps.slice(first).map(describeStimulus);
  const width = Math.max(...stimuli.map(({ length }) => length));
  const lines = stimuli.map((stimulus, offset) => {
    const i = first + offset;
    const changes = describeChanges(model, steps[i], offset > 0 ? steps[i - 1] : undefined).join('; ');
    return `${String(i).padStart(4)}  ${stimulus.padEnd(width)}  ${changes}`.trimEnd();
  });
  return [...(first > 0 ? ['   …'] : []), ...lines, `      ↳ ${finding.message}`];
}
