import { type Analysis, analyse, type FileReader } from './analyse.ts';
import { declarationsOf, type SourceFile } from './syntax/tree.ts';

/** Where the command line's server offers the file that it was started with. */
export const BUNDLE_PATH = 'opened.json';

/** A file that carries its imports with it, each under the name by which its importer asks for it. */
export interface Bundle extends SourceFile {
  imports: { importer: string; wanted: string; file: SourceFile }[];
}

/** The entry keeps its base name, and an imported file gets the name that it was first asked for by. */
export function bundleOf({ entry, files, read }: Analysis): Bundle {
  const names = new Map([[entry.path, baseName(entry.path)]]);
  const imports = files.flatMap((importer) =>
    declarationsOf(importer.declarations, 'import').flatMap(({ path: wanted }) => {
      const found = read(wanted, importer.path);
      if (!found) return [];
      if (!names.has(found.path)) {
        names.set(found.path, [...names.values()].includes(wanted) ? found.path : wanted);
      }
      return [
        {
          importer: names.get(importer.path)!,
          wanted,
          file: { path: names.get(found.path)!, text: found.text },
        },
      ];
    }),
  );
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

/** Bundles each of some loose files that none of the others imports. Imports are found by their base names. */
export function bundlesOf(files: readonly SourceFile[]): Bundle[] {
  const read: FileReader = (wanted) => files.find(({ path }) => path === baseName(wanted));
  const analyses = files.map((file) => analyse(file, read));
  const imported = new Set(analyses.flatMap((analysis) => analysis.files.slice(1).map(({ path }) => path)));
  const entries = analyses.filter(({ entry }) => !imported.has(entry.path));
  return (entries.length > 0 ? entries : analyses).map(bundleOf);
}
