import { problem } from '../../../language/problem.ts';
import { spanOf } from '../lexer.ts';
import type { Node, TypeNode } from '../syntax.ts';
import type { Cursor } from './cursor.ts';
import type { ExpressionParser } from './expressions.ts';
import { ARITHMETIC } from './grammar.ts';
import { parseInteger } from './numbers.ts';

export function parseType(cursor: Cursor, parser: ExpressionParser): TypeNode {
  const first = cursor.peek();
  if (cursor.accept('boolean')) return { kind: 'boolean', span: spanOf(first) };
  if (cursor.accept('{')) {
    const members = cursor.list('}', () => parseMember(cursor));
    return { kind: 'enum', members, span: cursor.since(first) };
  }
  if (cursor.at('array')) return parseArray(cursor, parser);
  if (['signed', 'unsigned', 'word', 'Word'].includes(first.text)) return parseWord(cursor, parser);
  const namesModule = first.kind === 'name' && (cursor.at('(', 1) || cursor.at(';', 1));
  if (namesModule || cursor.at('process')) return parseInstance(cursor, parser);
  return { kind: 'range', ...parseRange(cursor, parser), span: cursor.since(first) };
}

/** A symbolic constant, which may have dots in it. */
export function parseDotted(cursor: Cursor): string {
  const parts = [cursor.name('a name').text];
  while (cursor.accept('.')) parts.push(cursor.name('a name').text);
  return parts.join('.');
}

function parseMember(cursor: Cursor): string | number {
  const token = cursor.peek();
  if (token.kind === 'name') return parseDotted(cursor);
  if (token.kind === 'number' || cursor.at('-') || cursor.at('+')) return parseInteger(cursor);
  if (cursor.at('TRUE') || cursor.at('FALSE')) {
    throw problem('type', token, 'An enum cannot have TRUE or FALSE. Use the type boolean.');
  }
  throw cursor.missing('a name or a whole number');
}

function parseRange(cursor: Cursor, parser: ExpressionParser): { low: Node; high: Node } {
  const low = parser.expression(ARITHMETIC);
  cursor.expect('..');
  return { low, high: parser.expression(ARITHMETIC) };
}

function parseArray(cursor: Cursor, parser: ExpressionParser): TypeNode {
  const first = cursor.take();
  if (cursor.at('word') || cursor.at('of')) {
    throw problem('unsupported', first, 'An array needs a range of indices, as in array 0..3 of boolean.');
  }
  const range = parseRange(cursor, parser);
  cursor.expect('of');
  const element = parser.nested(() => parseType(cursor, parser));
  return { kind: 'array', ...range, element, span: cursor.since(first) };
}

function parseWord(cursor: Cursor, parser: ExpressionParser): TypeNode {
  const first = cursor.peek();
  const isSigned = cursor.accept('signed');
  if (!isSigned) cursor.accept('unsigned');
  if (!cursor.accept('Word')) cursor.expect('word');
  cursor.expect('[');
  const width = parser.expression();
  cursor.expect(']');
  return { kind: 'word', width, isSigned, span: cursor.since(first) };
}

function parseInstance(cursor: Cursor, parser: ExpressionParser): TypeNode {
  const first = cursor.peek();
  const isProcess = cursor.accept('process');
  const module = cursor.name('the name of a module').text;
  const args = cursor.accept('(') ? cursor.list(')', () => parser.expression()) : [];
  return { kind: 'instance', module, args, isProcess, span: cursor.since(first) };
}
