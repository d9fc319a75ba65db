import { expose } from 'comlink';
import { readSmv } from '../../formats/smv/read.ts';
import type { GenerateResult } from '../../jobs/assemble.ts';
import {
  check,
  type CheckRequest,
  type CheckResult,
  type LaneRequest,
  type Listener,
  type Runner,
} from '../../jobs/check.ts';
import { describeChecking, describeProgress, type Progress } from '../../jobs/control.ts';
import { convertToSmv, exportTraces } from '../../jobs/convert.ts';
import { derive } from '../../jobs/derive.ts';
import {
  distinguish,
  type DistinguishRequest,
  type DistinguishResult,
  mismatchOf,
  tryRival,
} from '../../jobs/distinguish.ts';
import { generate, type GenerateRequest } from '../../jobs/generate.ts';
import { mutate, type MutateRequest, type MutateResult } from '../../jobs/mutate.ts';
import { partitionsOf } from '../../jobs/partition.ts';
import { prepare } from '../../jobs/prepare.ts';
import { replay } from '../../jobs/replay.ts';
import { reviewSmv, reviewTablesOf } from '../../jobs/review.ts';
import { simulate, witnessFor } from '../../jobs/simulate.ts';
import { solve } from '../../jobs/solve.ts';
import { walk } from '../../jobs/walk.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Model } from '../../model/model.ts';
import type { ExportedFile } from '../../suites/export/file.ts';
import { type FormatName, FORMATS } from '../../suites/export/formats.ts';
import type { Suite } from '../../suites/suite.ts';

const SECONDS_FOR_REVIEW = 10;
const MILLISECONDS_BETWEEN_VERDICTS = 200;
const SOLVING_PER_REPORTING = 10;

function startRunner(request: LaneRequest, { onAnswer, onError }: Listener): Runner {
  const worker = new Worker(new URL('./lane.worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('message', ({ data }) => onAnswer(data));
  worker.addEventListener('error', (event) => {
    // Otherwise it would count as an error of this worker too.
    event.preventDefault();
    onError(new Error(event.message ?? 'Its worker could not be started.'));
  });
  worker.postMessage(request);
  return { ask: (index, effort) => worker.postMessage([index, effort]), stop: () => worker.terminate() };
}

/** The job, for which Z3 is first loaded if its model needs it. */
function prepared<Subject extends Model | { model: Model; other?: Model }, Rest extends unknown[], Result>(
  job: (subject: Subject, ...rest: Rest) => Result,
): (subject: Subject, ...rest: Rest) => Promise<Awaited<Result>> {
  return async (subject, ...rest): Promise<Awaited<Result>> => {
    await prepare(
      'model' in subject ? [subject.model, subject.other ?? subject.model] : [subject],
      async () => (await import('./z3.ts')).loadZ3(),
    );
    return await job(subject, ...rest);
  };
}

type Report<Result> = (progress: string, partial?: Result) => void;

/** A partial result is sent along when it has a new answer, but a large one seldom, so that most of the time is for solving. */
function reportingTo<Result>(
  report: Report<Result>,
): (progress: Progress, resultSoFar: () => Result) => void {
  let answered = -1;
  let nextAt = 0;
  return (progress, resultSoFar) => {
    const start = Date.now();
    if (progress.answered === answered || start < nextAt) return report(describeProgress(progress));
    report(describeProgress(progress), resultSoFar());
    answered = progress.answered;
    nextAt = Date.now() + SOLVING_PER_REPORTING * (Date.now() - start);
  };
}

/** Or why the two models cannot be compared. */
function distinguishAndReport(
  request: DistinguishRequest,
  report: Report<DistinguishResult>,
): DistinguishResult | string {
  return (
    (request.other && mismatchOf(request.model, request.other)) ?? distinguish(request, reportingTo(report))
  );
}

function checkAndReport(
  request: CheckRequest,
  report?: (progress: string, partial: CheckResult) => void,
): Promise<CheckResult> {
  let lastReport = Date.now();
  function onProgress(resultSoFar: () => CheckResult, open: number, isRacing: boolean): void {
    if (!isRacing && Date.now() - lastReport < MILLISECONDS_BETWEEN_VERDICTS) return;
    report?.(describeChecking(open), resultSoFar());
    lastReport = Date.now();
  }
  return check(request, { startRunner, onProgress, cores: navigator.hardwareConcurrency, canCollect: false });
}

const jobs = {
  generate: prepared((request: GenerateRequest, report: Report<GenerateResult>) =>
    generate(request, reportingTo(report)),
  ),
  distinguish: prepared(distinguishAndReport),
  mutate: prepared((_: Model, request: MutateRequest, report: Report<MutateResult>) =>
    mutate(request, reportingTo(report)),
  ),
  tryRival: prepared(tryRival),
  check: prepared(checkAndReport),
  derive: prepared(derive),
  partitionsOf: prepared(partitionsOf),
  walk: prepared(walk),
  simulate: prepared(simulate),
  reviewTablesOf: prepared(reviewTablesOf),
  replay,
  witnessFor,
  convertToSmv,
  exportTraces,
  solve,

  /** The text is read anew, because its faults nest too deeply to be sent. */
  reviewSmvText(source: SourceFile): Diagnostic[] {
    const { model, faults } = readSmv(source);
    return model ? reviewSmv(model, faults, SECONDS_FOR_REVIEW) : [];
  },

  export(format: FormatName, model: Model, suite: Suite): ExportedFile[] {
    return FORMATS[format].files(model, suite);
  },
};

export type Jobs = typeof jobs;

expose(jobs);
