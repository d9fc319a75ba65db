import { quoted } from '../../model/wording.ts';
import { type Problem, problem } from '../problem.ts';
import type { Token } from './lexer.ts';

/** What people carry over from other languages, and what to write here. */
const OTHER_SPELLINGS = new Map([
  ['&', '&&'],
  ['and', '&&'],
  ['or', '||'],
  ['|', '||'],
  ['=', '=='],
  ['≤', '<='],
  ['≥', '>='],
  ['≠', '!='],
  ['→', '->'],
  ['’', "'"],
  ['#', '//'],
]);

/** Says what is wrong with `found`, in the most specific way that fits. */
export function unexpected(found: Token, previous: Token, expected: string): Problem {
  const { text, span } = found;
  const isOnNextLine = found !== previous && (found.firstOnLine || found.kind === 'end');
  if (found.kind === 'invalid' && !OTHER_SPELLINGS.has(text)) {
    return problem('syntax', span, describeInvalid(text));
  }
  if (text === '=' && expected === quoted(':=')) {
    return problem('syntax', span, 'Write ‘:=’ to assign.', ':=');
  }

  const spelling = OTHER_SPELLINGS.get(text);
  if (spelling && (found.kind === 'invalid' || !expected.startsWith('‘'))) {
    return problem('syntax', span, `Write ${quoted(spelling)} instead of ${quoted(text)}.`, spelling);
  }
  if (isOnNextLine && !previous.text.match(/^[{}]$/) && !found.startsStatement) {
    return problem('syntax', previous.span, `Expected ${expected} after ${quoted(previous.text)}.`);
  }
  const what = found.kind === 'end' ? 'the end of the file' : quoted(text.slice(0, 40));
  return problem('syntax', span, `Expected ${expected}, but found ${what}.`);
}

function describeInvalid(text: string): string {
  if (text.startsWith('/*')) return 'This comment is never closed with ‘*/’.';
  if (text.startsWith('`')) return 'This name is empty, or its backtick is not closed on the same line.';
  if (text.startsWith('"')) return 'This text is not closed on the same line, or has a lone backslash.';
  if (text.includes('\0') || text.includes('\ufffd')) {
    return 'This is not UTF-8 text. Save the file as UTF-8.';
  }
  if (/^[“”„]/.test(text)) return 'Write text between straight quotes (").';
  return `${quoted(JSON.stringify(text.slice(0, 10)).slice(1, -1))} has no meaning here.`;
}
