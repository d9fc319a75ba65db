import { existsSync, writeFileSync } from 'node:fs';
import { DIAGRAM_WRITERS } from '../formats/diagrams/writers.ts';
import { print } from '../language/printer/print.ts';
import { parse } from '../language/syntax/parse.ts';
import { reasonFor, Refusal } from './failure.ts';
import { describeDiagnostic, printable } from './report.ts';
import { analyseFile, type ModelFile, readModelFile } from './sources.ts';
import { printMessage, printResult } from './terminal.ts';

export interface ConvertOptions {
  to: string;
  out?: string;
}

function asTell({ source, warnings }: ModelFile): string {
  const file = parse(source);
  if (file.diagnostics.length > 0) {
    throw new Refusal(file.diagnostics.map((each) => describeDiagnostic({ files: [file] }, each)).join('\n'));
  }
  warnings.forEach(printMessage);
  return print(file);
}

async function asOther(file: ModelFile, format: string): Promise<string> {
  const analysis = analyseFile(file);
  const { convertToSmv } = await import('../jobs/convert.ts');
  const conversion =
    analysis.model &&
    (format === 'smv' ? convertToSmv(analysis.model) : await DIAGRAM_WRITERS[format].write(analysis));
  const diagnostics = [...analysis.diagnostics, ...(conversion?.diagnostics ?? [])];
  const messages = [...analysis.warnings, ...diagnostics.map((each) => describeDiagnostic(analysis, each))];
  if (conversion?.text === undefined) throw new Refusal(messages.join('\n'));
  messages.forEach(printMessage);
  return conversion.text;
}

export async function convertCommand(
  [path, ...others]: readonly string[],
  { to, out }: ConvertOptions,
): Promise<void> {
  const file = await readModelFile(path, others);
  if (file.isSmv) {
    throw new Refusal(`${path}:1:1: An SMV file is not converted. The other commands take it as it is.`);
  }
  const text = to === 'tell' ? asTell(file) : await asOther(file, to);
  if (out === undefined) return printResult(printable(text.trimEnd()));
  try {
    if (existsSync(out)) {
      throw new Error('it exists, and may have been edited; delete it or choose another name');
    }
    writeFileSync(out, text);
  } catch (error) {
    throw new Refusal(`Cannot write to ${out}: ${reasonFor(error)}.`);
  }
  printMessage(`Wrote ${out}`);
}
