import type { Span } from '../../model/diagnostic.ts';

export type TokenKind = 'name' | 'number' | 'string' | 'symbol' | 'comment' | 'invalid' | 'end';

/** What the parser found a token to be, where its spelling alone does not say. */
export type TokenRole = 'keyword' | 'prefix' | 'attached' | 'infix' | 'block';

export interface Token {
  kind: TokenKind;
  /** As written, with any quotes or backticks. */
  text: string;
  span: Span;
  firstOnLine: boolean;
  role?: TokenRole;
  startsStatement?: boolean;
  /** The printer lines this token up with its like on neighbouring lines. */
  aligned?: boolean;
}

const PLAIN_NAME = /[\p{ID_Start}_]\p{ID_Continue}*/uy;
const SPACE = /\s+/y;
const LINE_END = /\r\n?|\n/g;

const PATTERNS: [TokenKind, RegExp][] = [
  ['name', /[A-Za-z_]\w*(?![\w\u0080-\uffff])/y],
  ['comment', /\/\/[^\r\n]*|\/\*[^]*?\*\//y],
  ['invalid', /\/\*[^]*/y],
  ['symbol', /->|:=|==|!=|<=|>=|&&|\|\||\.\.|[-+*/%<>=!?:,.'|(){}[\]@;]/y],
  ['number', /\d+(?:\.\d+)?/y],
  // Compiling the Unicode classes takes milliseconds, which most files never need.
  ['name', PLAIN_NAME],
  ['name', /`(?:[^`\r\n]|``)+`/y],
  ['string', /"(?:[^"\\\r\n]|\\["\\])*"/y],
  ['invalid', /["`][^\r\n]*|[^\s\w(){},]+/y],
];

export function tokenize(file: string, source: string): Token[] {
  const tokens: Token[] = [];
  let offset = 0;
  let line = 1;
  let lineStart = 0;
  let firstOnLine = true;

  function match(pattern: RegExp): string | undefined {
    pattern.lastIndex = offset;
    return pattern.test(source) ? source.slice(offset, pattern.lastIndex) : undefined;
  }

  function skip(text: string): void {
    LINE_END.lastIndex = 0;
    while (LINE_END.test(text)) {
      line += 1;
      lineStart = offset + LINE_END.lastIndex;
      firstOnLine = true;
    }
    offset += text.length;
  }

  function add(kind: TokenKind, text: string): void {
    const span = { file, start: offset, end: offset + text.length, line, column: offset - lineStart + 1 };
    tokens.push({ kind, text, span, firstOnLine });
    firstOnLine = false;
    skip(text);
  }

  for (skip(match(SPACE) ?? ''); offset < source.length; skip(match(SPACE) ?? '')) {
    for (const [kind, pattern] of PATTERNS) {
      const text = match(pattern);
      if (text === undefined) continue;
      add(kind, text);
      break;
    }
  }
  add('end', '');
  return tokens;
}

export function readName(text: string): string {
  return (text.startsWith('`') ? text.slice(1, -1).replaceAll('``', '`') : text).normalize();
}

export function readString(text: string): string {
  return text.slice(1, -1).replace(/\\(.)/g, '$1');
}

/** Keywords count only where they are expected, so only these always need backticks. */
const RESERVED = new Set(['true', 'false', '_']);

export function writeName(name: string): string {
  PLAIN_NAME.lastIndex = 0;
  const plain = /^[A-Za-z_]\w*$/.test(name) || PLAIN_NAME.exec(name)?.[0] === name;
  return plain && !RESERVED.has(name) ? name : `\`${name.replaceAll('`', '``')}\``;
}
