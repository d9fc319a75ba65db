import { problem } from '../problem.ts';
import type { Cursor } from './cursor.ts';
import { CTL_PREFIXES, LTL_INFIXES, LTL_PREFIXES } from './keywords.ts';
import type { Expression, Member, Quantifier, Row, SetSyntax } from './tree.ts';

const LEVEL = { until: 1, equality: 2, order: 3, sum: 4, product: 5 } as const;

const BINARY_LEVELS = new Map<string, number>([
  ...['==', '!='].map((op) => [op, LEVEL.equality] as const),
  ...['<', '<=', '>', '>=', 'in'].map((op) => [op, LEVEL.order] as const),
  ...['+', '-'].map((op) => [op, LEVEL.sum] as const),
  ...['*', '/', '%'].map((op) => [op, LEVEL.product] as const),
]);

export function parseExpression(cursor: Cursor): Expression {
  return cursor.nested(() => {
    const left = parseConditional(cursor);
    if (!cursor.accept('->')) return left;
    const right = parseExpression(cursor);
    return { kind: 'binary', op: '->', left, right, span: cursor.since(left) };
  });
}

export function parseArguments(cursor: Cursor): Expression[] {
  return cursor.enclosed('(', ')', () => parseExpression(cursor), 'attached');
}

/** The bound of a range type, where `0..N[4]` is an array of ranges and not an index into `N`. */
export function parseBound(cursor: Cursor): Expression {
  return cursor.nested(() => parseBinary(cursor, LEVEL.sum, false));
}

function parseConditional(cursor: Cursor): Expression {
  const condition = parseLogic(cursor, '||');
  if (!cursor.accept('?')) return condition;
  const ifTrue = parseExpression(cursor);
  cursor.expect(':', 'infix');
  const ifFalse = cursor.nested(() => parseConditional(cursor));
  return { kind: 'conditional', condition, ifTrue, ifFalse, span: cursor.since(condition) };
}

function parseLogic(cursor: Cursor, op: '&&' | '||'): Expression {
  const operands: Expression[] = [];
  do operands.push(op === '||' ? parseLogic(cursor, '&&') : parseBinary(cursor, LEVEL.until));
  while (cursor.accept(op));
  return operands.length === 1
    ? operands[0]
    : { kind: 'logic', op, operands, span: cursor.since(operands[0]) };
}

function levelAt(cursor: Cursor): number {
  const { text } = cursor.peek();
  return cursor.temporal && LTL_INFIXES.includes(text) ? LEVEL.until : (BINARY_LEVELS.get(text) ?? 0);
}

function parseBinary(cursor: Cursor, lowest: number, indexable = true): Expression {
  let left = parseUnary(cursor, indexable, lowest <= LEVEL.equality);
  for (let level = levelAt(cursor); level >= lowest; level = levelAt(cursor)) {
    cursor.deepen();
    const op = cursor.take(level === LEVEL.until || cursor.at('in') ? 'keyword' : undefined).text;
    if (
      level === LEVEL.order &&
      left.kind === 'binary' &&
      BINARY_LEVELS.get(left.op) === level &&
      left.right.span.end === left.span.end
    ) {
      throw problem('syntax', left.span, 'Comparisons do not chain. Write a < b && b < c.');
    }
    if (op === 'in') {
      left = { kind: 'in', value: left, set: parseSet(cursor), span: cursor.since(left) };
      continue;
    }
    const right = cursor.nested(() => parseBinary(cursor, level + 1, indexable));
    const span = cursor.since(left);
    left =
      level === LEVEL.until
        ? { kind: 'temporal', op, operands: [left, right], span }
        : { kind: 'binary', op, left, right, span };
  }
  return left;
}

function parseUnary(cursor: Cursor, indexable: boolean, mayBeTemporal: boolean): Expression {
  const first = cursor.peek();
  if (first.text === '!' || first.text === '-') {
    cursor.take('prefix');
    const operand = cursor.nested(() => parseUnary(cursor, indexable, mayBeTemporal));
    return { kind: 'unary', op: first.text, operand, span: cursor.since(first) };
  }
  const temporal = cursor.temporal && mayBeTemporal ? parseTemporal(cursor) : undefined;
  return temporal ?? parsePostfix(cursor, indexable);
}

function parseTemporal(cursor: Cursor): Expression | undefined {
  const first = cursor.peek();
  const next = cursor.peek(1);
  if ((first.text === 'A' || first.text === 'E') && next.text === '[') {
    cursor.take('keyword');
    cursor.take('attached');
    const until = parseExpression(cursor);
    if (until.kind !== 'temporal' || until.op !== 'U') {
      throw problem('syntax', until.span, `Write this as ${first.text}[(…) U (…)].`);
    }
    cursor.expect(']');
    return { ...until, op: `${first.text}U`, span: cursor.since(first) };
  }
  const isOperator = LTL_PREFIXES.includes(first.text) || CTL_PREFIXES.includes(first.text);
  const operandFollows = next.kind !== 'symbol' || next.text === '(' || next.text === '!';
  if (!isOperator || !operandFollows) return undefined;
  cursor.take('keyword');
  const operand = cursor.nested(() => parseBinary(cursor, LEVEL.equality));
  return { kind: 'temporal', op: first.text, operands: [operand], span: cursor.since(first) };
}

