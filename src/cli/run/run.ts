import { constants } from 'node:os';
import { run } from '../../jobs/run/run.ts';
import { inShard, type Shard } from '../../jobs/shard.ts';
import type { Model } from '../../model/model.ts';
import { countOf } from '../../model/wording.ts';
import { oneLine } from '../../suites/export/naming.ts';
import { describeFinding, describeTotals, describeVerdict } from '../../suites/run/describe-run.ts';
import { isJunitReport, junitReport } from '../../suites/run/junit.ts';
import { isRunResult, OUTCOMES, type RunResult, type TestResult } from '../../suites/run/result.ts';
import { exitStatusOf, reasonFor, Refusal } from '../failure.ts';
import { MARKS, printable } from '../report.ts';
import { printMessage, printResult, showProgress } from '../terminal.ts';
import { Adapter } from './adapter.ts';
import { type AdapterChoice, launchOf } from './launch.ts';
import { type OpenSuite, openSuite, type SuiteChoice } from './open-suite.ts';
import { reserveFile } from './report-file.ts';

export interface RunOptions extends SuiteChoice, AdapterChoice {
  json?: boolean;
  junit?: string;
  result?: string;
  shard?: Shard;
  reuse?: boolean;
  shrink: number;
  callTimeout: number;
}

const MOST_OUTPUT_LINES = 20;

export async function runCommand(path: string, options: RunOptions): Promise<number> {
  const { reuse, shrink: shrinkTries, timeout: timeoutSeconds } = options;
  const launch = launchOf(options);
  const opened = await openSuite(path, options);
  const { bench, isIncomplete } = opened;
  tellWhatIsLeftOut(path, opened);
  const runnables = inShard(opened.runnables, opened.isShard ? undefined : options.shard);
  const writeJunit = options.junit ? reserveFile(options.junit, isJunitReport) : undefined;
  const writeResult = options.result ? reserveFile(options.result, isRunResult) : undefined;

  exitOnSignals();
  const adapter = new Adapter(launch, bench.contract, options.callTimeout);
  const obstacle = await adapter.probe();
  if (obstacle) {
    throw new Refusal(`${options.adapter ?? options.command}:1:1: This adapter does not start. ${obstacle}`);
  }
  const request = { bench, runnables, play: adapter.play, reuse, shrinkTries, timeoutSeconds, onShrinkError };
  const result = await run(request, (text) => showProgress(oneLine(text))).finally(() => adapter.stop());

  printResult(options.json ? asJson(result) : printable(describeRun(bench.model, result)));
  writeJunit?.(junitReport(bench.model, result));
  writeResult?.(asJson(result));
  const outcomes = result.tests.map(({ verdict }) => OUTCOMES[verdict]);
  return exitStatusOf(isIncomplete ? [...outcomes, 'undecided'] : outcomes);
}

function tellWhatIsLeftOut(path: string, { suite, runnables, isIncomplete, isShard }: OpenSuite): void {
  const abstract = suite.tests.filter((test) => test.abstract).length;
  if (abstract > 0) printMessage(`${countOf(abstract, 'abstract test')} cannot be run.`);
  if (isIncomplete) printMessage('Some goals are undecided, so tests may be lacking.');
  if (runnables.length > 0) return;
  if (isShard) return printMessage('This shard has no test.');
  throw new Refusal(`${path}:1:1: There is no test to run. ‘telltale generate’ tells what the model gives.`);
}

function onShrinkError(error: unknown): void {
  printMessage(`Shrinking failed, through no fault of the model: ${reasonFor(error)}`);
}

/** The adapter has a process group of its own, which Ctrl+C does not reach. It is ended as this process exits. */
function exitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
}

/** `JSON.stringify` leaves some control characters as they are. */
function asJson(result: RunResult): string {
  return JSON.stringify(result, null, 2).replace(
    /[\x7f-\x9f]/g,
    (character) => `\\u00${character.charCodeAt(0).toString(16)}`,
  );
}

function describeRun(model: Model, { tests }: RunResult): string {
  return [...tests.flatMap((test) => describeTest(model, test)), describeTotals(tests)].join('\n');
}

function describeTest(model: Model, test: TestResult): string[] {
  const { name, verdict, output } = test;
  const printed = verdict === 'failed' && output ? output.trimEnd().split('\n') : [];
  const details = [
    ...describeFinding(model, test).flatMap((text) => text.split('\n')),
    ...printed.slice(-MOST_OUTPUT_LINES).map((line) => `│ ${line}`),
  ];
  return [
    `${MARKS[OUTCOMES[verdict]]} ${oneLine(name)}: ${describeVerdict(test)}`,
    ...details.map((line) => `    ${line}`),
  ];
}
