import { pastLimit } from '../../language/limits.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import type { Span } from '../../model/diagnostic.ts';
import { locator } from '../locator.ts';
import { oneLine } from './chart.ts';

export interface Line {
  /** Trimmed, with single spaces. */
  text: string;
  span: Span;
}

/** Patterns backtrack within a line or a cell, so their length bounds the work. */
const LONGEST = 2000;

export function rejectLongText({ text, span }: Line): void {
  if (text.length > LONGEST) throw pastLimit(span, LONGEST, 'characters in a line or cell');
}

/** Without the blank ones. */
export function linesOf(source: SourceFile): Line[] {
  const spanAt = locator(source);
  return Array.from(source.text.matchAll(/\S[^\r\n]*/g), ({ 0: text, index }) => ({
    text: oneLine(text),
    span: spanAt(index, index + text.length),
  }));
}
