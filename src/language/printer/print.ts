import type { Token } from '../syntax/lexer.ts';
import type { ParsedFile } from '../syntax/tree.ts';

export const INDENT = '  ';

interface Line {
  indent: string;
  /** The text, cut before each token that lines up with its like on neighbouring lines. */
  cells: string[];
  followsGap: boolean;
}

const OPENERS = new Set(['(', '[', '{']);
const CLOSERS = new Set([')', ']', '}']);

/**
 * Prints a parsed file in the standard layout. Comments and line breaks are the author's and stay; the
 * spaces are the printer's. A file that did not parse is given back as it is.
 */
export function print(file: ParsedFile): string {
  if (file.diagnostics.length > 0) return file.text;
  const lines = linesOf(file.tokens.slice(0, -1));
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    while (end < lines.length && linesUp(lines[start], lines[end])) end += 1;
    align(lines.slice(start, end));
  }
  return lines
    .map(({ indent, cells, followsGap }) => `${followsGap ? '\n' : ''}${indent}${cells.join('')}\n`)
    .join('');
}

function linesOf(tokens: readonly Token[]): Line[] {
  const lines: Line[] = [];
  const open: { indent: string; isBlock: boolean }[] = [];

  function indentOf(token: Token): string {
    const enclosing = open.at(-1);
    if (CLOSERS.has(token.text)) return enclosing!.indent;
    const inner = enclosing ? enclosing.indent + INDENT : '';
    const continues = (enclosing?.isBlock ?? true) && !token.startsStatement && token.kind !== 'comment';
    return continues ? inner + INDENT : inner;
  }

  tokens.forEach((token, i) => {
    const previous = tokens[i - 1];
    const text = token.kind === 'comment' ? token.text.replace(/\r\n?/g, '\n').trimEnd() : token.text;
    if (token.firstOnLine) {
      const followsGap = previous !== undefined && token.span.line > lastLineOf(previous) + 1;
      lines.push({ indent: indentOf(token), cells: [text], followsGap });
    } else {
      const { cells } = lines.at(-1)!;
      cells[cells.length - 1] += spaceBetween(previous, token);
      if (token.aligned) cells.push(text);
      else cells[cells.length - 1] += text;
    }
    if (OPENERS.has(token.text)) open.push({ indent: lines.at(-1)!.indent, isBlock: token.role === 'block' });
    if (CLOSERS.has(token.text)) open.pop();
  });
  return lines;
}

function lastLineOf({ span, text }: Token): number {
  return span.line + (text.match(/\r\n?|\n/g)?.length ?? 0);
}

function spaceBetween(left: Token, right: Token): string {
  if (right.kind === 'comment') return right.text.startsWith('//') ? '  ' : ' ';
  if (left.kind === 'comment') return ' ';
  if (right.startsStatement && !['{', ',', ';'].includes(left.text)) return '  ';
  const clingsRight =
    left.role === 'prefix' ||
    ['(', '[', '.', '..'].includes(left.text) ||
    (left.text === '{' && left.role !== 'block');
  const clingsLeft =
    right.role === 'attached' ||
    [',', ';', ')', ']', '.', '..'].includes(right.text) ||
    (right.text === ':' && right.role !== 'infix') ||
    (right.text === '}' && (right.role !== 'block' || left.text === '{'));
  return clingsRight || clingsLeft ? '' : ' ';
}

function linesUp(first: Line, line: Line): boolean {
  return !line.followsGap && line.indent === first.indent && line.cells.length === first.cells.length;
}

function align(lines: readonly Line[]): void {
  for (let column = 0; column < lines[0].cells.length - 1; column++) {
    const width = lines.reduce((widest, { cells }) => Math.max(widest, cells[column].length), 0);
    for (const { cells } of lines) cells[column] = cells[column].padEnd(width);
  }
}
