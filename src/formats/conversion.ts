import { LIMITS, pastLimit } from '../language/limits.ts';
import { Problem } from '../language/problem.ts';
import type { SourceFile } from '../language/syntax/tree.ts';
import { excerpt } from './excerpt.ts';
import type { Conversion } from './importers.ts';
import { locator } from './locator.ts';

// What the importers have in common.

const LINE_WIDTH = 100;

/** A problem that ends the conversion becomes its only diagnostic. */
export function unlessRefused(convert: () => Conversion): Conversion {
  try {
    return convert();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { diagnostics: [error.diagnostic!] };
  }
}

export function headingOf({ path }: SourceFile): string {
  return `// Imported from ${excerpt(path.replace(/^.*[\\/]/, ''))}.`;
}

/** For the file itself, or for the text that it becomes. */
export function rejectTooLong(source: SourceFile, text = source.text): void {
  if (text.length <= LIMITS.fileCharacters) return;
  throw pastLimit(locator({ ...source, text: '' })(0), LIMITS.fileCharacters, 'characters in a model');
}

/** The model's text, with an empty line between the blocks that have any lines. */
export function textOf(source: SourceFile, blocks: readonly string[][]): string {
  const text = [[headingOf(source)], ...blocks]
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
  rejectTooLong(source, text);
  return text;
}

export function freshName(wanted: string, taken: { has: (name: string) => boolean }): string {
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = `${wanted} ${count}`;
  return name;
}

/** The items with commas between them, cut into lines of a readable length. */
export function inLines(items: readonly string[]): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + item.length < LINE_WIDTH) lines[last] += `, ${item}`;
    else lines.push(item);
  }
  return lines;
}
