import {
  convertedPath,
  convertFiles,
  filesByModel,
  holdsSmv,
  isArchive,
  isSmv,
} from '../../formats/importers.ts';
import { type Bundle, bundlesOf } from '../../language/bundle.ts';
import { decodeText, refusalOfSize } from '../../language/decode.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { describePlace } from '../../model/diagnostic.ts';
import { messageOf, summaryOf } from './notice.ts';

async function readAs<Content>(file: File, decode: (bytes: Uint8Array) => Content): Promise<Content> {
  try {
    const refusal = refusalOfSize(file.size);
    if (refusal) throw new Error(refusal);
    return decode(new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    throw new Error(`${file.name} cannot be read: ${messageOf(error)}.`, { cause: error });
  }
}

export async function readFile(file: File): Promise<SourceFile> {
  return { path: file.name, text: await readAs(file, decodeText) };
}

/** A model as `.tell` text, with the warnings of its importer if it is another tool's. */
interface ReadModel {
  source: SourceFile;
  warnings: string[];
}

async function modelIn(files: readonly SourceFile[]): Promise<ReadModel> {
  const [original] = files;
  if (holdsSmv(original)) {
    return { source: { ...original, path: convertedPath(original.path, 'smv') }, warnings: [] };
  }
  const conversion = await convertFiles(files);
  if (!conversion) return { source: original, warnings: [] };
  const { text, diagnostics } = conversion;
  const messages = diagnostics.map(({ span, message }) => `${describePlace(span)}: ${message}`);
  if (text === undefined) throw new Error(summaryOf(messages));
  return { source: { path: convertedPath(original.path), text }, warnings: messages };
}

async function modelsInArchive(file: File): Promise<Bundle[]> {
  const { readArchive } = await import('../../formats/bundles/archive.ts');
  return readAs(file, readArchive);
}

interface ReadModels {
  bundles: Bundle[];
  /** The `.tell` files outside archives, which may be another model's imports. */
  loose: SourceFile[];
  warnings: string[];
}

/** Files that belong together, or import each other, give one model. */
export async function readModels(files: readonly File[]): Promise<ReadModels> {
  const archived = await Promise.all(files.filter(({ name }) => isArchive(name)).map(modelsInArchive));
  const texts = await Promise.all(files.filter(({ name }) => !isArchive(name)).map(readFile));
  const models = await Promise.all(filesByModel(texts).map(modelIn));
  const sources = models.map(({ source }) => source);
  const loose = sources.filter(({ path }) => !isSmv(path));
  const smv = sources.filter(({ path }) => isSmv(path)).map((source) => ({ ...source, imports: [] }));
  return {
    bundles: [...archived.flat(), ...bundlesOf(loose), ...smv],
    loose,
    warnings: models.flatMap(({ warnings }) => warnings),
  };
}
