import type { Diagnostic, Span } from '../../model/diagnostic.ts';
import { quoted } from '../../model/wording.ts';
import { LIMITS, pastLimit } from '../limits.ts';
import { Problem, problem } from '../problem.ts';
import { isDeclarationKeyword } from './keywords.ts';
import { readName, readString, type Token, type TokenRole } from './lexer.ts';
import { type Name, type Node, type Path, spanning } from './tree.ts';
import { unexpected } from './unexpected.ts';

interface RecoveryHints {
  /** Whether what comes next cannot be in the block, so that the closing brace must be missing. */
  isOutside?: () => boolean;
  /** Whether the line that starts here starts a statement. */
  canResume?: () => boolean;
}

/** The parser's position in the tokens, with error recovery. */
export class Cursor {
  readonly diagnostics: Diagnostic[] = [];
  readonly skippedNames = new Set<string>();
  /** Temporal letters are operators only inside a property. */
  temporal = false;
  position = 0;
  private depth = 0;
  private readonly tokens: Token[];

  constructor(tokens: Token[]) {
    this.tokens = tokens.filter((token) => token.kind !== 'comment');
  }

  peek(ahead = 0): Token {
    return this.tokens[Math.max(0, Math.min(this.position + ahead, this.tokens.length - 1))];
  }

  at(text: string, ahead = 0): boolean {
    return this.peek(ahead).text === text;
  }

  take(role?: TokenRole): Token {
    const token = this.peek();
    token.role = role;
    if (token.kind !== 'end') this.position += 1;
    return token;
  }

  accept(text: string, role?: TokenRole): boolean {
    if (!this.at(text)) return false;
    this.take(role ?? (this.peek().kind === 'name' ? 'keyword' : undefined));
    return true;
  }

  expect(text: string, role?: TokenRole): void {
    if (!this.accept(text, role)) throw this.missing(quoted(text));
  }

  missing(expected: string): Problem {
    return unexpected(this.peek(), this.peek(-1), expected);
  }

  /** No word is reserved, but a keyword that starts a line and is followed by a name starts a declaration. */
  atDeclaration(): boolean {
    const token = this.peek();
    const next = this.peek(1);
    if (!token.firstOnLine || next.firstOnLine || !isDeclarationKeyword(token.text)) return false;
    if (token.text === 'ordered') return next.text === 'machine';
    const opensBody = next.text === '!' || next.text === '{' || next.kind === 'string';
    const isPosition = next.text === 'at' && this.at('(', 2) && this.peek(3).kind !== 'name';
    return opensBody || (next.kind === 'name' && next.text !== 'in' && !isPosition);
  }

  name(expected: string): Name {
    const isWord = this.peek().kind === 'name' && !this.at('true') && !this.at('false');
    if (!isWord || this.atDeclaration()) throw this.missing(expected);
    const { text, span } = this.take();
    return { text: readName(text), span };
  }

  path(expected: string): Path {
    return this.separated('.', () => this.name(expected));
  }

  /** Whether a dotted name and a colon come next. */
  atLabel(): boolean {
    let ahead = 0;
    while (this.peek(ahead).kind === 'name' && this.at('.', ahead + 1)) ahead += 2;
    return this.peek(ahead).kind === 'name' && this.at(':', ahead + 1);
  }

  string(expected: string): string {
    if (this.peek().kind !== 'string') throw this.missing(expected);
    return readString(this.take().text);
  }

  number(expected: string): number {
    const sign = this.accept('-', 'prefix') ? -1 : 1;
    if (this.peek().kind !== 'number') throw this.missing(expected);
    return sign * Number(this.take().text);
  }

  /** From the start of `first` to the last token taken. */
  since(first: Node): Span {
    return spanning(first, this.peek(-1));
  }

  separated<T>(separator: string, item: () => T): T[] {
    const items = [item()];
    while (this.accept(separator)) items.push(item());
    return items;
  }

  /** Items between brackets, with commas between them and optionally after the last. */
  enclosed<T>(open: string, close: string, item: () => T, role?: TokenRole): T[] {
    this.expect(open, role);
    const items: T[] = [];
    while (!this.accept(close)) {
      items.push(item());
      if (!this.at(close) && !this.accept(',')) throw this.missing(`${quoted(',')} or ${quoted(close)}`);
    }
    return items;
  }

  /** Counts one level of the tree being built, until the enclosing `nested` returns. */
  deepen(): void {
    this.depth += 1;
    if (this.depth > LIMITS.nesting) throw pastLimit(this.peek().span, LIMITS.nesting, 'levels of nesting');
  }

  nested<T>(parse: () => T): T {
    const depth = this.depth;
    try {
      this.deepen();
      return parse();
    } finally {
      this.depth = depth;
    }
  }

  /** Statements between braces. */
  block<T>(statement: () => T, hints: RecoveryHints = {}): T[] {
    const { isOutside = () => this.atDeclaration(), canResume = () => true } = hints;
    const open = this.peek();
    this.expect('{', 'block');
    const atEnd = (): boolean => this.at('}') || isOutside();
    const items = this.nested(() =>
      this.statements(statement, atEnd, () => this.peek().firstOnLine && canResume()),
    );
    if (!this.accept('}', 'block')) {
      this.report(problem('unclosed', open.span, 'This ‘{’ is never closed with ‘}’.'));
    }
    return items;
  }

  /** After an error, skips to where `canResume` says that another statement may start. */
  statements<T>(statement: () => T, atEnd: () => boolean, canResume: () => boolean): T[] {
    const items: T[] = [];
    while (this.peek().kind !== 'end' && !atEnd()) {
      const start = this.position;
      this.peek().startsStatement = true;
      try {
        items.push(statement());
        if (!this.accept(',')) this.accept(';');
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        this.report(error);
        this.recover(start, () => atEnd() || canResume());
      }
    }
    return items;
  }

  private report({ diagnostic }: Problem): void {
    if (diagnostic) this.diagnostics.push(diagnostic);
    // What follows so many errors is not a model, and reading on would only take time.
    if (this.diagnostics.length >= LIMITS.diagnostics) this.position = this.tokens.length - 1;
  }

  private recover(start: number, canStop: () => boolean): void {
    const earliest = Math.max(this.position, start + 1);
    let open = 0;
    for (this.position = start; this.peek().kind !== 'end'; this.position += 1) {
      const { kind, text, span } = this.peek();
      const atOuterDeclaration = span.column === 1 && this.atDeclaration();
      if (this.position >= earliest && (open <= 0 || atOuterDeclaration) && canStop()) return;
      if (text === '{') open += 1;
      if (text === '}') open -= 1;
      if (kind === 'name') this.skippedNames.add(readName(text));
    }
  }
}
