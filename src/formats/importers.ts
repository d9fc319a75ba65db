import type { SourceFile } from '../language/syntax/tree.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { groupBy } from '../model/group-by.ts';
import { DIAGRAM_IMPORTERS } from './diagrams/importers.ts';

/** Another tool's file as `.tell` text. The diagnostics point into that file. */
export interface Conversion {
  /** Absent if there is an error. */
  text?: string;
  diagnostics: Diagnostic[];
}

export interface Importer {
  /** In lower case. */
  extensions: string[];
  /** An importer is loaded only when a file needs it. */
  convert: (source: SourceFile) => Promise<Conversion>;
  /** For a format in which several files make one model. */
  join?: (sources: readonly SourceFile[]) => Promise<Conversion>;
}

async function joinGraphWalker(sources: readonly SourceFile[]): Promise<Conversion> {
  return (await import('./graphwalker/convert.ts')).convertGraphWalker(sources);
}

const IMPORTERS: Importer[] = [
  ...DIAGRAM_IMPORTERS,
  {
    extensions: ['.json', '.graphml'],
    convert: (source) => joinGraphWalker([source]),
    join: joinGraphWalker,
  },
  {
    extensions: ['.xmile', '.stmx', '.itmx', '.xml'],
    convert: async (source) => (await import('./xmile/convert.ts')).convertXmile(source),
  },
  {
    extensions: ['.dot', '.gv'],
    convert: async (source) => (await import('./mealy/convert.ts')).convertMealy(source),
  },
  {
    extensions: ['.bench'],
    convert: async (source) => (await import('./netlist/convert.ts')).convertNetlist(source),
  },
];

export const IMPORTED_EXTENSIONS = IMPORTERS.flatMap(({ extensions }) => extensions);

export function importerFor(path: string): Importer | undefined {
  return IMPORTERS.find(({ extensions }) => extensions.some((ending) => path.toLowerCase().endsWith(ending)));
}

/** The files of each model. Most models have one. */
export function filesByModel(sources: readonly SourceFile[]): SourceFile[][] {
  return groupBy(sources, (source) => importerFor(source.path)?.join ?? source);
}

/** Converts the files of one model, unless they are no other tool's. */
export async function convertFiles(sources: readonly SourceFile[]): Promise<Conversion | undefined> {
  const importer = importerFor(sources[0].path);
  return importer?.join ? importer.join(sources) : importer?.convert(sources[0]);
}

/** What the model of an imported file is called. */
export function convertedPath(path: string, extension = 'tell'): string {
  return `${path.replace(/\.[^./\\]*$/, '')}.${extension}`;
}

/** An SMV file is not converted: it stays the text that is edited. */
export function isSmv(path: string): boolean {
  return /\.smv$/i.test(path);
}

/** A model with its imports. */
export function isArchive(path: string): boolean {
  return /\.zip$/i.test(path);
}

const BLANK_OR_COMMENT = /\s+|--.*|\/--[^]*?(?:--\/|$)/gy;

/** Whatever a file is called, only SMV begins with `MODULE`. */
export function holdsSmv({ path, text }: SourceFile): boolean {
  return isSmv(path) || /^MODULE\s/.test(text.replace(BLANK_OR_COMMENT, ''));
}
