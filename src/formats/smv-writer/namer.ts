import { KEYWORDS } from '../smv/lexer.ts';

/** Not keywords to NuSMV 2.7, but other versions and the tools that read its traces give them a meaning. */
const ALSO_RESERVED = ['main', 'running', '_process_selector_', 'integer', 'real'];

/** Names are ASCII: a letter loses its accents, and one of another script becomes its code point. */
function identifierFor(wanted: string): string {
  const words = wanted
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/^-/, 'minus ')
    .replace('..', ' to ')
    .replace(/(?!\w)[\p{L}\p{N}]/gu, (letter) => `u${letter.codePointAt(0)!.toString(16)}`)
    .match(/\w+/g);
  return (words?.join('_') ?? 'unnamed').replace(/^\d/, '_$&');
}

/** Hands out SMV identifiers that differ from each other and from the keywords. */
export class Namer {
  private readonly taken = new Set([...KEYWORDS, ...ALSO_RESERVED]);
  private readonly uses = new Map<string, number>();

  fresh(wanted: string): string {
    const stem = identifierFor(wanted);
    for (let use = (this.uses.get(stem) ?? 0) + 1; ; use++) {
      const name = use === 1 ? stem : use === 2 ? `${stem}_` : `${stem}_${use}`;
      if (this.taken.has(name)) continue;
      this.taken.add(name);
      this.uses.set(stem, use);
      return name;
    }
  }
}

/** Whether a reader needs to be told what a name stands for. */
export function isRenamed(name: string, original: string): boolean {
  return name !== original.replaceAll('.', '_');
}

/** `words` must start with words of ours, or a model could pass its text off as a directive. */
export function comment(words: string): string {
  return `-- ${words.replace(/[\p{Cc}\p{Zl}\p{Zp}\s]+/gu, ' ').trimEnd()}`;
}
