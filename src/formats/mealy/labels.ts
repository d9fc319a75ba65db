import type { Attribute } from './graph.ts';

export interface Exchange {
  input: string;
  output: string;
}

const ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' }));
const LAST_CODE_POINT = 0x10ffff;

/** Where every label has a slash between spaces, any other slash is part of a symbol. */
export function separatorOf(labels: readonly Attribute[]): string {
  return labels.every((label) => linesOf(label).every((line) => line.includes(' / '))) ? ' / ' : '/';
}

/** Undefined if the label does not have both inputs and outputs. */
export function exchangesIn(label: Attribute, separator: string): Exchange[] | undefined {
  const lines = linesOf(label);
  if (label.isHtml && lines.length > 1 && !lines[0].includes('/')) {
    const output = lines.slice(1).join(' ');
    return complete(lines[0].split('|').map((input) => ({ input: input.trim(), output })));
  }
  const isList = lines.every((line) => line.includes(separator));
  const entries = isList ? lines : [lines.join(' ')];
  return complete(entries.map((entry) => split(entry, separator)));
}

function split(entry: string, separator: string): Exchange {
  const at = entry.indexOf(separator);
  if (at < 0) return { input: '', output: entry };
  return { input: entry.slice(0, at).trim(), output: entry.slice(at + separator.length).trim() };
}

function complete(exchanges: Exchange[]): Exchange[] | undefined {
  return exchanges.length > 0 && exchanges.every(({ input }) => input !== '') ? exchanges : undefined;
}

/** The lines that Graphviz would show, without the empty ones. */
function linesOf({ text, isHtml }: Attribute): string[] {
  const shown = isHtml ? withoutMarkup(text) : withoutEscapes(text);
  return shown
    .split(/[\r\n]/)
    .map((line) => line.trim().normalize())
    .filter((line) => line !== '');
}

function withoutEscapes(text: string): string {
  return text.replace(/\\([nlr\\])/g, (_, escaped: string) => (escaped === '\\' ? escaped : '\n'));
}

function withoutMarkup(html: string): string {
  return html
    .replace(/[\r\n]+/g, ' ')
    .replace(/<(?:br\b[^<>]*|\/tr\s*)>/gi, '\n')
    .replace(/<[^<>]*>/g, '')
    .replace(/&(#?\w+);/g, (entity, name: string) => characterFor(name) ?? entity);
}

export function characterFor(entity: string): string | undefined {
  if (!entity.startsWith('#')) return ENTITIES.get(entity);
  const code = Number(entity.replace('#', '0'));
  return code <= LAST_CODE_POINT ? String.fromCodePoint(code) : undefined;
}