export function parsePostfix(cursor: Cursor, indexable = true): Expression {
  let operand = parsePrimary(cursor);
  while (cursor.at("'") || cursor.at('.') || (indexable && cursor.at('['))) {
    cursor.deepen();
    if (cursor.accept('.')) {
      const field = cursor.name('the name of a field');
      operand = { kind: 'field', record: operand, field, span: cursor.since(operand) };
      continue;
    }
    if (cursor.take('attached').text === "'") {
      operand = { kind: 'prime', operand, span: cursor.since(operand) };
      continue;
    }
    const index = parseExpression(cursor);
    cursor.expect(']');
    operand = { kind: 'index', array: operand, index, span: cursor.since(operand) };
  }
  return operand;
}

function parsePrimary(cursor: Cursor): Expression {
  const first = cursor.peek();
  const { span, text } = first;
  if (first.kind === 'number') return { kind: 'number', value: cursor.number('a number'), span };
  if (first.kind === 'string') return { kind: 'string', value: cursor.string('a text'), span };
  if (cursor.accept('true') || cursor.accept('false')) {
    return { kind: 'boolean', value: text === 'true', span };
  }
  if (cursor.accept('(')) {
    const inner = parseExpression(cursor);
    cursor.expect(')');
    return { ...inner, span: cursor.since(first) };
  }
  if (text === '[') {
    const elements = cursor.enclosed('[', ']', () => parseExpression(cursor));
    return { kind: 'list', elements, span: cursor.since(first) };
  }
  if (text === '{' && cursor.at(':', 2)) return parseRecord(cursor);
  if (isQuantifier(cursor, text)) return parseQuantifier(cursor, text);
  if (text === 'table' && cursor.at('(', 1)) return parseTable(cursor);

  const path = cursor.path('a value');
  if (path.length > 1 || !cursor.at('(')) return { kind: 'path', path, span: cursor.since(first) };
  return { kind: 'call', callee: path[0], args: parseArguments(cursor), span: cursor.since(first) };
}

function parseRecord(cursor: Cursor): Expression {
  const first = cursor.peek();
  const fields = cursor.block(() => {
    const name = cursor.name('the name of a field');
    cursor.expect(':');
    return { name, value: parseExpression(cursor) };
  });
  return { kind: 'record', fields, span: cursor.since(first) };
}

/** A variable may be called `count`, and stand before a line such as `x in …`. */
function isQuantifier(cursor: Cursor, text: string): text is Quantifier {
  if (!cursor.at('in', 2)) return false;
  if (text === 'all' || text === 'some') return true;
  return (
    (text === 'count' || text === 'sum') && cursor.peek(1).kind === 'name' && !cursor.peek(1).firstOnLine
  );
}

/** Unless it is a choice, it ends before a comparison, so that `sum i in T: a[i] <= 9` compares the sum. */
function parseSummand(cursor: Cursor): Expression {
  for (let ahead = 0, open = 0; open >= 0 && cursor.peek(ahead).kind !== 'end'; ahead++) {
    const { text, firstOnLine } = cursor.peek(ahead);
    if (open === 0 && text === '?') return parseExpression(cursor);
    if (open === 0 && (text === ',' || text === ':' || (firstOnLine && ahead > 0))) break;
    if (['(', '[', '{'].includes(text)) open += 1;
    if ([')', ']', '}'].includes(text)) open -= 1;
  }
  return cursor.nested(() => parseBinary(cursor, LEVEL.sum));
}

function parseQuantifier(cursor: Cursor, op: Quantifier): Expression {
  const first = cursor.take('keyword');
  const bound = cursor.name('a name');
  cursor.expect('in');
  const set = parseSet(cursor);
  cursor.expect(':');
  const body = op === 'sum' ? parseSummand(cursor) : parseExpression(cursor);
  return { kind: 'quantifier', op, bound, set, body, span: cursor.since(first) };
}

function parseMember(cursor: Cursor): Member {
  const parseEnd = (): Expression => cursor.nested(() => parseBinary(cursor, LEVEL.sum));
  const low = parseEnd();
  return cursor.accept('..') ? { low, high: parseEnd() } : { low };
}

function parseSet(cursor: Cursor): SetSyntax {
  const first = cursor.peek();
  if (cursor.at('{')) {
    const members = cursor.enclosed('{', '}', () => parseMember(cursor));
    return { kind: 'members', members, span: cursor.since(first) };
  }
  const member = parseMember(cursor);
  if (member.high) return { kind: 'members', members: [member], span: cursor.since(first) };
  if (member.low.kind === 'path') return { kind: 'named', path: member.low.path, span: member.low.span };
  throw problem('syntax', member.low.span, 'Expected a range like 0..3, values like {a, b}, or a type.');
}

function parseTable(cursor: Cursor): Expression {
  const first = cursor.take('keyword');
  const columns = cursor.enclosed('(', ')', () => parseExpression(cursor));
  const rows = cursor.block(() => parseRow(cursor));
  return { kind: 'table', columns, rows, span: cursor.since(first) };
}

function parseRow(cursor: Cursor): Row {
  const first = cursor.peek();
  const cells = cursor.enclosed('(', ')', () => {
    cursor.peek().aligned = cursor.at(',', -1);
    return cursor.accept('_') ? null : cursor.separated('|', () => parseMember(cursor));
  });
  return { cells, span: cursor.since(first) };
}
