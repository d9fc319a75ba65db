import { decodeText, refusalOfSize } from '../../language/decode.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { messageOf } from './notice.ts';

export async function readFile(file: File): Promise<SourceFile> {
  try {
    const refusal = refusalOfSize(file.size);
    if (refusal) throw new Error(refusal);
    return { path: file.name, text: decodeText(await file.arrayBuffer()) };
  } catch (error) {
    throw new Error(`${file.name} cannot be read: ${messageOf(error)}.`, { cause: error });
  }
}
