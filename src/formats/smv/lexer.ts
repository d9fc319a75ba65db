import type { SourceFile } from '../../language/syntax/tree.ts';
import type { Span } from '../../model/diagnostic.ts';

/** Keywords and operators are both symbols. */
export interface Token extends Span {
  kind: 'name' | 'number' | 'word' | 'symbol' | 'stray' | 'end';
  text: string;
}

export const SECTIONS = (
  'MODULE VAR IVAR FROZENVAR DEFINE MDEFINE CONSTANTS ASSIGN INIT INVAR TRANS FAIRNESS JUSTICE COMPASSION ' +
  'SPEC CTLSPEC LTLSPEC PSLSPEC INVARSPEC COMPUTE ISA FUN'
).split(' ');

export const KEYWORDS = [
  ...SECTIONS,
  ...(
    'NAME IN process array of boolean word Word signed unsigned bool word1 extend resize sizeof toint count ' +
    'uwconst swconst abs min max case esac mod next init self union in xor xnor TRUE FALSE MIN MAX ' +
    'EX AX EF AF EG AG E A F O G H X Y Z U S V T BU EBF ABF EBG ABG READ WRITE CONSTARRAY typeof ' +
    'CONSTRAINT ITYPE SIMPWFF NEXTWFF CTLWFF LTLWFF COMPWFF COMPID'
  ).split(' '),
];

const RESERVED = new Set(KEYWORDS);

const BLANK = /\s+/;
const COMMENT = /--[^\r\n]*|\/--[^]*?(?:--\/|$)/;
/** A preprocessor leaves these behind. */
const LINE_MARKER = /(?<![^\n])# \d[^\r\n]*/;
const SKIPPED = new RegExp([BLANK, COMMENT, LINE_MARKER].map(({ source }) => source).join('|'));
const NUMBER = /\d+(?!\d|\.\d)/;
const WORD = /0[us]?[bBoOdDhH]\d*_[\da-fA-F][\da-fA-F_]*/;
export const NAME = /[A-Za-z_][\w$#-]*|"[^"]*"/;
const SYMBOL = /<->|->|:=|::|\.\.|<<|>>|<=|>=|!=|\+oo|[-+*/=<>.,:;|&!?()[\]{}]/;
const STRAY = /\d+\.\d+|[^]/;
const TOKEN = new RegExp(
  [SKIPPED, WORD, NUMBER, NAME, SYMBOL, STRAY].map(({ source }) => `(${source})`).join('|'),
  'yu',
);
const LINE_END = /\r\n?|\n/g;
const KINDS = ['word', 'number', 'name', 'symbol', 'stray'] as const;

/** Comments that begin with `-- telltale:` are kept apart. */
export function tokenize({ path: file, text }: SourceFile): { tokens: Token[]; directives: Span[] } {
  const tokens: Token[] = [];
  const directives: Span[] = [];
  let [line, lineStart] = [1, 0];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const { 0: found, index: start } = match;
    const [end, column] = [start + found.length, start - lineStart + 1];
    if (match[1] === undefined) {
      let group = 2;
      while (match[group] === undefined) group += 1;
      const kind = RESERVED.has(found) ? 'symbol' : KINDS[group - 2];
      tokens.push({ kind, text: found, file, start, end, line, column });
    } else if (/^--\s*telltale:/i.test(found)) directives.push({ file, start, end, line, column });
    for (LINE_END.lastIndex = 0; LINE_END.test(found); line += 1) {
      lineStart = start + LINE_END.lastIndex;
    }
  }
  const end = text.length;
  tokens.push({ kind: 'end', text: '', file, start: end, end, line, column: end - lineStart + 1 });
  return { tokens, directives };
}

export function isSection({ kind, text }: Token): boolean {
  return kind === 'symbol' && SECTIONS.includes(text);
}

export function spanOf({ file, start, end, line, column }: Span): Span {
  return { file, start, end, line, column };
}
