import { existsSync, writeFileSync } from 'node:fs';
import { print } from '../language/printer/print.ts';
import { parse } from '../language/syntax/parse.ts';
import { Refusal, reasonFor } from './failure.ts';
import { describeDiagnostic, printable } from './report.ts';
import { readSource } from './sources.ts';
import { printMessage, printResult } from './terminal.ts';

export async function convertCommand(path: string, out: string | undefined): Promise<void> {
  const { source, warnings } = await readSource(path);
  const file = parse(source);
  if (file.diagnostics.length > 0) {
    throw new Refusal(file.diagnostics.map((each) => describeDiagnostic({ files: [file] }, each)).join('\n'));
  }
  warnings.forEach(printMessage);
  const text = print(file);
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
