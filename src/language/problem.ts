import { distance } from 'fastest-levenshtein';
import type { Diagnostic, Span } from '../model/diagnostic.ts';
import { quoted } from '../model/wording.ts';
import { writeName } from './syntax/lexer.ts';

/** Abandons the construct being read or checked. Without a diagnostic, the cause was reported already. */
export class Problem extends Error {
  readonly diagnostic?: Diagnostic;

  constructor(diagnostic?: Diagnostic) {
    super(diagnostic?.message);
    this.diagnostic = diagnostic;
  }
}

const LONGEST_MESSAGE = 600;
const LONGEST_MISSPELLING = 200;

/** A message may quote any amount of a file. Its ends say the most. */
function shortened(message: string): string {
  if (message.length <= LONGEST_MESSAGE) return message;
  return `${message.slice(0, LONGEST_MESSAGE / 2)}…${message.slice(-LONGEST_MESSAGE / 4)}`;
}

export function problem(code: string, span: Span, message: string, fix?: string): Problem {
  const { file, start, end, line, column } = span;
  const place = { file, start, end, line, column };
  return new Problem({ code, severity: 'error', span: place, message: shortened(message), fix });
}

/** A problem with a word, which suggests the nearest candidate if one is near enough to be a slip. */
export function misspelling(
  code: string,
  word: { text: string; span: Span },
  message: string,
  candidates: Iterable<string>,
): Problem {
  const best = nearest(word.text, candidates);
  if (best === undefined) return problem(code, word.span, message);
  return problem(code, word.span, `${message} Did you mean ${quoted(best)}?`, writeName(best));
}

export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > LONGEST_MISSPELLING) return undefined;
  let best: string | undefined;
  let least = word.length < 3 ? 1 : word.length < 4 ? 2 : Math.max(3, word.length / 3);
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= least) continue;
    const apart = distance(word.toLowerCase(), candidate.toLowerCase());
    if (apart >= least || candidate === word) continue;
    best = candidate;
    least = apart;
  }
  return best;
}
