import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { type Analysis, analyse } from '../language/analyse.ts';
import { decodeText, refusalOfSize } from '../language/decode.ts';
import { Refusal, reasonFor } from './failure.ts';

function readText(path: string): string {
  try {
    const refusal = refusalOfSize(statSync(path).size);
    if (refusal) throw new Error(refusal);
    return decodeText(readFileSync(path));
  } catch (error) {
    throw new Refusal(`${path}:1:1: This cannot be read: ${reasonFor(error)}.`);
  }
}

export function analyseFile(path: string): Analysis {
  const text = readText(path);
  // A file that is reached by two paths is still one file, under the path that was met first.
  const paths = new Map([[realpathSync(path), path]]);
  return analyse({ path, text }, (wanted, importer) => {
    const found = isAbsolute(wanted) ? wanted : join(dirname(importer), wanted);
    if (!statSync(found, { throwIfNoEntry: false })?.isFile()) return undefined;
    const real = realpathSync(found);
    if (!paths.has(real)) paths.set(real, found);
    return { path: paths.get(real)!, text: readText(found) };
  });
}
