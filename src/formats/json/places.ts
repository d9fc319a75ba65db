import type { SourceFile } from '../../language/syntax/tree.ts';
import type { Span } from '../../model/diagnostic.ts';
import { type Locator, locator } from '../locator.ts';
import { DEEPEST_JSON, type Extent, scanJson } from './scan.ts';

// `JSON.parse` is fast but gives no places. A scan finds them, and only once a message needs one.

/** The place of a JSON value, or of the nearest one around it, which is looked up when it is first read. */
export class JsonPlace implements Span {
  private readonly source: SourceFile;
  private readonly within?: { parent: JsonPlace; key: string | number };
  private found?: { node: Extent; spanAt: Locator };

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

  private find(): { node: Extent; spanAt: Locator } {
    if (!this.within) return (this.found ??= { node: scanJson(this.source), spanAt: locator(this.source) });
    const { node, spanAt } = this.within.parent.find();
    return (this.found ??= { node: node.parts?.get(this.within.key) ?? node, spanAt });
  }
}

function nestsDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((part) => nestsDeeperThan(levels - 1, part));
}

/** The scan throws the problem, with its place. */
export function parseJson(source: SourceFile): unknown {
  let json: unknown;
  try {
    json = JSON.parse(source.text);
  } catch {
    scanJson(source);
  }
  if (nestsDeeperThan(DEEPEST_JSON, json)) scanJson(source);
  return json;
}
