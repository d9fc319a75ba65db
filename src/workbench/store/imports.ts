import { type Analysis, analyse } from '../../language/analyse.ts';
import { type Bundle, completed, readerOf } from '../../language/bundle.ts';
import { declarationsOf, type SourceFile } from '../../language/syntax/tree.ts';

// How the imports of a model change. They are matched by file name, which is all that a browser is told.

type Imports = Bundle['imports'];

export interface Supply {
  imports: Imports;
  added: string[];
  updated: string[];
}

function fileName(path: string): string {
  return path.replace(/^.*[\\/]/, '');
}

function isSameText(a: SourceFile, b: SourceFile): boolean {
  return a.text.replaceAll('\r', '') === b.text.replaceAll('\r', '');
}

/** The model's own comes first. A bundle also keeps the files that it no longer imports. */
function filesInUse(bundle: Bundle): SourceFile[] {
  return analyse(bundle, readerOf(bundle)).files;
}

/** As they are asked for. */
export function missingImports({ files, read }: Analysis): string[] {
  const missing = files.flatMap((importer) =>
    declarationsOf(importer.declarations, 'import').filter(({ path }) => !read(path, importer.path)),
  );
  return [...new Set(missing.map(({ path }) => path))];
}

/** Undefined unless each of the files is an import of the model, and one of them is new to it. */
export function supplyOf(model: Bundle, files: readonly SourceFile[]): Supply | undefined {
  const inUse = filesInUse(model);
  const replacements = new Map<string, SourceFile>();
  for (const file of files) {
    const [namesake, ...others] = inUse.filter(({ path }) => fileName(path) === file.path);
    const isImport = namesake !== undefined && namesake !== inUse[0] && others.length === 0;
    if (isImport && !isSameText(namesake, file)) replacements.set(namesake.path, file);
  }
  const imports = model.imports.map(({ file, ...request }) => ({
    ...request,
    file: { path: file.path, text: (replacements.get(file.path) ?? file).text },
  }));
  const bundle = completed({ ...model, imports }, files) ?? { ...model, imports };

  const isAmong = (file: SourceFile, others: readonly SourceFile[]): boolean =>
    others.some((other) => fileName(other.path) === file.path && isSameText(other, file));
  const imported = filesInUse(bundle).slice(1);
  const additions = bundle.imports.slice(imports.length).map(({ file }) => file);
  const added = files.filter((file) => isAmong(file, additions)).map(({ path }) => path);
  const updated = [...replacements.values()].map(({ path }) => path);
  const isNews = added.length + updated.length > 0;
  return isNews && files.every((file) => isAmong(file, imported))
    ? { imports: bundle.imports, added, updated }
    : undefined;
}

/** The paths of the files that both have, with different texts. */
export function differingImports(earlier: Imports, present: Imports): string[] {
  const differing = earlier.filter(({ file }) =>
    present.some((other) => other.file.path === file.path && other.file.text !== file.text),
  );
  return [...new Set(differing.map(({ file }) => file.path))];
}

/** What was supplied since then stays. */
export function restoredImports(earlier: Imports, present: Imports): Imports {
  return present.map((each) => ({
    ...each,
    file: earlier.find(({ file }) => file.path === each.file.path)?.file ?? each.file,
  }));
}
