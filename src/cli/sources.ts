import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { convertedPath, importerFor } from '../formats/importers.ts';
import { type Analysis, analyse } from '../language/analyse.ts';
import { decodeText, refusalOfSize } from '../language/decode.ts';
import type { SourceFile } from '../language/syntax/tree.ts';
import { Refusal, reasonFor } from './failure.ts';
import { describeDiagnostic } from './report.ts';

export function readText(path: string): string {
  try {
    const refusal = refusalOfSize(statSync(path).size);
    if (refusal) throw new Error(refusal);
    return decodeText(readFileSync(path));
  } catch (error) {
    throw new Refusal(`${path}:1:1: This cannot be read: ${reasonFor(error)}.`);
  }
}

/** A file as `.tell` text, with the warnings of its importer if it is another tool's. */
export async function readSource(path: string): Promise<{ source: SourceFile; warnings: string[] }> {
  const original = { path, text: readText(path) };
  const importer = importerFor(path);
  if (!importer) return { source: original, warnings: [] };
  const { text, diagnostics } = await importer.convert(original);
  const messages = diagnostics.map((each) => describeDiagnostic({ files: [original] }, each));
  if (text === undefined) throw new Refusal(messages.join('\n'));
  return { source: { path: convertedPath(path), text }, warnings: messages };
}

export async function analyseFile(path: string): Promise<Analysis & { warnings: string[] }> {
  const { source, warnings } = await readSource(path);
  // A file that is reached by two paths is still one file, under the path that was met first.
  const paths = new Map([[realpathSync(path), path]]);
  const analysis = analyse(source, (wanted, importer) => {
    const found = isAbsolute(wanted) ? wanted : join(dirname(importer), wanted);
    if (!statSync(found, { throwIfNoEntry: false })?.isFile()) return undefined;
    const real = realpathSync(found);
    if (!paths.has(real)) paths.set(real, found);
    return { path: paths.get(real)!, text: readText(found) };
  });
  return { ...analysis, warnings };
}
