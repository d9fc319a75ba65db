import { type Analysis, analyse, type FileReader } from './analyse.ts';
import { declarationsOf, type SourceFile } from './syntax/tree.ts';

/** Where the command line's server offers the file that it was started with. */
export const BUNDLE_PATH = 'opened.json';

/** A file that carries its imports with it, each under the name by which its importer asks for it. */
export interface Bundle extends SourceFile {
  imports: { importer: string; wanted: string; file: SourceFile }[];
}

/** With the paths at which the files were found. */
export function importsOf({ files, read }: Analysis): Bundle['imports'] {
  return files.flatMap((importer) =>
    declarationsOf(importer.declarations, 'import').flatMap(({ path: wanted }) => {
      const file = read(wanted, importer.path);
      return file ? [{ importer: importer.path, wanted, file }] : [];
    }),
  );
}

/** The entry keeps its base name, and an imported file gets the name that it was first asked for by. */
export function bundleOf(analysis: Analysis): Bundle {
  const { entry } = analysis;
  const names = new Map([[entry.path, baseName(entry.path)]]);
  const imports = importsOf(analysis).map(({ importer, wanted, file: { path, text } }) => {
    if (!names.has(path)) names.set(path, [...names.values()].includes(wanted) ? path : wanted);
    return { importer: names.get(importer)!, wanted, file: { path: names.get(path)!, text } };
  });
  return { path: names.get(entry.path)!, text: entry.text, imports };
}

export function readerOf({ imports }: Bundle): FileReader {
  return (wanted, importer) => {
    const alike = imports.filter((each) => each.wanted === wanted);
    // The entry may have been renamed since.
    return (alike.find((each) => each.importer === importer) ?? alike[0])?.file;
  };
}

function baseName(path: string): string {
  return path.replace(/^.*[\\/]/, '');
}

/** Where an import lies among files that are no longer on a disk. An absolute path counts as a relative one. */
export function placeOfImport(wanted: string, importer: string): string {
  const folders = importer.split('/').slice(0, -1);
  for (const part of wanted.replaceAll(':', '').split(/[\\/]/)) {
    const canClimb = folders.length > 0 && folders.at(-1) !== '..';
    if (part === '..' && canClimb) folders.pop();
    else if (part !== '' && part !== '.') folders.push(part);
  }
  return folders.join('/');
}

/** Finds an import by its place, or else as the only file with its base name. */
export function readerAmong(files: readonly SourceFile[]): FileReader {
  return (wanted, importer) => {
    const namesakes = files.filter(({ path }) => baseName(path) === baseName(wanted));
    const place = placeOfImport(wanted, importer);
    return namesakes.length === 1 ? namesakes[0] : namesakes.find(({ path }) => path === place);
  };
}

/** Bundles each of the candidates that none of the others imports. */
export function bundlesOf(files: readonly SourceFile[], candidates = files): Bundle[] {
  const analyses = candidates.map((file) => analyse(file, readerAmong(files)));
  const imported = new Set(analyses.flatMap((analysis) => analysis.files.slice(1).map(({ path }) => path)));
  const entries = analyses.filter(({ entry }) => !imported.has(entry.path));
  return (entries.length > 0 ? entries : analyses).map(bundleOf);
}

/** The bundle with those of the files that it asks for in vain, if there are any. */
export function completed(bundle: Bundle, files: readonly SourceFile[]): Bundle | undefined {
  const [own, offered] = [readerOf(bundle), readerAmong(files)];
  const { imports } = bundleOf(analyse(bundle, (...asked) => own(...asked) ?? offered(...asked)));
  const added = imports.filter(({ wanted, importer }) => !own(wanted, importer));
  return added.length > 0 ? { ...bundle, imports: [...bundle.imports, ...added] } : undefined;
}
