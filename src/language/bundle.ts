import type { Analysis } from './analyse.ts';
import { declarationsOf, type SourceFile } from './syntax/tree.ts';

/** Where the command line's server offers the file that it was started with. */
export const BUNDLE_PATH = 'opened.json';

/** A file that carries its imports with it, each under the name by which its importer asks for it. */
export interface Bundle extends SourceFile {
  imports: { importer: string; wanted: string; file: SourceFile }[];
}

/** `shorten` names the entry. An imported file gets the name that it was first asked for by. */
export function bundleOf({ entry, files, read }: Analysis, shorten: (path: string) => string): Bundle {
  const names = new Map([[entry.path, shorten(entry.path)]]);
  const imports = files.flatMap((importer) =>
    declarationsOf(importer.declarations, 'import').flatMap(({ path: wanted }) => {
      const found = read(wanted, importer.path);
      if (!found) return [];
      if (!names.has(found.path))
        names.set(found.path, [...names.values()].includes(wanted) ? found.path : wanted);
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
