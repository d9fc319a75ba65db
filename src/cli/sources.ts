import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { convertedPath, convertFiles, filesByModel, holdsSmv, isArchive } from '../formats/importers.ts';
import { analyse, type Analysis, type FileReader } from '../language/analyse.ts';
import { type Bundle, bundleOf, readerOf } from '../language/bundle.ts';
import { decodeText, refusalOfSize } from '../language/decode.ts';
import type { SourceFile } from '../language/syntax/tree.ts';
import { listOf } from '../model/wording.ts';
import { reasonFor, Refusal } from './failure.ts';
import { describeDiagnostic } from './report.ts';

function readAs<Content>(path: string, decode: (bytes: Uint8Array) => Content): Content {
  try {
    const refusal = refusalOfSize(statSync(path).size);
    if (refusal) throw new Error(refusal);
    return decode(readFileSync(path));
  } catch (error) {
    throw new Refusal(`${path}:1:1: This cannot be read: ${reasonFor(error)}.`);
  }
}

export function readText(path: string): string {
  return readAs(path, decodeText);
}

/** A file as SMV or `.tell` text, with the warnings of its importer if it is another tool's. */
export interface ModelFile {
  /** As the user gave it. */
  path: string;
  source: SourceFile;
  warnings: string[];
  isSmv: boolean;
  /** For a model that has brought its imports along. */
  read?: FileReader;
}

async function readArchivedModel(path: string): Promise<ModelFile> {
  const { readArchive } = await import('../formats/bundles/archive.ts');
  const bundles = readAs(path, readArchive);
  const bundle =
    bundles.length === 1 ? bundles[0] : bundles.find((each) => each.path === convertedPath(basename(path)));
  if (!bundle) {
    const names = listOf(bundles.map((each) => each.path));
    throw new Refusal(`${path}:1:1: This holds the models ${names}. Unpack it, and name one of them.`);
  }
  return { path, source: bundle, warnings: [], isSmv: false, read: readerOf(bundle) };
}

/** `others` are further files of the same model. */
export async function readModelFile(path: string, others: readonly string[] = []): Promise<ModelFile> {
  if (isArchive(path) && others.length === 0) return readArchivedModel(path);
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

function readerOnDisk(entry: string): FileReader {
  // A file that is reached by two paths is still one file, under the path that was met first.
  const paths = new Map([[realpathSync(entry), entry]]);
  return (wanted, importer) => {
    const found = isAbsolute(wanted) ? wanted : join(dirname(importer), wanted);
    if (!statSync(found, { throwIfNoEntry: false })?.isFile()) return undefined;
    const real = realpathSync(found);
    if (!paths.has(real)) paths.set(real, found);
    return { path: paths.get(real)!, text: readText(found) };
  };
}

export function analyseFile({ path, source, warnings, read }: ModelFile): Analysis & { warnings: string[] } {
  return { ...analyse(source, read ?? readerOnDisk(path)), warnings };
}

/** The model with its imports, as the workbench keeps it. */
export async function bundleAt(path: string): Promise<Bundle & { warnings: string[] }> {
  const file = await readModelFile(path);
  if (file.isSmv) {
    return { path: convertedPath(basename(path), 'smv'), text: file.source.text, imports: [], warnings: [] };
  }
  const analysis = analyseFile(file);
  return { ...bundleOf(analysis), warnings: analysis.warnings };
}
