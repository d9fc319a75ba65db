import type { Read } from '../../model/condition.ts';

export type Case = 'camel' | 'pascal' | 'snake';

function wordsOf(name: string): string[] {
  const spaced = name.normalize('NFKC').replace(/(\p{Ll}|\d)(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})/gu, '$1$3 $2$4');
  return spaced.match(/\p{XID_Start}[^\P{XID_Continue}_]*|\d+/gu) ?? [];
}

/** A model's name as an identifier. Whatever cannot be in one is dropped, so no name can become code. */
function identifier(name: string, style: Case): string {
  const words = wordsOf(name).map((word) => word.toLowerCase());
  if (words.length === 0 || /^\d/.test(words[0])) words.unshift('item');
  if (style === 'snake') return words.join('_');
  return words
    .map((word, i) =>
      i === 0 && style === 'camel' ? word : word.replace(/^./u, (first) => first.toUpperCase()),
    )
    .join('');
}

/** For file names, which some archivers and build tools garble unless they are ASCII. */
export function fileStem(name: string): string {
  return identifier(name.normalize('NFKD').replace(/\P{ASCII}/gu, '') || 'model', 'snake');
}

/** Hands out identifiers that differ from each other and from a language's reserved words. */
export class Names {
  private readonly style: Case;
  private readonly taken: Set<string>;
  private readonly given = new Map<unknown, string>();

  constructor(style: Case, reserved: readonly string[]) {
    this.style = style;
    this.taken = new Set(reserved);
  }

  ofRead({ name, before }: Read): string {
    return this.of(`${before} ${name}`, before ? `${name} before` : name);
  }

  /** The same owner always gets the same one. */
  of(owner: unknown, wanted: string): string {
    if (!this.given.has(owner)) {
      const base = identifier(wanted, this.style);
      let name = this.taken.has(base) ? `${base}_` : base;
      for (let count = 2; this.taken.has(name); count++) name = `${base}_${count}`;
      this.taken.add(name);
      this.given.set(owner, name);
    }
    return this.given.get(owner)!;
  }
}

/** For a comment that ends with its line. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');
}

export function indent(lines: readonly string[], by: string): string[] {
  return lines.map((line) => line && by + line);
}
