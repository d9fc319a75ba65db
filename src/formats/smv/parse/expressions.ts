import { LIMITS, pastLimit } from '../../../language/limits.ts';
import { misspelling, problem } from '../../../language/problem.ts';
import type { Span } from '../../../model/diagnostic.ts';
import type { Bounds } from '../../../model/types.ts';
import { quoted } from '../../../model/wording.ts';
import { spanOf, type Token } from '../lexer.ts';
import type { Node } from '../syntax.ts';
import type { Cursor } from './cursor.ts';
import { ASSOCIATIVE, COMPARISON, FUNCTIONS, LEVEL_OF, PREFIXES, TEMPORAL, TIGHTEST } from './grammar.ts';
import { parseInteger, parseInterval, parseSubrange } from './numbers.ts';

const MOST_NESTING = 3 * LIMITS.nesting;

export class ExpressionParser {
  private readonly cursor: Cursor;
  private depth = 0;
  /** Within `A[…]`, where `U` ends the first operand. */
  private isInPath = false;

  constructor(cursor: Cursor) {
    this.cursor = cursor;
  }

  /** For the start of a declaration, whatever an error in the one before has left. */
  reset(): void {
    [this.depth, this.isInPath] = [0, false];
  }

  /** Parses something one level deeper, within the limit. */
  nested<T>(parse: () => T): T {
    const { depth } = this;
    this.descend();
    const result = parse();
    this.depth = depth;
    return result;
  }

  /** `least` is the level of the loosest operator that it takes. */
  expression(least = 0): Node {
    const { cursor } = this;
    const first = cursor.peek();
    return this.nested(() => {
      let left = this.prefixed();
      for (let op = cursor.peek().text; (LEVEL_OF.get(op) ?? -1) >= least; op = cursor.peek().text) {
        if (op === 'U' && this.isInPath) break;
        left = this.infix(first, left, cursor.take().text);
        if (!ASSOCIATIVE.has(op)) this.descend();
      }
      return left;
    });
  }

  /** A name with its members and indices. */
  path(what: string): Node {
    const first = this.cursor.at('self') ? this.cursor.take() : this.cursor.name(what);
    return this.nested(() => this.suffixed(this.leaf('name', first)));
  }

  /** `[1, 2]` or `[[1, 2], [3, 4]]`. */
  array(): Node {
    const { cursor } = this;
    const first = cursor.peek();
    cursor.expect('[');
    const hasRows = cursor.at('[');
    const elements = this.some(']', () => (hasRows ? this.nested(() => this.array()) : this.inner()));
    return this.node('array', elements, first);
  }

  private leaf(op: string, token: Token): Node {
    return { op, operands: [], text: token.text, isTemporal: false, span: spanOf(token) };
  }

  private descend(): void {
    if (++this.depth <= MOST_NESTING) return;
    throw pastLimit(spanOf(this.cursor.peek()), MOST_NESTING, 'levels of nesting');
  }

  private node(op: string, operands: Node[], first: Span, bounds?: Bounds): Node {
    const isTemporal = TEMPORAL.has(op) || operands.some((operand) => operand.isTemporal);
    return { op, operands, bounds, isTemporal, span: this.cursor.since(first) };
  }

  private infix(first: Span, left: Node, op: string): Node {
    const { cursor } = this;
    const level = LEVEL_OF.get(op)!;
    if (op === '?') {
      const ifTrue = this.inner();
      cursor.expect(':');
      return this.node('?', [left, ifTrue, this.expression(level)], first);
    }
    const bounds = op === 'U' || op === 'S' ? parseInterval(cursor) : undefined;
    const operands = [left, this.expression(op === '->' ? level : level + 1)];
    while (ASSOCIATIVE.has(op) && cursor.accept(op)) operands.push(this.expression(level + 1));
    if (op === '..' && !operands.every(isLiteral)) {
      throw problem(
        'syntax',
        cursor.since(first),
        'Outside a type, a range takes plain numbers, as in 0..7.',
      );
    }
    return this.node(op, operands, first, bounds);
  }

