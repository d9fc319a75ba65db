import { writeFileSync } from 'node:fs';
import { writeArchive } from '../formats/bundles/archive.ts';
import { fragmentFor } from '../formats/bundles/link.ts';
import { isArchive, isSmv } from '../formats/importers.ts';
import { analyse } from '../language/analyse.ts';
import { type Bundle, readerOf } from '../language/bundle.ts';
import { reasonFor, Refusal } from './failure.ts';
import { describeDiagnostic } from './report.ts';
import { bundleAt } from './sources.ts';
import { printMessage, printResult } from './terminal.ts';

export interface ShareOptions {
  site: string;
  out?: string;
}

/** Other errors may be the very reason for sharing. */
function rejectMissingImports(bundle: Bundle): void {
  const analysis = analyse(bundle, readerOf(bundle));
  const missing = analysis.diagnostics.find(({ code }) => code === 'import');
  if (missing) throw new Refusal(describeDiagnostic(analysis, missing));
}

function saveArchive(bundle: Bundle, out: string): void {
  if (!isArchive(out)) throw new Refusal('--out names a file that ends in .zip.');
  if (isSmv(bundle.path)) throw new Refusal('An SMV file has no imports, and needs no archive.');
  try {
    writeFileSync(out, writeArchive(bundle), { flag: 'wx' });
  } catch (error) {
    const exists = (error as NodeJS.ErrnoException).code === 'EEXIST';
    throw new Refusal(`Cannot write to ${out}: ${exists ? 'it exists' : reasonFor(error)}.`);
  }
  printMessage(`Wrote ${out}`);
}

export async function shareCommand(path: string, { site, out }: ShareOptions): Promise<void> {
  if (!/^https?:\/\/[^#]+$/.test(site)) {
    throw new Refusal('--site is an address that begins with https:// or http://.');
  }
  const { warnings, ...bundle } = await bundleAt(path);
  warnings.forEach(printMessage);
  if (!isSmv(bundle.path)) rejectMissingImports(bundle);
  if (out !== undefined) return saveArchive(bundle, out);
  const fragment = await fragmentFor(bundle).catch((error: unknown) => {
    throw new Refusal(`${path}:1:1: This is too large to share: ${reasonFor(error)}. Send it as a file.`);
  });
  printResult(site + fragment);
}
