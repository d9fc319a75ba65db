import { check, type CheckResult, type Evidence } from '../jobs/check.ts';
import { describeChecking } from '../jobs/control.ts';
import type { TitledTrace } from '../jobs/convert.ts';
import { reviewTell } from '../jobs/review.ts';
import type { Model } from '../model/model.ts';
import {
  describeCount,
  describeEnd,
  describeVerdict,
  evidenceAsJson,
  type EvidenceAsJson,
  outcomeOfVerdict,
  type Quoter,
  verdictAsJson,
  type VerdictAsJson,
} from '../suites/verdicts.ts';
import { exitStatusOf } from './failure.ts';
import { openModel, type OpenModel, rejectUnknown } from './open-model.ts';
import { describeCauses, describeRun, MARKS, printable } from './report.ts';
import { THREADS } from './runner.ts';
import { checkTraceOptions, deliver, type TraceOptions } from './traces.ts';

export interface CheckChoices {
  property?: string[];
  count?: boolean;
  timeout: number;
}

export type CheckOptions = CheckChoices & TraceOptions;

export interface CheckAsJson {
  properties: VerdictAsJson[];
  contracts: VerdictAsJson[];
  reachableStates?: string;
  deadlock: EvidenceAsJson | 'none' | 'unknown';
}

/** The time limit counts from `started`. */
export async function checkFor(
  { path, voice, model, report, smv }: OpenModel,
  { property: properties, count, timeout }: CheckChoices,
  started: number,
): Promise<CheckResult> {
  const names = model.properties.flatMap(({ kind, name }) => (kind === 'fair' ? [] : name));
  properties?.forEach((name) => rejectUnknown(path, 'property', name, names));
  if (!smv) report(reviewTell(model, timeout / 4));

  const timeoutSeconds = Math.max(timeout - Math.floor((Date.now() - started) / 1000), 0.001);
  const onProgress = (_: unknown, open: number): void => voice.progress(describeChecking(open));
  const result = await check(
    { model, properties, count, timeoutSeconds, contracts: !properties },
    { ...THREADS, onProgress },
  );
  report(result);
  return result;
}

export async function checkCommand(path: string, options: CheckOptions): Promise<number> {
  const { count, json, timeout } = options;
  checkTraceOptions(options);
  const started = Date.now();
  const opened = await openModel(path, timeout);
  const { model, quote } = opened;
  const result = await checkFor(opened, options, started);
  const text = json
    ? JSON.stringify(checkAsJson(opened, result), null, 2)
    : printable(describeResult(model, result, quote, options));
  await deliver(model, tracesIn(result), text, options);
  const isUncounted = count && result.reachableStates === undefined;
  return exitStatusOf([
    ...result.verdicts.map(outcomeOfVerdict),
    ...(isUncounted ? (['undecided'] as const) : []),
  ]);
}

function tracesIn({ verdicts, deadlock }: CheckResult): TitledTrace[] {
  return [
    ...verdicts.flatMap(({ name, evidence }) => (evidence ? { title: name, trace: evidence } : [])),
    ...(typeof deadlock === 'object' ? [{ title: 'deadlock', trace: deadlock }] : []),
  ];
}

export function checkAsJson(
  { model, quote }: OpenModel,
  { verdicts, reachableStates, deadlock }: CheckResult,
): CheckAsJson {
  const listed = (areContracts: boolean): VerdictAsJson[] =>
    verdicts
      .filter(({ kind }) => (kind === 'contract') === areContracts)
      .map((verdict) => verdictAsJson(model, verdict, quote));
  return {
    properties: listed(false),
    contracts: listed(true),
    reachableStates,
    deadlock: typeof deadlock === 'object' ? evidenceAsJson(model, deadlock, quote) : (deadlock ?? 'unknown'),
  };
}

function describeResult(
  model: Model,
  { verdicts, reachableStates, deadlock }: CheckResult,
  quote: Quoter,
  { count }: CheckOptions,
): string {
  const linesOf = (evidence?: Evidence): string[] =>
    describeRun(model, evidence, quote).map((line) => `  ${line}`);
  const blocks = verdicts.map((verdict) => {
    const { name, span, reason, evidence } = verdict;
    const head = `${MARKS[outcomeOfVerdict(verdict)]} ${name}: ${describeVerdict(verdict)}`;
    const why = reason ? [reason.text, ...describeCauses(reason.causes)] : [];
    return [head, ...[quote(span), ...why].map((line) => `  ${line}`), ...linesOf(evidence)].join('\n');
  });
  if (typeof deadlock === 'object') blocks.push([`! ${describeEnd(model)}`, ...linesOf(deadlock)].join('\n'));
  if (count) blocks.push(describeCount(reachableStates));
  return blocks.join('\n\n') || 'This model has no properties. --count counts its states.';
}
