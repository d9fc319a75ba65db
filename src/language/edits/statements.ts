import type { Node, ParsedFile } from '../syntax/tree.ts';
import { indentAt, insert, insertAfter, removeStatement, type TextEdit, tokenIndexAt } from './text.ts';

// Moving a statement, which takes its comments along.

/** The statement with the comments on the lines directly above it. */
function withCommentsAbove(file: ParsedFile, statement: Node): Node {
  const { tokens, text } = file;
  let first = tokenIndexAt(file, statement.span.start);
  const isAttached = (index: number): boolean =>
    tokens[index].kind === 'comment' &&
    tokens[index].firstOnLine &&
    !/\n\s*\n/.test(text.slice(tokens[index].span.end, tokens[index + 1].span.start));
  while (first > 0 && isAttached(first - 1)) first -= 1;
  return { span: { ...tokens[first].span, end: statement.span.end } };
}

/** The edit that takes a statement away, and its lines without their common indent. */
export function cutStatement(file: ParsedFile, statement: Node): { removal: TextEdit; lines: string[] } {
  const whole = withCommentsAbove(file, statement);
  const removal = removeStatement(file, whole);
  const indent = indentAt(file, whole);
  const lines = file.text.slice(removal.start, removal.end).trim().split('\n');
  return {
    removal,
    lines: lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)),
  };
}

function indented(lines: readonly string[], indent: string): string {
  return lines.map((line, i) => (i > 0 && line ? indent + line : line)).join('\n');
}

export function pasteBefore(file: ParsedFile, statement: Node, lines: readonly string[]): TextEdit {
  const whole = withCommentsAbove(file, statement);
  const indent = indentAt(file, whole);
  return insert(whole.span.start, `${indented(lines, indent)}\n${indent}`);
}

export function pasteAfter(file: ParsedFile, statement: Node, lines: readonly string[]): TextEdit {
  const { start, text: newLine } = insertAfter(file, statement, '');
  // A comment at the end of the last line would swallow whatever follows on it.
  const ending = file.tokens[tokenIndexAt(file, start)].firstOnLine ? '' : newLine;
  return insert(start, newLine + indented(lines, newLine.slice(1)) + ending);
}
