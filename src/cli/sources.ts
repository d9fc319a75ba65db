import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { convertedPath, convertFiles, filesByModel, holdsSmv } from '../formats/importers.ts';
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

/** A file as SMV or `.tell` text, with the warnings of its importer if it is another tool's. */
export interface ModelFile {
  /** As the user gave it. */
  path: string;
  source: SourceFile;
  warnings: string[];
  isSmv: boolean;
}

/** `others` are further files of the same model. */
export async function readModelFile(path: string, others: readonly string[] = []): Promise<ModelFile> {
  const [files, apart] = filesByModel(
    [path, ...others].map((each) => ({ path: each, text: readText(each) })),
  );
  if (apart) {
    throw new Refusal(
      `${apart[0].path}:1:1: This cannot be joined with ${path}. Only GraphWalker files make one model together.`,
    );
  }
  const [original] = files;
  const isSmv = holdsSmv(original);
  const conversion = isSmv ? undefined : await convertFiles(files);
  if (!conversion) return { path, source: original, warnings: [], isSmv };
  const { text, diagnostics } = conversion;
  const messages = diagnostics.map((each) => describeDiagnostic({ files }, each));
  if (text === undefined) throw new Refusal(messages.join('\n'));
  return { path, source: { path: convertedPath(path), text }, warnings: messages, isSmv };
}

export function analyseFile({ path, source, warnings }: ModelFile): Analysis & { warnings: string[] } {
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
