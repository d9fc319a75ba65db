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
  outcomeOfVerdict,
  type Quoter,
  verdictAsJson,
} from '../suites/verdicts.ts';
import { exitStatusOf } from './failure.ts';
import { openModel, rejectUnknown } from './open-model.ts';
import { describeCauses, describeRun, MARKS, printable } from './report.ts';
import { THREADS } from './runner.ts';
import { showProgress } from './terminal.ts';
import { checkTraceOptions, deliver, type TraceOptions } from './traces.ts';

export interface CheckOptions extends TraceOptions {
  property?: string[];
  count?: boolean;
  timeout: number;
}

export async function checkCommand(path: string, options: CheckOptions): Promise<number> {
  const { property: properties, count, json, timeout } = options;
  checkTraceOptions(options);
  const started = Date.now();
  const opened = await openModel(path, timeout);
  const { model, report, quote, smv } = opened;
  const names = model.properties.flatMap(({ kind, name }) => (kind === 'fair' ? [] : name));
  properties?.forEach((name) => rejectUnknown(path, 'property', name, names));
  if (!smv) report(reviewTell(model, timeout / 4));

  const timeoutSeconds = Math.max(timeout - Math.floor((Date.now() - started) / 1000), 0.001);
  const onProgress = (_: unknown, open: number): void => showProgress(describeChecking(open));
  const result = await check(
    { model, properties, count, timeoutSeconds, contracts: !properties },
    { ...THREADS, onProgress },
  );
  report(result);
  const text = json
    ? JSON.stringify(asJson(model, result, quote), null, 2)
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

function asJson(model: Model, { verdicts, reachableStates, deadlock }: CheckResult, quote: Quoter): object {
  const listed = (areContracts: boolean): object[] =>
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
