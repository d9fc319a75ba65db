import { type Diagnostic, isError } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { quoted } from '../model/wording.ts';
import { check } from './checker/check.ts';
import type { Context } from './checker/context.ts';
import { LIMITS, pastLimit } from './limits.ts';
import { problem } from './problem.ts';
import { parse } from './syntax/parse.ts';
import type { Declaration, DeclarationOf, ParsedFile, SourceFile } from './syntax/tree.ts';

/** Finds an imported file. One file must always come back under one path. */
export type FileReader = (wanted: string, importer: string) => SourceFile | undefined;

export interface Analysis {
  entry: ParsedFile;
  files: ParsedFile[];
  /** Errors first, each kind in the order of the text. */
  diagnostics: Diagnostic[];
  /** Absent if there is any error. */
  model?: Model;
  /** What the checker learnt, errors or not. The editor services read it. */
  context: Context;
  read: FileReader;
}

export function analyse(source: SourceFile, read: FileReader = () => undefined): Analysis {
  const entry = parse(source);
  const files = [entry];
  const importErrors: Diagnostic[] = [];

  function declarationsIn(file: ParsedFile): Declaration[] {
    return file.declarations.flatMap((declaration) =>
      declaration.kind === 'import' ? importedBy(file, declaration) : [declaration],
    );
  }

  function importedBy(importer: ParsedFile, { path, span }: DeclarationOf<'import'>): Declaration[] {
    const found = read(path, importer.path);
    if (found && files.some((file) => file.path === found.path)) return [];
    if (found && files.length <= LIMITS.importedFiles) {
      files.push(parse(found));
      return declarationsIn(files.at(-1)!);
    }
    const refusal = found
      ? pastLimit(span, LIMITS.importedFiles, 'imported files')
      : problem('import', span, `The file ${quoted(path)} cannot be found or read.`);
    importErrors.push(refusal.diagnostic!);
    return [];
  }

  const declarations = declarationsIn(entry);
  const { model, context } = check(modelName(source.path), files, declarations);
  // Without a file that it imports, most of a model's names would be reported as unknown.
  // On a line that did not parse to its end, the checker saw only half of what was meant.
  const brokenLines = new Set(
    files.flatMap((file) => file.diagnostics.map(({ span }) => `${span.line} ${span.file}`)),
  );
  const checked = context.diagnostics.filter(
    ({ code, span }) =>
      (importErrors.length === 0 || code !== 'unknown-name') && !brokenLines.has(`${span.line} ${span.file}`),
  );
  const diagnostics = [...importErrors, ...files.flatMap((file) => file.diagnostics), ...checked];
  const order = ({ span }: Diagnostic): number => files.findIndex((file) => file.path === span.file);
  diagnostics.sort(
    (a, b) => Number(isError(b)) - Number(isError(a)) || order(a) - order(b) || a.span.start - b.span.start,
  );
  return { entry, files, diagnostics, model: diagnostics.some(isError) ? undefined : model, context, read };
}

export function modelName(path: string): string {
  return path.replace(/^.*[\\/]/, '').replace(/\.(tell|smv)$/i, '');
}
