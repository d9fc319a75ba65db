import { LIMITS } from '../../language/limits.ts';
import { Problem, problem } from '../../language/problem.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { spanOf, type Token } from './lexer.ts';
import { Cursor } from './parse/cursor.ts';
import { ExpressionParser } from './parse/expressions.ts';
import { parseInteger } from './parse/numbers.ts';
import { parseDotted, parseType } from './parse/types.ts';
import type { Item, Logic, Module, Node, Phase, Section } from './syntax.ts';

const LOGICS: Record<string, Logic> = {
  SPEC: 'ctl',
  CTLSPEC: 'ctl',
  LTLSPEC: 'ltl',
  INVARSPEC: 'invariant',
  COMPUTE: 'compute',
  PSLSPEC: 'psl',
};
const PHASES: Record<string, Phase> = { INIT: 'init', INVAR: 'always', TRANS: 'next' };

/** After an error, it goes on with the next section. */
export function parseModules(tokens: readonly Token[]): { modules: Module[]; diagnostics: Diagnostic[] } {
  const parser = new Parser(new Cursor(tokens));
  parser.run();
  return parser;
}

class Parser {
  readonly modules: Module[] = [];
  readonly diagnostics: Diagnostic[] = [];
  private readonly cursor: Cursor;
  private readonly parser: ExpressionParser;

  constructor(cursor: Cursor) {
    this.cursor = cursor;
    this.parser = new ExpressionParser(cursor);
  }

  run(): void {
    const { cursor } = this;
    while (cursor.peek().kind !== 'end' && this.diagnostics.length < LIMITS.diagnostics) {
      const first = cursor.peek();
      this.parser.reset();
      try {
        this.section();
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        this.diagnostics.push(error.diagnostic!);
        if (this.modules.length === 0) return;
        if (cursor.peek() === first) cursor.take();
        while (!cursor.atSection()) cursor.take();
      }
    }
  }

  private section(): void {
    const { cursor } = this;
    if (cursor.at('MODULE')) return this.header();
    const items = this.modules.at(-1)?.items;
    if (!items) throw cursor.missing('‘MODULE’');
    if (!cursor.atSection()) throw cursor.missing('a section, such as VAR, ASSIGN or SPEC');
    const keyword = cursor.take();
    const entry = this.entryParser(keyword.text);
    if (!entry) {
      items.push(this.single(keyword));
      if (keyword.text !== 'ISA' && keyword.text !== 'CONSTANTS') cursor.accept(';');
    }
    while (entry && !cursor.atSection()) {
      items.push(entry());
      cursor.expect(';');
    }
  }

  private header(): void {
    const { cursor } = this;
    cursor.take();
    const name = cursor.name('the name of the module');
    const parameters = cursor.accept('(') ? cursor.list(')', () => cursor.name('a parameter').text) : [];
    this.modules.push({ name: name.text, parameters, items: [], span: spanOf(name) });
  }

  private entryParser(keyword: string): (() => Item) | undefined {
    if (keyword.endsWith('VAR') && keyword !== 'INVAR') return () => this.variable(keyword as Section);
    if (keyword.endsWith('DEFINE')) return () => this.define(keyword === 'MDEFINE');
    return keyword === 'ASSIGN' ? () => this.assignment() : undefined;
  }

  private single(keyword: Token): Item {
    const { cursor, parser } = this;
    const { text } = keyword;
    if (text in LOGICS) return this.property(keyword);
    if (text in PHASES) {
      return {
        kind: 'constraint',
        phase: PHASES[text],
        condition: parser.expression(),
        span: cursor.since(keyword),
      };
    }
    if (text === 'ISA') {
      return { kind: 'isa', module: cursor.name('the name of a module').text, span: cursor.since(keyword) };
    }
    if (text === 'CONSTANTS') {
      return {
        kind: 'constants',
        names: cursor.list(';', () => parseDotted(cursor)),
        span: cursor.since(keyword),
      };
    }
    if (text === 'FUN') {
      throw problem('unsupported', spanOf(keyword), 'A model with uninterpreted functions is not finite.');
    }
    const conditions = text === 'COMPASSION' ? this.pair('(', ')') : [parser.expression()];
    return { kind: 'fairness', conditions, span: cursor.since(keyword) };
  }

  private pair(opening: string, closing: string): Node[] {
    const { cursor, parser } = this;
    cursor.expect(opening);
    const first = parser.expression();
    cursor.expect(',');
    const second = parser.expression();
    cursor.expect(closing);
    return [first, second];
  }

  private property(keyword: Token): Item {
    const { cursor, parser } = this;
    const logic = LOGICS[keyword.text];
    const name = cursor.accept('NAME') ? this.propertyName() : undefined;
    if (name !== undefined) cursor.expect(':=');
    while (logic === 'psl' && !cursor.atSection()) cursor.take();
    const formula =
      logic === 'psl' ? undefined : logic === 'compute' ? this.computation() : parser.expression();
    const context = cursor.accept('IN') ? parser.path('the name of an instance') : undefined;
    return { kind: 'property', logic, name, formula, context, span: cursor.since(keyword) };
  }

  private propertyName(): string {
    const { cursor } = this;
    let name = cursor.name('a name for the property').text;
    while (cursor.at('.') || cursor.at('[')) {
      if (cursor.accept('.')) name += `.${cursor.member().text}`;
      else {
        cursor.take();
        name += `[${parseInteger(cursor)}]`;
        cursor.expect(']');
      }
    }
    return name;
  }

  private computation(): Node {
    const { cursor } = this;
    if (!cursor.at('MIN') && !cursor.at('MAX')) throw cursor.missing('MIN or MAX');
    const first = cursor.take();
    return { op: first.text, operands: this.pair('[', ']'), isTemporal: true, span: cursor.since(first) };
  }

  private variable(section: Section): Item {
    const target = this.parser.path('the name of a variable');
    this.cursor.expect(':');
    const type = parseType(this.cursor, this.parser);
    return { kind: 'variable', section, target, type, span: this.cursor.since(target.span) };
  }

  private define(isArray: boolean): Item {
    const target = this.parser.path('a name to define');
    this.cursor.expect(':=');
    const value = isArray || this.cursor.at('[') ? this.parser.array() : this.parser.expression();
    return { kind: 'define', target, value, span: this.cursor.since(target.span) };
  }

  private assignment(): Item {
    const { cursor, parser } = this;
    const first = cursor.peek();
    const phase = cursor.accept('init') || cursor.accept('next') ? (first.text as Phase) : 'always';
    if (phase !== 'always') cursor.expect('(');
    const target = parser.path('the name of a variable');
    if (phase !== 'always') cursor.expect(')');
    cursor.expect(':=');
    return { kind: 'assign', phase, target, value: parser.expression(), span: cursor.since(first) };
  }
}
