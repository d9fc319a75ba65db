import { pastLimit } from '../../language/limits.ts';
import { type Problem, problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { quoted } from '../../model/wording.ts';
import { excerpt } from '../excerpt.ts';
import { locator } from '../locator.ts';

export const DEEPEST_JSON = 1000;

/** Where a value stands, and the values inside it by their keys or positions. */
export interface Extent {
  start: number;
  end: number;
  parts?: Map<string | number, Extent>;
}

const TOKEN = /[ \t\r\n]*("[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"|[\w.+-]+|[^]|$)/y;

/** Throws a problem at the first flaw. */
export function scanJson(source: SourceFile): Extent {
  let [token, start, end] = ['', 0, 0];

  function advance(): void {
    TOKEN.lastIndex = end;
    token = TOKEN.exec(source.text)![1];
    [start, end] = [TOKEN.lastIndex - token.length, TOKEN.lastIndex];
  }

  function flaw(reason: string, offset = start): Problem {
    return problem('syntax', locator(source)(offset), `This is not well-formed JSON. ${reason}.`);
  }

  function missing(expected: string): Problem {
    if (token === '') return flaw('It ends too soon');
    if (token === '/') return flaw('It may have no comments');
    if (token === "'") return flaw('Text needs double quotes');
    if (token === '"') return flaw('This text is not closed on the same line');
    return flaw(`Expected ${expected}, but found ${quoted(excerpt(token))}`);
  }

  function scalar(): unknown {
    try {
      return JSON.parse(token);
    } catch {
      throw /^".+/.test(token) ? flaw('Check the backslashes and tabs in this text') : missing('a value');
    }
  }

  function key(): string {
    if (!token.startsWith('"')) throw missing('a key in double quotes');
    const name = String(scalar());
    advance();
    if (token !== ':') throw missing('‘:’');
    advance();
    return name;
  }

  function partsUpTo(close: string, depth: number): Extent['parts'] {
    if (depth > DEEPEST_JSON) throw pastLimit(locator(source)(start), DEEPEST_JSON, 'levels of nesting');
    const parts = new Map<string | number, Extent>();
    for (advance(); token !== close;) {
      parts.set(close === '}' ? key() : parts.size, value(depth + 1));
      if (token === close) break;
      if (token !== ',') throw missing(`‘,’ or ${quoted(close)}`);
      const comma = start;
      advance();
      if (token === close) throw flaw('No comma may follow the last item', comma);
    }
    return parts;
  }

  function value(depth: number): Extent {
    const extent: Extent = { start, end };
    if (token === '{' || token === '[') extent.parts = partsUpTo(token === '{' ? '}' : ']', depth);
    else scalar();
    extent.end = end;
    advance();
    return extent;
  }

  advance();
  const whole = value(1);
  if (token !== '') throw flaw('Text follows its end');
  return whole;
}
