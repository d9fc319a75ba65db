import type { Node, ParsedFile } from '../syntax/tree.ts';
import { indented, withCommentsAbove } from './excerpts.ts';
import { indentAt, insert, insertAfter, type TextEdit, tokenIndexAt } from './text.ts';

// Putting lines beside a statement without parting it from its comments.

export function pasteBefore(file: ParsedFile, statement: Node, excerpt: string): TextEdit {
  const whole = withCommentsAbove(file, statement);
  const indent = indentAt(file, whole);
  return insert(whole.span.start, `${indented(excerpt, indent)}\n${indent}`);
}

export function pasteAfter(file: ParsedFile, statement: Node, excerpt: string): TextEdit {
  const { start, text: newLine } = insertAfter(file, statement, '');
  // A comment at the end of the excerpt would swallow whatever follows on its line.
  const ending = file.tokens[tokenIndexAt(file, start)].firstOnLine ? '' : newLine;
  return insert(start, newLine + indented(excerpt, newLine.slice(1)) + ending);
}
