import type { Declaration, ParsedFile } from '../syntax/tree.ts';
import { insert, insertAfter, type TextEdit, tokenAfter } from './text.ts';

/** Where a new declaration goes when the file has none of its kind. */
const USUAL_ORDER: Declaration['kind'][] = [
  'import',
  'type',
  'definition',
  'variables',
  'event',
  'operation',
  'machine',
  'init',
  'constraint',
  'goal',
  'property',
  'test',
  'fault',
  'refine',
  'map',
  'layout',
];

/** Adds a declaration after the last of its kind, or else after whatever usually comes before it. */
export function addDeclaration(file: ParsedFile, kind: Declaration['kind'], text: string): TextEdit {
  const { declarations, tokens } = file;
  const rank = (declaration: Pick<Declaration, 'kind'>): number => USUAL_ORDER.indexOf(declaration.kind);
  const alike = declarations.findLast((declaration) => declaration.kind === kind);
  const anchor = alike ?? declarations.findLast((declaration) => rank(declaration) < rank({ kind }));
  if (anchor) {
    // A comment at its end would swallow a declaration that shares the anchor's line.
    const ending = /\/\/.*$/.test(text) && !tokenAfter(file, anchor).firstOnLine ? '\n' : '';
    return insertAfter(file, anchor, text + ending, !alike || text.includes('\n'));
  }
  if (declarations.length === 0) {
    const end = file.text.trimEnd().length;
    return { start: end, end: file.text.length, text: `${end > 0 ? '\n\n' : ''}${text}\n` };
  }
  // A comment directly above the first declaration belongs to it.
  let first = tokens.findIndex((token) => token.kind !== 'comment');
  while (
    first > 0 &&
    !/\n\s*\n/.test(file.text.slice(tokens[first - 1].span.end, tokens[first].span.start))
  ) {
    first -= 1;
  }
  return insert(tokens[first].span.start, `${text}\n\n`);
}

/** The stem, or the stem with the lowest number that makes it new. */
export function freshName(stem: string, taken: Iterable<string>): string {
  const names = taken instanceof Set ? taken : new Set(taken);
  let name = stem;
  for (let count = 2; names.has(name); count++) name = `${stem}${count}`;
  return name;
}
