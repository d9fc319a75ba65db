import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import type { Span } from '../../model/diagnostic.ts';
import { type Locator, locator } from '../locator.ts';
import { checkLimit, pastXmileLimit } from './limits.ts';

/** An XML element with its place, and without the prefix of its namespace. */
export interface Element {
  tag: string;
  attributes: Partial<Record<string, string>>;
  children: Element[];
  /** Of an element that has no others inside it. */
  text: string;
  span: Span;
}

/** A document that is only a part of its file brings its own locator. */
export function readXml(source: SourceFile, spanAt: Locator = locator(source)): Element {
  checkLimit('characters', source.text.length, spanAt(0));

  function elementOf(node: XmlElement, depth: number): Element {
    // In a text with astral characters, the library gives its end as Infinity.
    const span = spanAt(node.start, Math.min(node.end, source.text.length));
    checkLimit('nesting', depth, span);
    const children = node.children
      .filter((child) => child instanceof XmlElement)
      .map((child) => elementOf(child, depth + 1));
    const text = children.length === 0 ? node.text.trim() : '';
    return { tag: node.name.replace(/^.*:/, ''), attributes: node.attributes, children, text, span };
  }

  try {
    return elementOf(parseXml(source.text, { includeOffsets: true }).root!, 1);
  } catch (error) {
    // The library recurses, so it runs out of stack before the depth can be counted.
    if (error instanceof RangeError) throw pastXmileLimit('nesting', spanAt(0));
    if (!(error instanceof XmlError)) throw error;
    const [reason] = error.message.split(' (line ');
    // This position counts code points, where a span counts UTF-16 units.
    const offset = Array.from(source.text).slice(0, error.pos).join('').length;
    throw problem('syntax', spanAt(offset), `This is not well-formed XML. ${reason}.`);
  }
}

export function childrenOf(element: Element | undefined, tag: string): Element[] {
  return element?.children.filter((child) => child.tag === tag) ?? [];
}

export function childOf(element: Element | undefined, tag: string): Element | undefined {
  return element?.children.find((child) => child.tag === tag);
}

/** NaN for anything but a finite decimal number. */
export function numberIn(text = ''): number {
  const isDecimal = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text.trim());
  return isDecimal && Number.isFinite(Number(text)) ? Number(text) : NaN;
}
