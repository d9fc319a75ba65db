import type { Node, ParsedFile } from '../syntax/tree.ts';
import { applyEdits, indentAt, removeStatement, type TextEdit, tokenIndexAt } from './text.ts';

// Statements that move to another place, with their comments.

/** From the first of the comment lines that stand directly above it. */
export function withCommentsAbove(file: ParsedFile, statement: Node): Node {
  const { tokens } = file;
  let first = tokenIndexAt(file, statement.span.start);
  const belongsToNext = (index: number): boolean =>
    tokens[index].kind === 'comment' &&
    tokens[index].firstOnLine &&
    tokens[index].span.line + 1 === tokens[index + 1].span.line;
  while (first > 0 && belongsToNext(first - 1)) first -= 1;
  return { span: { ...tokens[first].span, end: statement.span.end } };
}

/** All that `removeStatement` would take, without its indentation, and after any edits inside it. */
export function excerptOf(file: ParsedFile, statement: Node, edits: readonly TextEdit[] = []): string {
  const { start, end } = removeStatement(file, statement);
  const text = applyEdits(file.text.slice(0, end), edits).slice(start);
  return text.trim().replaceAll(`\n${indentAt(file, statement)}`, '\n');
}

/** For a place where its first line is indented already. */
export function indented(excerpt: string, indent: string): string {
  return excerpt.replace(/\n(?=.)/g, `\n${indent}`);
}

/** Puts whole lines where a statement was. They may end in a comment. */
export function replaceStatement(file: ParsedFile, statement: Node, excerpts: readonly string[]): TextEdit {
  const removal = removeStatement(file, statement);
  if (excerpts.length === 0) return removal;
  const indent = indentAt(file, statement);
  const endsLine = file.text[removal.end - 1] === '\n';
  return {
    start: statement.span.start,
    end: removal.end,
    text: `${indented(excerpts.join('\n'), indent)}\n${endsLine ? '' : indent}`,
  };
}
