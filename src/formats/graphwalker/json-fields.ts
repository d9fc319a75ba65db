import { type Expression, type ObjectExpression, parseExpressionAt, type Property } from 'acorn';
import { nearest, problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import type { Span } from '../../model/diagnostic.ts';
import { type Locator, locator } from '../locator.ts';
import { cited, oneLine, type Script, type Warn } from './models.ts';

/** A JSON object whose values know their places. Its keys may be in any letter case, and null is as good as absent. */
export class Fields {
  readonly span: Span;
  private readonly spanAt: Locator;
  private readonly properties = new Map<string, Property>();

  constructor(node: ObjectExpression, spanAt: Locator) {
    this.spanAt = spanAt;
    this.span = this.spanOf(node);
    for (const property of node.properties) {
      if (property.type !== 'Property') throw this.unexpected(property, 'a key');
      if (property.value.type === 'Literal' && property.value.value === null) continue;
      this.properties.set(keyOf(property).toLowerCase(), property);
    }
  }

  has(key: string): boolean {
    return this.valueAt(key) !== undefined;
  }

  /** Numbers and truth values count as text, as they do for GraphWalker. */
  text(key: string): string {
    const node = this.valueAt(key);
    return node ? oneLine(this.textOf(node, key)) : '';
  }

  /** One text may stand for a list of one. */
  texts(key: string): Script[] {
    return this.itemsAt(key)
      .map((node) => ({ text: this.textOf(node, key), span: this.spanOf(node) }))
      .filter(({ text }) => text.trim() !== '');
  }

  objects(key: string): Fields[] {
    return this.itemsAt(key).map((node) => {
      if (node.type !== 'ObjectExpression') throw this.unexpected(node, `an object in ${cited(key)}`);
      return new Fields(node, this.spanAt);
    });
  }

  warnOfOthers(known: readonly string[], warn: Warn): void {
    for (const [lowerKey, property] of this.properties) {
      if (known.some((each) => each.length === lowerKey.length && each.toLowerCase() === lowerKey)) continue;
      const key = keyOf(property);
      const guess = nearest(key, known);
      const advice = guess ? ` Did you mean ${cited(guess)}?` : '';
      warn(this.spanOf(property), `The key ${cited(key)} is not known here, and is left out.${advice}`);
    }
  }

  private valueAt(key: string): Expression | undefined {
    return this.properties.get(key.toLowerCase())?.value;
  }

  private itemsAt(key: string): Expression[] {
    const node = this.valueAt(key);
    if (node?.type !== 'ArrayExpression') return node ? [node] : [];
    return node.elements.filter((item) => item !== null) as Expression[];
  }

  private textOf(node: Expression, key: string): string {
    if (node.type === 'Literal') return String(node.value ?? '');
    if (node.type === 'UnaryExpression' && node.operator === '-')
      return `-${this.textOf(node.argument, key)}`;
    throw this.unexpected(node, `text in quotes for ${cited(key)}`);
  }

  private spanOf({ start, end }: { start: number; end: number }): Span {
    return this.spanAt(start, end);
  }

  private unexpected(node: { start: number; end: number }, expected: string): Error {
    return problem('graphwalker', this.spanOf(node), `Expected ${expected}.`);
  }
}

function keyOf({ key }: Property): string {
  if (key.type === 'Identifier') return key.name;
  return key.type === 'Literal' ? String(key.value) : '';
}

/**
 * The fields of the file, if it is an object. A JavaScript parser reads it, because that gives places, and like
 * GraphWalker it lets comments and single quotes pass.
 */
export function readFields(source: SourceFile): Fields | undefined {
  const spanAt = locator(source);
  let root: Expression;
  try {
    root = parseExpressionAt(source.text, 0, { ecmaVersion: 2020 });
  } catch (error) {
    const { message, pos = 0 } = error as Error & { pos?: number };
    const reason =
      pos < source.text.trimEnd().length ? message.replace(/ \(\d+:\d+\)$/, '') : 'It ends too soon';
    throw problem('syntax', spanAt(pos), `This is not well-formed JSON. ${reason}.`);
  }
  const excess = source.text.slice(root.end).search(/\S/);
  if (excess >= 0) {
    throw problem('syntax', spanAt(root.end + excess), 'This is not well-formed JSON. Text follows its end.');
  }
  return root.type === 'ObjectExpression' ? new Fields(root, spanAt) : undefined;
}
