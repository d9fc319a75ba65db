import type { TraceFormatName } from '../formats/traces/formats.ts';
import type { TitledTrace } from '../jobs/convert.ts';
import type { Model } from '../model/model.ts';
import { countOf } from '../model/wording.ts';
import { Refusal } from './failure.ts';
import { printable } from './report.ts';
import { printMessage, printResult } from './terminal.ts';
import { writeFiles } from './write-files.ts';

export interface TraceOptions {
  format?: TraceFormatName;
  out?: string;
  json?: boolean;
}

export function checkTraceOptions({ format, out, json }: TraceOptions): void {
  if (out !== undefined && !format) {
    throw new Refusal('--out needs --format, to say how the traces are written.');
  }
  if (json && format && out === undefined) {
    throw new Refusal(
      `--json and --format ${format} both want standard output. Add --out FOLDER for the files.`,
    );
  }
}

/** Writes the traces as the options ask, and prints the report wherever there is room for it. */
export async function deliver(
  model: Model,
  traces: readonly TitledTrace[],
  report: string,
  { format, out }: TraceOptions,
): Promise<void> {
  if (!format) return printResult(report);
  const files = (await import('../jobs/convert.ts')).exportTraces(model, traces, format);
  if (out === undefined) printMessage(report);
  else printResult(report);
  if (files.length === 0) return printMessage('There is no trace to write.');
  if (out !== undefined) return writeFiles(files, out).forEach(printMessage);
  if (files.length > 1 && format !== 'nusmv') {
    throw new Refusal(
      `There are ${countOf(files.length, 'trace')}, and each needs a file of its own. Add --out FOLDER.`,
    );
  }
  printResult(
    printable(
      files
        .map(({ text }) => text)
        .join('')
        .trimEnd(),
    ),
  );
}
