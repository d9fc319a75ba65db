import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isWrittenTrace } from '../formats/traces/mark.ts';
import type { ExportedFile } from '../suites/export/file.ts';
import { isGenerated } from '../suites/export/formats.ts';
import { Refusal, reasonFor } from './failure.ts';

function isOurs(text: string): boolean {
  return isGenerated(text) || isWrittenTrace(text);
}

/** Writes all of the files or, if one would replace the user's own work, none. Returns a line about each. */
export function writeFiles(files: readonly ExportedFile[], out: string): string[] {
  const isFileName = files.length === 1 && out.toLowerCase().endsWith('.json');
  if (!isFileName && /\.(ts|js|py|java)$/i.test(out)) {
    throw new Refusal('--out names a folder, because an export is several files.');
  }
  const targets = files.map((file) => ({ ...file, path: isFileName ? out : join(out, file.path) }));
  try {
    const foreign = targets.find(
      ({ path, isSkeleton }) => !isSkeleton && existsSync(path) && !isOurs(readFileSync(path, 'utf8')),
    );
    if (foreign) {
      throw new Error(`${foreign.path} was not made by Telltale; move it, or choose another --out`);
    }
    return targets.map(({ path, text, isSkeleton }) => {
      if (isSkeleton && existsSync(path)) return `Kept ${path}`;
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
      return isSkeleton ? `Wrote ${path}: bind it to your system` : `Wrote ${path}`;
    });
  } catch (error) {
    throw new Refusal(`Cannot write to ${out}: ${reasonFor(error)}.`);
  }
}
