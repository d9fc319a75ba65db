import type { GenerateResult, TraceStep } from '../jobs/assemble.ts';
import type { Evidence } from '../jobs/check.ts';
import type { SourceFile } from '../language/syntax/tree.ts';
import { type Cause, describePlace, type Diagnostic, isError } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { standingOf } from '../suites/barriers.ts';
import { describeCause, describeDifferences } from '../suites/describe-trace.ts';
import {
  BETTER_NOT_EXCLUDED,
  describeChanges,
  describeCoverage,
  describeMissingWays,
  describeStanding,
  describeStatus,
  describeStimulus,
  NO_WITNESS,
  testsByGoal,
} from '../suites/describe.ts';
import type { Test } from '../suites/suite.ts';
import { describeEvidence, type Quoter } from '../suites/verdicts.ts';

export const MARKS = { positive: '✓', negative: '✗', undecided: '?', neutral: '·' };
const WIDEST_EXCERPT = 160;

/** A model's text must not steer the terminal. */
export function printable(text: string): string {
  // oxlint-disable-next-line no-control-regex
  return text.replace(/[\0-\x08\x0b-\x1f\x7f-\x9f]/g, '\uFFFD');
}

export function describeDiagnostic({ files }: { files: SourceFile[] }, diagnostic: Diagnostic): string {
  const { span, message } = diagnostic;
  const head = `${describePlace(span)}: ${isError(diagnostic) ? '' : 'warning: '}${message}`;
  const lineStart = span.start - span.column + 1;
  const text =
    files.find(({ path }) => path === span.file)?.text.slice(lineStart, lineStart + WIDEST_EXCERPT) ?? '';
  const [line] = text.replaceAll('\t', ' ').split(/[\r\n]/);
  if (!isError(diagnostic) || span.column > line.length + 1 || line.trim() === '') return head;
  const width = Math.max(1, Math.min(span.end - span.start, line.length - span.column + 1));
  return `${head}\n  | ${line}\n  | ${' '.repeat(span.column - 1)}${'^'.repeat(width)}`;
}

export function describeResult(
  model: Model,
  { suite, places }: GenerateResult,
  quote: Quoter,
  remarksOn: (goal: number) => string[] = () => [],
): string {
  const byGoal = testsByGoal(suite.tests);
  const blocks = suite.goals.map((goal, i) => {
    const tests = byGoal.get(goal.name) ?? [];
    const own = tests.filter((test) => !test.tour && test.covers[0] === goal.name);
    const details = [
      ...(goal.reason ? [goal.reason] : []),
      ...describeCauses(places[i].causes),
      ...(goal.betterNotExcluded ? [BETTER_NOT_EXCLUDED] : []),
      ...describeMissingWays(goal),
      ...describeRun(model, places[i].counterexample, quote),
      ...own.flatMap((test) => describeTest(model, test)),
      ...remarksOn(i),
    ];
    return [
      `${MARKS[standingOf(goal)]} ${goal.name}: ${describeStatus(goal, tests)}`,
      ...details.map((line) => `  ${line}`),
    ].join('\n');
  });
  const isOnTour = (_: string, i: number): boolean => suite.goals[i].step !== undefined;
  const tours = suite.tests
    .filter(({ tour }) => tour)
    .map((test) => [test.name, ...describeTest(model, test).map((line) => `  ${line}`)].join('\n'));
  return [
    ...tours,
    blocks.filter(isOnTour).join('\n'),
    ...blocks.filter((block, i) => !isOnTour(block, i)),
    suite.tests.some(({ witnessed }) => witnessed === false) && NO_WITNESS,
    (suite.tour !== undefined || places.some(({ subject }) => subject)) && describeCoverage(suite),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function describeTest(model: Model, test: Test): string[] {
  const { name, branch, certainty, steps } = test;
  const lines = table(
    steps.map((step, i) => [describeStimulus(step), describeChanges(model, step, steps[i - 1]).join('; ')]),
  );
  if (certainty) return [`${name}: ${describeStanding(test)}`, ...lines];
  return branch ? [`Branch ${branch}`, ...lines] : lines;
}

export function describeCauses(causes: readonly Cause[]): string[] {
  return causes.map(({ span, text }) => `  ${describePlace(span)}: ${text}`);
}

function linesOfTrace(model: Model, trace: readonly TraceStep[]): string[] {
  return table(
    trace.map((step, i) => [describeCause(model, step), describeDifferences(model, step, trace[i - 1])]),
  );
}

export function describeTrace(model: Model, trace: readonly TraceStep[]): string {
  return linesOfTrace(model, trace)
    .map((line) => `  ${line}`)
    .join('\n');
}

export function describeRun(model: Model, evidence: Evidence | undefined, quote: Quoter): string[] {
  return evidence
    ? [describeEvidence(model, evidence, quote), ...linesOfTrace(model, evidence.steps)].filter(Boolean)
    : [];
}

function table(rows: [string, string][]): string[] {
  const width = rows.reduce((widest, [stimulus]) => Math.max(widest, stimulus.length), 0);
  const digits = String(rows.length - 1).length;
  return rows.map(([stimulus, detail], i) =>
    `${String(i).padStart(digits + 1)}  ${stimulus.padEnd(width)}  ${detail}`.trimEnd(),
  );
}
