import { problem } from '../../../language/problem.ts';
import type { Span } from '../../../model/diagnostic.ts';
import { quoted } from '../../../model/wording.ts';
import { isSection, spanOf, type Token } from '../lexer.ts';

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

  /** What follows a dot. */
  member(): Token {
    return this.peek().kind === 'number' ? this.take() : this.name('a name after the dot');
  }

  atSection(): boolean {
    return this.peek().kind === 'end' || isSection(this.peek());
  }

  /** Items with commas between them, up to and including the closing bracket. */
  list<T>(closing: string, item: () => T): T[] {
    const items = this.at(closing) ? [] : [item()];
    while (this.accept(',')) items.push(item());
    this.expect(closing);
    return items;
  }

  /** From the start of a span to the end of the token that was last taken. */
  since({ file, start, line, column }: Span): Span {
    return { file, start, end: this.tokens[this.position - 1].end, line, column };
  }

  missing(what: string): Error {
    const token = this.peek();
    const remark = remarkOn(token);
    if (remark) return problem('unsupported', spanOf(token), remark);
    const isReserved = token.kind === 'symbol' && /^\w/.test(token.text) && !this.atSection();
    const found =
      token.kind === 'end'
        ? 'the end of the file'
        : `${isReserved ? 'the keyword ' : ''}${quoted(token.text)}`;
    return problem('syntax', spanOf(token), `Expected ${what}, but found ${found}.`);
  }
}

/** For what other dialects of SMV have, and what comes along with pasted text. */
function remarkOn({ kind, text }: Token): string | undefined {
  if (kind === 'stray' && text === '#') {
    return 'This line is for a preprocessor. Run the file through cpp first.';
  }
  if (kind === 'stray' && /^\d/.test(text)) return 'NuSMV has whole numbers only.';
  if (kind === 'stray' && /[^ -~]/.test(text)) {
    const code = text.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
    const character = /\p{C}/u.test(text) ? 'an invisible character' : quoted(text);
    return `Outside comments and quotes, SMV takes only plain ASCII. This is ${character}, U+${code}.`;
  }
  const isOnWordArrays = text === 'READ' || text === 'WRITE' || text === 'CONSTARRAY';
  return isOnWordArrays ? `NuSMV cannot check a model with ${quoted(text)}.` : undefined;
}
