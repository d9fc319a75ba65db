import { LIMITS, pastLimit } from '../../language/limits.ts';
import { type Problem } from '../../language/problem.ts';
import type { Span } from '../../model/diagnostic.ts';

/** Below the language's own limits, because the translation adds quantities and brackets. */
export const XMILE_LIMITS = {
  characters: LIMITS.fileCharacters,
  variables: 5_000,
  quantities: 15_000,
  name: 1_000,
  modules: 1_000,
  nesting: 150,
  terms: 200_000,
} as const;

const NOUNS: Record<keyof typeof XMILE_LIMITS, string> = {
  characters: 'characters',
  variables: 'variables',
  quantities: 'quantities in the translation',
  name: 'characters in a name',
  modules: 'modules',
  nesting: 'levels of nesting',
  terms: 'terms in all equations and tables',
};

export function pastXmileLimit(limit: keyof typeof XMILE_LIMITS, span: Span): Problem {
  return pastLimit(span, XMILE_LIMITS[limit], NOUNS[limit]);
}

export function checkLimit(limit: keyof typeof XMILE_LIMITS, count: number, span: Span): void {
  if (count > XMILE_LIMITS[limit]) throw pastXmileLimit(limit, span);
}
