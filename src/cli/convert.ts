import { statSync, writeFileSync } from 'node:fs';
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
    if (isSameFile(path, out)) throw new Error('it is the file to convert');
    writeFileSync(out, text);
  } catch (error) {
    throw new Refusal(`Cannot write to ${out}: ${reasonFor(error)}.`);
  }
  printMessage(`Wrote ${out}`);
}

/** Also through a link, or in another letter case. */
function isSameFile(first: string, second: string): boolean {
  const [a, b] = [first, second].map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return a?.dev === b?.dev && a?.ino === b?.ino;
}
