import { convertedPath, convertFiles, filesByModel, holdsSmv } from '../../formats/importers.ts';
import { decodeText, refusalOfSize } from '../../language/decode.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { describePlace } from '../../model/diagnostic.ts';
import { messageOf, summaryOf } from './notice.ts';

export async function readFile(file: File): Promise<SourceFile> {
  try {
    const refusal = refusalOfSize(file.size);
    if (refusal) throw new Error(refusal);
    return { path: file.name, text: decodeText(await file.arrayBuffer()) };
  } catch (error) {
    throw new Error(`${file.name} cannot be read: ${messageOf(error)}.`, { cause: error });
  }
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

export async function readModel(file: File): Promise<ReadModel> {
  return modelIn([await readFile(file)]);
}

/** Files that belong together give one model. */
export async function readModels(files: readonly File[]): Promise<ReadModel[]> {
  return Promise.all(filesByModel(await Promise.all(files.map(readFile))).map(modelIn));
}
