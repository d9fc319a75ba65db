import { problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import type { Span } from '../../model/diagnostic.ts';
import { quoted } from '../../model/wording.ts';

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

const SPACE = /\s+|--.*|\/--[^]*?(?:--\/|$)/;
const WORD = /0[us]?[bBoOdDhH]\d*_[\da-fA-F][\da-fA-F_]*/;
export const NAME = /[A-Za-z_][\w$#-]*|"[^"]*"/;
const SYMBOL = /<->|->|:=|::|\.\.|<<|>>|<=|>=|!=|\+oo|[-+*/=<>.,:;|&!?()[\]{}]/;
const TOKEN = new RegExp(
  [SPACE, WORD, /\d+/, NAME, SYMBOL, /[^]/].map(({ source }) => `(${source})`).join('|'),
  'y',
);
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
    for (let at = found.indexOf('\n'); at >= 0; at = found.indexOf('\n', at + 1)) {
      line += 1;
      lineStart = start + at + 1;
    }
  }
  const end = text.length;
  tokens.push({ kind: 'end', text: '', file, start: end, end, line, column: end - lineStart + 1 });
  return { tokens, directives };
}

export class Cursor {
  private readonly tokens: readonly Token[];
  private position = 0;

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
  }

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.position + ahead, this.tokens.length - 1)];
  }

  take(): Token {
    return this.tokens[this.position < this.tokens.length - 1 ? this.position++ : this.position];
  }

  at(text: string, ahead = 0): boolean {
    return this.peek(ahead).text === text;
  }

  accept(text: string): boolean {
    if (!this.at(text)) return false;
    this.position += 1;
    return true;
  }

  expect(text: string): void {
    if (!this.accept(text)) throw this.missing(quoted(text));
  }

  name(what: string): Token {
    if (this.peek().kind !== 'name') throw this.missing(what);
    return this.take();
  }

  atSection(): boolean {
    return (
      this.peek().kind === 'end' || (this.peek().kind === 'symbol' && SECTIONS.includes(this.peek().text))
    );
  }

  /** Items with commas between them, up to and including the closing bracket. */
  list<T>(closing: string, item: () => T): T[] {
    const items = this.at(closing) ? [] : [item()];
    while (this.accept(',')) items.push(item());
    this.expect(closing);
    return items;
  }

  since({ file, start, line, column }: Span): Span {
    return { file, start, end: this.tokens[this.position - 1].end, line, column };
  }

  missing(what: string): Error {
    const token = this.peek();
    const isReserved = token.kind === 'symbol' && /^\w/.test(token.text) && !this.atSection();
    const found =
      token.kind === 'end'
        ? 'the end of the file'
        : `${isReserved ? 'the keyword ' : ''}${quoted(token.text)}`;
    return problem('syntax', spanOf(token), `Expected ${what}, but found ${found}.`);
  }
}

export function spanOf({ file, start, end, line, column }: Span): Span {
  return { file, start, end, line, column };
}
