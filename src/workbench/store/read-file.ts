import { convertedPath, holdsSmv, importerFor } from '../../formats/importers.ts';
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

/** A file as `.tell` text, with the warnings of its importer if it is another tool's. */
export async function readModel(file: File): Promise<{ source: SourceFile; warnings: string[] }> {
  const original = await readFile(file);
  if (holdsSmv(original)) {
    return { source: { ...original, path: convertedPath(file.name, 'smv') }, warnings: [] };
  }
  const importer = importerFor(file.name);
  if (!importer) return { source: original, warnings: [] };
  const { text, diagnostics } = await importer.convert(original);
  const messages = diagnostics.map(({ span, message }) => `${describePlace(span)}: ${message}`);
  if (text === undefined) throw new Error(summaryOf(messages));
  return { source: { path: convertedPath(file.name), text }, warnings: messages };
}