  private inner(): Node {
    const { isInPath } = this;
    this.isInPath = false;
    const node = this.expression();
    this.isInPath = isInPath;
    return node;
  }

  private prefixed(): Node {
    const { cursor } = this;
    const first = cursor.peek();
    const op = first.text;
    if (op === '!' || op === '-') {
      cursor.take();
      return this.node(op === '-' ? 'negate' : op, [this.expression(TIGHTEST)], first);
    }
    if (!PREFIXES.has(op)) return this.suffixed(this.primary());
    cursor.take();
    const interval = /^[GHFO]$/.test(op) ? parseInterval(cursor) : undefined;
    const bounds = op.includes('B') ? parseSubrange(cursor) : interval;
    return this.node(op.replace('B', ''), [this.expression(COMPARISON)], first, bounds);
  }

  private suffixed(base: Node): Node {
    const { cursor } = this;
    for (let node = base; ; this.descend()) {
      if (cursor.accept('.')) {
        const { text } = cursor.member();
        node = { ...this.node('member', [node], base.span), text };
      } else if (cursor.accept('[')) {
        const operands = [node, this.inner(), ...(cursor.accept(':') ? [this.inner()] : [])];
        cursor.expect(']');
        node = this.node(operands.length === 3 ? 'slice' : 'index', operands, base.span);
      } else return node;
    }
  }

  private primary(): Node {
    const { cursor } = this;
    const first = cursor.peek();
    const { kind, text } = first;
    if (kind === 'name' && cursor.at('(', 1)) {
      throw misspelling(
        'unknown-name',
        { text, span: first },
        `There is no function ${quoted(text)}.`,
        FUNCTIONS.keys(),
      );
    }
    if (kind === 'name' || text === 'self') return this.leaf('name', cursor.take());
    if (kind === 'word') return this.leaf('word', cursor.take());
    if (kind === 'number' || text === '+') {
      return { ...this.leaf('number', first), text: String(parseInteger(cursor)) };
    }
    if (cursor.accept('TRUE') || cursor.accept('FALSE')) return this.node(text, [], first);
    if (cursor.accept('(')) {
      const node = this.inner();
      cursor.expect(')');
      return { ...node, span: cursor.since(first) };
    }
    if (cursor.accept('{')) return this.node('set', this.some('}'), first);
    if (cursor.accept('case')) return this.node('case', this.branches(), first);
    if (cursor.accept('A') || cursor.accept('E')) return this.until(first);
    if (!FUNCTIONS.has(text)) throw cursor.missing('an expression');
    return this.call(cursor.take());
  }

  private call(first: Token): Node {
    const { text } = first;
    this.cursor.expect('(');
    const node = this.node(text, this.some(')'), first);
    const arity = FUNCTIONS.get(text) || node.operands.length;
    if (node.operands.length !== arity) {
      throw problem('arity', node.span, `‘${text}’ takes ${arity === 1 ? 'one argument' : 'two arguments'}.`);
    }
    return node;
  }

  private some(closing: string, item = (): Node => this.inner()): Node[] {
    if (this.cursor.at(closing)) throw this.cursor.missing('an expression');
    return this.cursor.list(closing, item);
  }

  private branches(): Node[] {
    const { cursor } = this;
    const operands: Node[] = [];
    do {
      operands.push(this.inner());
      cursor.expect(':');
      operands.push(this.inner());
      cursor.expect(';');
    } while (!cursor.accept('esac'));
    return operands;
  }

  private until(first: Token): Node {
    const { cursor, isInPath } = this;
    cursor.expect('[');
    this.isInPath = true;
    const left = this.expression();
    const bounds = cursor.accept('BU') ? parseSubrange(cursor) : undefined;
    if (!bounds) cursor.expect('U');
    const right = this.expression();
    this.isInPath = isInPath;
    cursor.expect(']');
    return this.node(`${first.text}U`, [left, right], first, bounds);
  }
}

function isLiteral({ op, operands }: Node): boolean {
  return op === 'number' || (op === 'negate' && operands[0].op === 'number');
}
