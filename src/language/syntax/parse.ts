import { LIMITS, pastLimit } from '../limits.ts';
import { Problem, problem } from '../problem.ts';
import { Cursor } from './cursor.ts';
import { parseDeclaration } from './declarations.ts';
import { tokenize } from './lexer.ts';
import type { ParsedFile, SourceFile } from './tree.ts';

/** Never throws: what does not parse is reported and left out. */
export function parse({ path, text }: SourceFile): ParsedFile {
  const isTooLong = text.length > LIMITS.fileCharacters;
  const tokens = tokenize(path, isTooLong ? '' : text);
  const cursor = new Cursor(tokens);
  const declarations = cursor.statements(
    () => parseDeclaration(cursor),
    () => false,
    () =>
      cursor.atDeclaration() ||
      cursor.at('@') ||
      (cursor.peek().span.column === 1 && cursor.peek().kind === 'name'),
  );
  const { diagnostics, skippedNames } = cursor;
  if (isTooLong) diagnostics.push(pastLimit(tokens[0].span, LIMITS.fileCharacters, 'characters').diagnostic!);
  return { path, text, tokens, declarations, diagnostics, skippedNames };
}

/** Reads a piece of a declaration on its own, such as the guard typed into a form. */
export function parseFragment<T>(text: string, parser: (cursor: Cursor) => T): T {
  const tokens = tokenize('', text);
  const comment = tokens.find((token) => token.kind === 'comment' && token.text.startsWith('//'));
  if (comment) throw problem('syntax', comment.span, 'Write a comment here as /* … */.');
  const cursor = new Cursor(tokens);
  const result = parser(cursor);
  if (cursor.diagnostics.length > 0) throw new Problem(cursor.diagnostics[0]);
  if (cursor.peek().kind !== 'end') throw cursor.missing('nothing more');
  return result;
}
