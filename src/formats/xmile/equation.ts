import type { Span } from '../../model/diagnostic.ts';
import { quoted } from '../../model/wording.ts';
import { excerpt } from '../excerpt.ts';
import { checkLimit } from './limits.ts';

/** An equation as written. Operators and IF are calls too, named in lower case. */
export type Syntax = { text: string; height: number } & (
  | { kind: 'number'; value: number }
  | { kind: 'name'; name: string }
  | { kind: 'element' }
  | { kind: 'call'; name: string; operands: Syntax[] }
);

/** Its message completes "…, because". */
export class Unreadable extends Error {}

const NUMBER = /(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?/;
const WORD = /"(?:[^"\\]|\\.)*"?|[a-z_\u00a1-\uffff][\w$\u00a1-\uffff]*/;
const NAME = new RegExp(String.raw`\.?(?:${WORD.source})(?:\.(?:${WORD.source}))*`);
const TOKEN = new RegExp(
  String.raw`(?<comment>\{[^}]*\}?)|(?<number>${NUMBER.source})|(?<name>${NAME.source})|\[[^\]]*\]?|<=|>=|<>|\S`,
  'gi',
);

/** From the loosest to the tightest. The prefixes come next, and then `^`. */
const INFIXES = [['or'], ['and'], ['=', '<>'], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/', 'mod']];
const PREFIXES = new Map([
  ['-', 'negate'],
  ['+', 'plus'],
  ['not', 'not'],
]);
const KEYWORDS = ['then', 'else', 'and', 'or'];

export function parseEquation(source: string, span: Span): Syntax {
  const tokens: RegExpExecArray[] = [];
  for (const token of source.matchAll(TOKEN)) {
    if (!token.groups!.comment?.endsWith('}')) tokens.push(token);
    checkLimit('terms', tokens.length, span);
  }
  if (tokens.length === 0) throw new Unreadable('it has no equation');
  let position = 0;
  let depth = 0;

  const peek = (): string => tokens[position]?.[0].toLowerCase() ?? '';

  function accept(text: string): boolean {
    if (peek() !== text) return false;
    position += 1;
    return true;
  }

  function unexpected(): Unreadable {
    const token = tokens.at(position);
    if (!token) return new Unreadable('its equation ends too soon');
    return new Unreadable(`its equation cannot be read at ${quoted(excerpt(source.slice(token.index)))}`);
  }

  function expect(text: string): void {
    if (!accept(text)) throw unexpected();
  }

  function textSince(first: number): string {
    const last = tokens[position - 1];
    return source.slice(tokens[first].index, last.index + last[0].length);
  }

  function call(first: number, name: string, operands: Syntax[]): Syntax {
    const height = 1 + operands.reduce((highest, operand) => Math.max(highest, operand.height), 0);
    checkLimit('nesting', height, span);
    return { kind: 'call', name, operands, height, text: textSince(first) };
  }

  function parseInfix(loosest = 0): Syntax {
    const first = position;
    let left = parsePrefix();
    for (;;) {
      const operator = peek();
      const level = INFIXES.findIndex((operators) => operators.includes(operator));
      if (level < loosest) return left;
      position += 1;
      left = call(first, operator, [left, parseInfix(level + 1)]);
    }
  }

  function parsePrefix(): Syntax {
    checkLimit('nesting', ++depth, span);
    const first = position;
    const prefix = PREFIXES.get(peek());
    if (prefix) position += 1;
    let syntax = prefix ? parsePrefix() : parseAtom();
    if (prefix && prefix !== 'plus') syntax = call(first, prefix, [syntax]);
    if (!prefix && accept('^')) syntax = call(first, '^', [syntax, parsePrefix()]);
    depth -= 1;
    return syntax;
  }

  function parseAtom(): Syntax {
    const first = position;
    if (accept('(')) {
      const inner = parseInfix();
      expect(')');
      return inner;
    }
    if (accept('if')) {
      const condition = parseInfix();
      expect('then');
      const ifTrue = parseInfix();
      expect('else');
      return call(first, 'if', [condition, ifTrue, parseInfix()]);
    }
    const { number, name } = tokens.at(position)?.groups ?? {};
    if (!(number || name) || KEYWORDS.includes(peek())) throw unexpected();
    position += 1;
    if (number) return { kind: 'number', value: Number(number), height: 0, text: number };
    if (accept('(')) return call(first, name, parseArguments());
    if (!/^\[[^]*\]$/.test(peek())) return { kind: 'name', name, height: 0, text: name };
    position += 1;
    return { kind: 'element', height: 0, text: textSince(first) };
  }

  function parseArguments(): Syntax[] {
    if (accept(')')) return [];
    const operands = [parseInfix()];
    while (accept(',')) operands.push(parseInfix());
    expect(')');
    return operands;
  }

  const syntax = parseInfix();
  if (position < tokens.length) throw unexpected();
  return syntax;
}
