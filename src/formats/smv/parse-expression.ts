import { LIMITS } from '../../language/limits.ts';
import { problem } from '../../language/problem.ts';
import type { Span } from '../../model/diagnostic.ts';
import type { Bounds } from '../../model/types.ts';
import { type Cursor, spanOf } from './lexer.ts';
import type { Node } from './syntax.ts';

/** From the loosest to the tightest. Temporal prefixes bind between `U` and the comparisons. */
const LEVELS = [
  '->',
  '<->',
  '?',
  '| xor xnor',
  '&',
  'U S V T',
  '= != < > <= >=',
  'in',
  'union',
  '..',
  '<< >>',
  '+ -',
  '* / mod',
  '::',
];
const LEVEL_OF = new Map(LEVELS.flatMap((ops, level) => ops.split(' ').map((op) => [op, level])));
const [UNTIL, COMPARISON] = [LEVEL_OF.get('U')!, LEVEL_OF.get('=')!];
export const ARITHMETIC = LEVEL_OF.get('<<')!;

const PREFIXES = new Set('EX AX EF AF EG AG EBF ABF EBG ABG X Y Z G H F O'.split(' '));
const TEMPORAL = new Set([...PREFIXES, 'U', 'S', 'V', 'T', 'AU', 'EU']);

/** With the number of their arguments, where that is fixed. */
const FUNCTIONS = new Map(
  Object.entries({
    next: 1,
    abs: 1,
    bool: 1,
    word1: 1,
    toint: 1,
    signed: 1,
    unsigned: 1,
    sizeof: 1,
    min: 2,
    max: 2,
    extend: 2,
    resize: 2,
    uwconst: 2,
    swconst: 2,
    count: 0,
  }),
);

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

  expression(least = 0): Node {
    const { cursor } = this;
    const depth = this.depth;
    const first = cursor.peek();
    this.descend();
    let left = this.prefixed();
    for (let op = cursor.peek().text; (LEVEL_OF.get(op) ?? -1) >= least; op = cursor.peek().text) {
      if (op === 'U' && this.isInPath) break;
      left = this.infix(first, left, cursor.take().text);
      if (left.op === op && op !== '&' && op !== '|' && op !== 'union') this.descend();
    }
    this.depth = depth;
    return left;
  }

  /** A name with its members and indices. */
  path(what: string): Node {
    const first = this.cursor.at('self') ? this.cursor.take() : this.cursor.name(what);
    return this.suffixed({ ...this.node('name', [], first), text: first.text });
  }

  integer(): number {
    const { cursor } = this;
    const sign = cursor.accept('-') ? -1 : 1;
    if (sign > 0) cursor.accept('+');
    if (cursor.peek().kind !== 'number') throw cursor.missing('a whole number');
    return sign * Number(cursor.take().text) + 0;
  }

  private descend(): void {
    if (++this.depth <= MOST_NESTING) return;
    throw problem(
      'limit',
      spanOf(this.cursor.peek()),
      `This passes the limit of ${MOST_NESTING} levels of nesting.`,
    );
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
    const bounds = level === UNTIL ? this.interval() : undefined;
    const operands = [left, this.expression(op === '->' ? level : level + 1)];
    const isAssociative = op === '&' || op === '|' || op === 'union';
    while (isAssociative && cursor.accept(op)) operands.push(this.expression(level + 1));
    return this.node(op, operands, first, bounds);
  }

  private inner(): Node {
    const { isInPath } = this;
    this.isInPath = false;
    const node = this.expression();
    this.isInPath = isInPath;
    return node;
  }

  /** `[1, 3]` or `[1, +oo)`, if it is there. */
  private interval(): Bounds | undefined {
    const { cursor } = this;
    if (!cursor.accept('[')) return undefined;
    const min = this.integer();
    cursor.expect(',');
    const max = cursor.accept('+oo') ? Infinity : this.integer();
    cursor.expect(max === Infinity ? ')' : ']');
    return { min, max };
  }

  private subrange(): Bounds {
    const min = this.integer();
    this.cursor.expect('..');
    return { min, max: this.integer() };
  }

  private prefixed(): Node {
    const { cursor } = this;
    const first = cursor.peek();
    const op = first.text;
    if (op === '!' || op === '-' || op === '+') {
      cursor.take();
      const operand = this.expression(LEVELS.length);
      return op === '+' ? operand : this.node(op === '-' ? 'negate' : op, [operand], first);
    }
    if (!PREFIXES.has(op)) return this.suffixed(this.primary());
    cursor.take();
    const bounds = op.length === 3 ? this.subrange() : /^[GHFO]$/.test(op) ? this.interval() : undefined;
    return this.node(op.replace('B', ''), [this.expression(COMPARISON)], first, bounds);
  }

  private suffixed(base: Node): Node {
    const { cursor } = this;
    for (let node = base; ;) {
      if (cursor.accept('.')) {
        const { text } =
          cursor.peek().kind === 'number' ? cursor.take() : cursor.name('a name after the dot');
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
    if (kind === 'name' || kind === 'number' || kind === 'word' || text === 'self') {
      cursor.take();
      return {
        op: kind === 'symbol' ? 'name' : kind,
        operands: [],
        text,
        isTemporal: false,
        span: spanOf(first),
      };
    }
    if (cursor.accept('TRUE') || cursor.accept('FALSE')) return this.node(text, [], first);
    if (cursor.accept('(')) {
      const node = this.inner();
      cursor.expect(')');
      return { ...node, span: cursor.since(first) };
    }
    if (cursor.accept('{')) return this.node('set', this.some('}'), first);
    if (cursor.accept('[')) return this.node('array', this.some(']'), first);
    if (cursor.accept('case')) return this.node('case', this.branches(), first);
    if (cursor.accept('A') || cursor.accept('E')) return this.until(first);
    if (!FUNCTIONS.has(text)) throw cursor.missing('an expression');
    cursor.take();
    cursor.expect('(');
    const node = this.node(text, this.some(')'), first);
    const arity = FUNCTIONS.get(text) || node.operands.length;
    if (node.operands.length !== arity) {
      throw problem('arity', node.span, `‘${text}’ takes ${arity === 1 ? 'one argument' : 'two arguments'}.`);
    }
    return node;
  }

  private some(closing: string): Node[] {
    if (this.cursor.at(closing)) throw this.cursor.missing('an expression');
    return this.cursor.list(closing, () => this.inner());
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

  private until(first: Span & { text: string }): Node {
    const { cursor, isInPath } = this;
    cursor.expect('[');
    this.isInPath = true;
    const left = this.expression();
    const bounds = cursor.accept('BU') ? this.subrange() : undefined;
    if (!bounds) cursor.expect('U');
    const right = this.expression();
    this.isInPath = isInPath;
    cursor.expect(']');
    return this.node(`${first.text}U`, [left, right], first, bounds);
  }
}
