import type { Span } from '../model/diagnostic.ts';
import { withCommas } from '../model/wording.ts';
import { type Problem, problem } from './problem.ts';

/** Far above real use, and low enough that nothing overflows a stack or hangs the page. docs/limits.md lists them. */
export const LIMITS = {
  fileCharacters: 5_000_000,
  /** No character takes more than three bytes for each of its UTF-16 units. */
  fileBytes: 15_000_000,
  importedFiles: 200,
  handles: 100,
  /** The longest deadline. */
  days: 3650,
  nesting: 200,
  /** With definitions put in for their names. */
  writtenOutNesting: 400,
  variables: 20_000,
  parts: 2_000,
  faults: 2_000,
  declarations: 200_000,
  expressionNodes: 1_000_000,
  diagnostics: 100,
} as const;

export function pastLimit(span: Span, most: number, things: string): Problem {
  return problem('limit', span, `This passes the limit of ${withCommas(most)} ${things}.`);
}
