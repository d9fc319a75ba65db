import { problem } from '../problem.ts';
import type { Cursor } from './cursor.ts';
import { parseBound, parseExpression } from './expressions.ts';
import type { Expression, Name, Parameter, TypeSyntax } from './tree.ts';

export function parseType(cursor: Cursor): TypeSyntax {
  const element = cursor.nested(() => parseElementType(cursor));
  const lengths: Expression[] = [];
  while (cursor.accept('[', 'attached')) {
    lengths.push(parseExpression(cursor));
    cursor.expect(']');
  }
  return lengths.length === 0 ? element : { kind: 'array', element, lengths, span: cursor.since(element) };
}

function parseElementType(cursor: Cursor): TypeSyntax {
  const first = cursor.peek();
  if (cursor.at('{')) {
    const values = cursor.enclosed('{', '}', () => cursor.name('the name of a value'));
    return { kind: 'enum', values, span: cursor.since(first) };
  }
  if (cursor.at('quantity') && cursor.at('(', 1)) return parseQuantity(cursor);
  if (cursor.at('record') && cursor.at('{', 1)) {
    cursor.take('keyword');
    const fields = cursor.block(() => parseGroup(cursor, 'field')).flat();
    return { kind: 'record', fields, span: cursor.since(first) };
  }
  if (cursor.at('handle') && cursor.at('(', 1)) {
    cursor.take('keyword');
    cursor.take('attached');
    const count = parseExpression(cursor);
    cursor.expect(')');
    return { kind: 'handle', count, span: cursor.since(first) };
  }
  if (atParenthesisedRange(cursor)) {
    cursor.take();
    const inner = parseType(cursor);
    cursor.expect(')');
    return { ...inner, span: cursor.since(first) };
  }
  if (first.kind === 'end' || cursor.atDeclaration()) throw cursor.missing('a type');

  const low = parseBound(cursor);
  if (cursor.accept('..')) return { kind: 'range', low, high: parseBound(cursor), span: cursor.since(first) };
  if (low.kind === 'path') return { kind: 'named', path: low.path, span: low.span };
  throw problem('syntax', low.span, 'Expected a type, such as bool, 0..9 or {low, high}.');
}

/** Tells `(0..3)[2]` from `(N - 1)..N`. */
function atParenthesisedRange(cursor: Cursor): boolean {
  if (!cursor.at('(')) return false;
  for (let ahead = 1, open = 1; open > 0 && cursor.peek(ahead).kind !== 'end'; ahead++) {
    if (cursor.at('..', ahead)) return true;
    if (cursor.at('(', ahead)) open += 1;
    if (cursor.at(')', ahead)) open -= 1;
  }
  return false;
}

function parseQuantity(cursor: Cursor): TypeSyntax {
  const first = cursor.take('keyword');
  const parseMark = (): { name: Name; interval: boolean } => {
    const interval = cursor.accept('(');
    const name = parseLandmark(cursor);
    if (interval) cursor.expect(')');
    return { name, interval };
  };
  const marks = cursor.enclosed('(', ')', parseMark, 'attached');
  return { kind: 'quantity', marks, saturating: cursor.accept('saturating'), span: cursor.since(first) };
}

/** A landmark or an enum value: a name or a number, possibly negated. */
export function parseLandmark(cursor: Cursor): Name {
  const first = cursor.peek();
  const sign = cursor.accept('-', 'prefix') ? '-' : '';
  const isLiteral = cursor.peek().kind === 'number' || cursor.at('true') || cursor.at('false');
  const { text } = isLiteral ? cursor.take() : cursor.name('the name of a value');
  return { text: sign + text, span: cursor.since(first) };
}

/** `(a, b: 0..3, c: bool)`, or nothing. */
export function parseParameters(cursor: Cursor): Parameter[] {
  if (!cursor.at('(')) return [];
  return cursor.enclosed('(', ')', () => parseGroup(cursor, 'parameter'), 'attached').flat();
}

export function parseResults(cursor: Cursor): Parameter[] {
  return cursor.enclosed('(', ')', () => parseGroup(cursor, 'result')).flat();
}

function parseGroup(cursor: Cursor, noun: 'parameter' | 'result' | 'field'): Parameter[] {
  const names = cursor.separated(',', () => cursor.name(`the name of a ${noun}`));
  cursor.expect(':');
  const isFresh = noun === 'result' && cursor.peek(1).kind === 'name' && cursor.accept('fresh');
  const type = parseType(cursor);
  return names.map((name) => ({ name, type, isFresh, span: cursor.since(name) }));
}
