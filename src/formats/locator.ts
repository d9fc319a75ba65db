import type { SourceFile } from '../language/syntax/tree.ts';
import type { Span } from '../model/diagnostic.ts';
import { lastAtMost } from './sorted.ts';

/** Gives the place of a stretch of the file. */
export type Locator = (start: number, end?: number) => Span;

export function locator({ path, text }: SourceFile): Locator {
  const lineStarts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  return (start, end = start) => {
    const above = lastAtMost(lineStarts, start);
    return { file: path, start, end, line: above + 1, column: start - lineStarts[above] + 1 };
  };
}
