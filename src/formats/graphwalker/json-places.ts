import { type AnyNode, type Options, parseExpressionAt } from 'acorn';
import { problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import type { Span } from '../../model/diagnostic.ts';
import { excerpt } from '../excerpt.ts';
import { type Locator, locator } from '../locator.ts';

// `JSON.parse` is fast but gives no places. A JavaScript parser finds them, and only once a message needs one.

function treeOf({ text }: SourceFile, options?: Partial<Options>): AnyNode {
  return parseExpressionAt(text, 0, { ecmaVersion: 2020, ...options });
}

/** The place of a JSON value, which is looked up when it is first read. */
export class JsonPlace implements Span {
  private readonly source: SourceFile;
  private readonly within?: { parent: JsonPlace; key: string | number };
  private found?: { node: AnyNode; spanAt: Locator };

  constructor(source: SourceFile, within?: JsonPlace['within']) {
    this.source = source;
    this.within = within;
  }

  at(key: string | number): JsonPlace {
    return new JsonPlace(this.source, { parent: this, key });
  }

  get file(): string {
    return this.source.path;
  }

  get start(): number {
    return this.find().node.start;
  }

  get end(): number {
    return this.find().node.end;
  }

  get line(): number {
    return this.find().spanAt(this.start).line;
  }

  get column(): number {
    return this.find().spanAt(this.start).column;
  }

  private find(): { node: AnyNode; spanAt: Locator } {
    if (!this.within) return (this.found ??= { node: treeOf(this.source), spanAt: locator(this.source) });
    const { node, spanAt } = this.within.parent.find();
    return (this.found ??= { node: childOf(node, this.within.key) ?? node, spanAt });
  }
}

function childOf(node: AnyNode, key: string | number): AnyNode | null | undefined {
  if (node.type === 'ArrayExpression') return node.elements[Number(key)];
  if (node.type !== 'ObjectExpression') return undefined;
  return node.properties
    .filter((property) => property.type === 'Property')
    .findLast((property) => property.key.type === 'Literal' && property.key.value === key)?.value;
}

export function parseJson(source: SourceFile): unknown {
  try {
    return JSON.parse(source.text);
  } catch {
    const { offset, reason } = firstFlawIn(source);
    throw problem('syntax', locator(source)(offset), `This is not well-formed JSON. ${excerpt(reason)}.`);
  }
}

function firstFlawIn(source: SourceFile): { offset: number; reason: string } {
  const flaws: { offset: number; reason: string }[] = [];
  const note = (offset: number, reason: string): void => void flaws.push({ offset, reason });
  try {
    const { end } = treeOf(source, {
      onComment: (_isBlock, _text, start) => note(start, 'It may have no comments'),
      onTrailingComma: (offset) => note(offset, 'No comma may follow the last item'),
      onToken: ({ start, end: tokenEnd }) => {
        const token = source.text.slice(start, tokenEnd);
        if (!/^(?:["[\]{}:,\d-]|(?:true|false|null)$)/.test(token)) note(start, 'Text needs double quotes');
      },
    });
    const hasExcess = source.text.slice(end).trim() !== '';
    note(hasExcess ? end : 0, hasExcess ? 'Text follows its end' : 'Check its keys, numbers and backslashes');
  } catch (error) {
    const { message, pos = 0 } = error as Error & { pos?: number };
    note(pos, pos < source.text.trimEnd().length ? message.replace(/ \(\d+:\d+\)$/, '') : 'It ends too soon');
  }
  return flaws[0];
}
