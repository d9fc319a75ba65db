import type { Span } from '../../model/diagnostic.ts';
import { INDENT } from '../printer/print.ts';
import { Problem } from '../problem.ts';
import type { Token } from '../syntax/lexer.ts';
import { parse } from '../syntax/parse.ts';
import type { Node, ParsedFile } from '../syntax/tree.ts';

// The small moves that every command on the canvas is made of. They touch nothing but what they must.

export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

/** Removals may overlap. Insertions at one place keep their order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(copied, Math.max(copied, edit.start)) + edit.text;
    copied = Math.max(copied, edit.end);
  }
  return result + text.slice(copied);
}

/** The one edit that turns a text into another. */
export function difference(before: string, after: string): TextEdit {
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before[start] === after[start]) start += 1;
  let tail = 0;
  while (tail < shortest - start && before[before.length - 1 - tail] === after[after.length - 1 - tail]) {
    tail += 1;
  }
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}

export type EditStep = (file: ParsedFile) => TextEdit | TextEdit[];

/** Each step sees the file that the one before it made. Throws a `Problem` if one breaks the syntax. */
export function inSequence(original: ParsedFile, steps: readonly EditStep[]): TextEdit {
  let file = original;
  for (const step of steps) {
    const text = applyEdits(file.text, [step(file)].flat());
    if (text !== file.text) file = parse({ path: file.path, text });
    if (file.diagnostics.length > 0) throw new Problem(file.diagnostics[0]);
  }
  return difference(original.text, file.text);
}

export function sourceOf({ text }: ParsedFile, { span }: Node): string {
  return text.slice(span.start, span.end);
}

export function contains({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset <= end;
}

export function replace({ span }: Node, text: string): TextEdit {
  return { start: span.start, end: span.end, text };
}

export function insert(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

/** The position of the first token that starts at or after the offset. */
export function tokenIndexAt({ tokens }: ParsedFile, offset: number): number {
  let [low, high] = [0, tokens.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tokens[middle].span.start < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function tokenBefore(file: ParsedFile, { span }: Node): Token {
  let index = tokenIndexAt(file, span.start) - 1;
  while (file.tokens[index].kind === 'comment') index -= 1;
  return file.tokens[index];
}

export function tokenAfter(file: ParsedFile, { span }: Node): Token {
  let index = tokenIndexAt(file, span.end);
  while (file.tokens[index].kind === 'comment') index += 1;
  return file.tokens[index];
}

/** Removes each node with the space before it. Comments between them stay. */
export function removeInline(file: ParsedFile, ...nodes: Node[]): TextEdit[] {
  return nodes.map(({ span }) => {
    const previous = file.tokens[tokenIndexAt(file, span.start) - 1];
    const endsItsLine = previous.text.startsWith('//');
    return { start: endsItsLine ? span.start : previous.span.end, end: span.end, text: '' };
  });
}

/** Removes an item and one separator beside it; undefined if it is the only item. */
export function removeFromList(
  file: ParsedFile,
  item: Node,
  separator: string,
  items: readonly Node[],
): TextEdit[] | undefined {
  const index = items.indexOf(item);
  const before = tokenBefore(file, item);
  if (index > 0 && before.text === separator) return removeInline(file, before, item);
  const after = tokenAfter(file, item);
  if (index === items.length - 1 || after.text !== separator) return undefined;
  const next = file.tokens[tokenIndexAt(file, after.span.end)];
  return [
    replace(item, ''),
    ...removeInline(file, after),
    { start: after.span.end, end: next.span.start, text: '' },
  ];
}

/** Removes some items and their separators; undefined if that leaves none. */
export function removeSeveral<Item extends Node>(
  file: ParsedFile,
  items: readonly Item[],
  separator: string,
  isGone: (item: Item) => boolean,
): TextEdit[] | undefined {
  const firstKept = items.findIndex((item) => !isGone(item));
  if (firstKept < 0) return undefined;
  // Those before the first that stays each take the separator after them, and the others the one before.
  return items.flatMap((item, i) =>
    isGone(item) ? removeFromList(file, item, separator, i < firstKept ? items.slice(i) : items)! : [],
  );
}

/** Removes a statement, and its lines if there is nothing else on them but its own comment. */
export function removeStatement(file: ParsedFile, statement: Node): TextEdit {
  const { text } = file;
  const { start, column } = statement.span;
  const after = tokenAfter(file, statement);
  const end = after.text === ',' || after.text === ';' ? after.span.end : statement.span.end;
  const lineStart = start - column + 1;
  const isAlone = text.slice(lineStart, start).trim() === '';
  const [rest] = (isAlone ? /^[ \t]*(\/\/.*)?\n?/ : /^[ \t]*\n?/).exec(text.slice(end))!;
  const endsLine = rest.endsWith('\n') || end + rest.length === text.length;
  if (!endsLine) return { start, end: end + rest.length, text: '' };
  if (!isAlone) {
    return { start: text.slice(0, start).trimEnd().length, end, text: '' };
  }
  const lineEnd = end + rest.length;
  const leavesDoubleGap = text.startsWith('\n\n', lineStart - 2) && /^[\n}]?$/.test(text.charAt(lineEnd));
  return { start: leavesDoubleGap ? lineStart - 1 : lineStart, end: lineEnd, text: '' };
}

export function indentAt({ text }: ParsedFile, { span }: Node): string {
  return /^[ \t]*/.exec(text.slice(span.start - span.column + 1, span.start))![0];
}

/** Puts a statement on a new line after another and after any comment beside that. */
export function insertAfter(file: ParsedFile, statement: Node, text: string, withGap = false): TextEdit {
  let index = tokenIndexAt(file, statement.span.end);
  const trails = (token: Token): boolean =>
    !token.firstOnLine && (token.kind === 'comment' || token.text === ',' || token.text === ';');
  while (trails(file.tokens[index])) index += 1;
  const indent =
    indentAt(file, statement) +
    (file.tokens[tokenIndexAt(file, statement.span.start)].firstOnLine ? '' : INDENT);
  return insert(file.tokens[index - 1].span.end, `${withGap ? '\n' : ''}\n${indent}${text}`);
}

/** Puts statements at the end of a declaration that ends with a closing brace. */
export function insertInBlock(file: ParsedFile, block: Node, statements: readonly string[]): TextEdit {
  const indent = indentAt(file, block);
  const closing = tokenIndexAt(file, block.span.end - 1);
  const lines = statements.map((statement) => `\n${indent}${INDENT}${statement}`).join('');
  if (file.tokens[closing].firstOnLine) return insert(file.tokens[closing - 1].span.end, lines);
  return { start: file.tokens[closing - 1].span.end, end: block.span.end - 1, text: `${lines}\n${indent}` };
}
