import { strToU8, type UnzipFileInfo, unzipSync, zipSync } from 'fflate';
import { modelName } from '../../language/analyse.ts';
import { type Bundle, bundlesOf, placeOfImport } from '../../language/bundle.ts';
import { decodeText } from '../../language/decode.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { withCommas } from '../../model/wording.ts';
import { BUNDLE_LIMITS } from './limits.ts';

// A model with imports is saved as a plain zip archive, which gives working files when it is unpacked.

/** So that the same model gives the same bytes. */
const FILE_DATE = new Date(2000, 0);

const MODEL_FILE = /\.tell$/i;
const HIDDEN_OR_FOLDER = /(^|\/)(\._|\.git\/|__MACOSX\/)|\/$/;

/** Each import lies where its importer looks for it, so a place may begin with `..`. */
function layOut(bundle: Bundle): Map<string, string> {
  const places = new Map([[bundle.path, bundle.path]]);
  const texts = new Map([[bundle.path, bundle.text]]);
  for (const { importer, wanted, file } of bundle.imports) {
    if (places.has(file.path)) continue;
    const place = placeOfImport(wanted, places.get(importer) ?? bundle.path);
    if (texts.has(place)) throw new Error(`two of its files would both be ${place}`);
    places.set(file.path, place);
    texts.set(place, file.text);
  }
  return texts;
}

export function writeArchive(bundle: Bundle): Uint8Array<ArrayBuffer> {
  const texts = [...layOut(bundle)];
  const climbs = texts.map(([place]) => place.split('/').filter((part) => part === '..').length);
  const folder = `${modelName(bundle.path)}/`.repeat(Math.max(...climbs));
  const entries = texts.map(([place, text]) => [placeOfImport(place, folder), strToU8(text)] as const);
  return zipSync(Object.fromEntries(entries), { mtime: FILE_DATE });
}

function unpack(bytes: Uint8Array): Record<string, Uint8Array> {
  let [files, size] = [0, 0];
  let passed: string | undefined;
  function isWanted({ name, originalSize }: UnzipFileInfo): boolean {
    if (HIDDEN_OR_FOLDER.test(name)) return false;
    files += 1;
    size += originalSize;
    if (files > BUNDLE_LIMITS.archiveFiles) passed = `${withCommas(BUNDLE_LIMITS.archiveFiles)} files`;
    if (size > BUNDLE_LIMITS.archiveBytes) passed = `${withCommas(BUNDLE_LIMITS.archiveBytes)} bytes`;
    if (passed) throw new RangeError(passed);
    return true;
  }
  try {
    return unzipSync(bytes, { filter: isWanted });
  } catch (error) {
    const reason = passed
      ? `it holds more than ${passed}, which is the limit`
      : 'it is no zip archive, or a damaged one';
    throw new Error(reason, { cause: error });
  }
}

function textFileOf(name: string, bytes: Uint8Array): SourceFile | undefined {
  try {
    return { path: name.replaceAll('\\', '/'), text: decodeText(bytes) };
  } catch (error) {
    // An archive that was packed by hand may hold pictures and the like.
    if (!MODEL_FILE.test(name)) return undefined;
    throw new Error(`it holds ${name}, and ${(error as Error).message}`, { cause: error });
  }
}

/** At least one model. Throws, with the reason as its message. */
export function readArchive(bytes: Uint8Array): Bundle[] {
  const files = Object.entries(unpack(bytes)).flatMap(([name, content]) => textFileOf(name, content) ?? []);
  const models = files.filter(({ path }) => MODEL_FILE.test(path));
  if (models.length === 0) throw new Error('it holds no .tell file');
  return bundlesOf(files, models);
}
