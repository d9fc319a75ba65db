import { readFileSync } from 'node:fs';
import { type ReplayedTrace, replay } from '../jobs/replay.ts';
import { decodeText } from '../language/decode.ts';
import type { SourceFile } from '../language/syntax/tree.ts';
import { type Diagnostic, isError } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { countOf } from '../model/wording.ts';
import { describeEvidence, evidenceAsJson, type Quoter, verdictAsJson } from '../suites/verdicts.ts';
import { EXIT, reasonFor, Refusal } from './failure.ts';
import { openModel } from './open-model.ts';
import { describeCauses, describeDiagnostic, describeTrace, MARKS, printable } from './report.ts';
import { readSource } from './sources.ts';
import { printMessage } from './terminal.ts';
import { checkTraceOptions, deliver, type TraceOptions } from './traces.ts';

export interface ReplayOptions extends TraceOptions {
  timeout: number;
}

/** `readSource` would take a file named `.xml` for XMILE. */
function readTrace(path: string): SourceFile {
  try {
    return { path, text: decodeText(readFileSync(path)) };
  } catch (error) {
    throw new Refusal(`${path}:1:1: This cannot be read: ${reasonFor(error)}.`);
  }
}

export async function replayCommand(
  path: string,
  tracePath: string,
  options: ReplayOptions,
): Promise<number> {
  checkTraceOptions(options);
  const { model, quote, smv } = await openModel(path, options.timeout);
  const trace = readTrace(tracePath);
  const smvText = smv && (await readSource(path)).source.text;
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

function describeReplayed(model: Model, { title, run, broken }: ReplayedTrace, quote: Quoter): string {
  if (!run) return `${MARKS.negative} ${title}: not a run of this model`;
  const mark = broken.length > 0 ? MARKS.negative : MARKS.positive;
  const count =
    broken.length > 0 ? countOf(broken.length, 'property', 'properties') : 'no invariant or LTL property';
  const notes = [
    ...broken.map(({ name, blame }) => `${name}: ${describeEvidence({ steps: [], blame }, quote)}`),
    describeEvidence({ ...run, blame: undefined }, quote),
  ];
  return [
    `${mark} ${title}: a run of ${countOf(run.steps.length, 'state')} that breaks ${count}`,
    ...notes.filter(Boolean).map((note) => `  ${note}`),
    describeTrace(model, run.steps),
  ].join('\n');
}
