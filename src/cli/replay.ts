import { type ReplayedTrace, replay } from '../jobs/replay.ts';
import { type Diagnostic, isError } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { describeRecording, evidenceAsJson, type Quoter, verdictAsJson } from '../suites/verdicts.ts';
import { EXIT } from './failure.ts';
import { openModel } from './open-model.ts';
import { describeCauses, describeDiagnostic, describeTrace, MARKS, printable } from './report.ts';
import { readText } from './sources.ts';
import { printMessage } from './terminal.ts';
import { checkTraceOptions, deliver, type TraceOptions } from './traces.ts';

export interface ReplayOptions extends TraceOptions {
  timeout: number;
}

export async function replayCommand(
  path: string,
  tracePath: string,
  options: ReplayOptions,
): Promise<number> {
  checkTraceOptions(options);
  const { model, quote, smv } = await openModel(path, options.timeout);
  const trace = { path: tracePath, text: readText(tracePath) };
  const smvText = smv && readText(path);
  const { traces, diagnostics, isTimedOut } = replay({
    model,
    trace,
    smvText,
    timeoutSeconds: options.timeout,
  });

  const describe = (diagnostic: Diagnostic): string => describeDiagnostic({ files: [trace] }, diagnostic);
  for (const each of traces) {
    [...each.diagnostics.map(describe), ...describeCauses(each.causes)].forEach(printMessage);
  }
  diagnostics.map(describe).forEach(printMessage);
  if (traces.length > 0) {
    const report = options.json
      ? JSON.stringify({ traces: traces.map((each) => asJson(model, each, quote)) }, null, 2)
      : printable(traces.map((each) => describeReplayed(model, each, quote)).join('\n\n'));
    const runs = traces.flatMap(({ title, run }) => (run ? { title, trace: run } : []));
    await deliver(model, runs, report, options);
  }
  if (traces.some(({ run }) => !run)) return EXIT.badInput;
  if (diagnostics.length > 0) return isTimedOut ? EXIT.undecided : EXIT.badInput;
  return traces.some(({ broken }) => broken.length > 0) ? EXIT.negative : EXIT.positive;
}

function asJson(
  model: Model,
  { title, span, run, broken, diagnostics }: ReplayedTrace,
  quote: Quoter,
): object {
  return {
    title,
    line: span.line,
    errors: diagnostics
      .filter(isError)
      .map(({ span: { line, column }, message }) => ({ line, column, message })),
    ...(run && evidenceAsJson(model, { ...run, blame: undefined }, quote)),
    broken: broken.map(({ blame, ...property }) => ({
      ...verdictAsJson(model, { ...property, verdict: 'fails', evidence: { steps: [], blame } }, quote),
      trace: undefined,
      causes: undefined,
    })),
  };
}

function describeReplayed(model: Model, trace: ReplayedTrace, quote: Quoter): string {
  const { outcome, summary, notes } = describeRecording(model, trace, quote);
  return [
    `${MARKS[outcome]} ${trace.title}: ${summary}`,
    ...notes.map((note) => `  ${note}`),
    ...(trace.run ? [describeTrace(model, trace.run.steps)] : []),
  ].join('\n');
}
